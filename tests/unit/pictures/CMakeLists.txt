terrain_test(generated-pictures SOURCES generated_pictures.c LIBRARIES terrain_test_support)
terrain_test(picture-scaling SOURCES picture_scaling.c LIBRARIES terrain_test_support)

pkg_check_modules(TEST_JPEG REQUIRED IMPORTED_TARGET libturbojpeg)
terrain_test(picture-decoding SOURCES picture_decoding.c
             LIBRARIES terrain_test_support PkgConfig::TEST_JPEG)
target_include_directories(test-picture-decoding SYSTEM PRIVATE ${TERRAIN_STB_INCLUDE})
