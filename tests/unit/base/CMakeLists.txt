terrain_test(system SOURCES system.c LABELS threads)
terrain_test(output-rules SOURCES output_rules.c LIBRARIES terrain_test_support)
