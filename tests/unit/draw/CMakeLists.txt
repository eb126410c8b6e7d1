terrain_test(draw SOURCES recording_device.c decisions.c LIBRARIES terrain_test_support)
terrain_test(plant-decisions SOURCES recording_device.c plant_decisions.c
             LIBRARIES terrain_test_support)
