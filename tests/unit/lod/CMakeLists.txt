terrain_test(lod-slots SOURCES slots_and_wants.c LIBRARIES terrain_test_support)
terrain_test(lod-streaming SOURCES lod_updates.c LIBRARIES terrain_test_support LABELS threads)
