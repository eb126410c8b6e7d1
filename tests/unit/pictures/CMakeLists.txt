terrain_test(generated-pictures SOURCES generated_pictures.c LIBRARIES terrain_test_support)
terrain_test(picture-scaling SOURCES picture_scaling.c LIBRARIES terrain_test_support)

terrain_test(picture-decoding SOURCES picture_decoding.c LIBRARIES terrain_test_support)
terrain_use(test-picture-decoding PRIVATE turbojpeg stb)
