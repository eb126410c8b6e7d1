terrain_test(draw SOURCES recording_device.c decisions.c LIBRARIES terrain_test_support)
