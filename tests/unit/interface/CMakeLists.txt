terrain_test(interface-initialised SOURCES initialised.c)
terrain_test(interface-viewpoint SOURCES viewpoint.c)
