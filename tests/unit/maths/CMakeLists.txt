terrain_test(portable-maths SOURCES series_accuracy.c)
