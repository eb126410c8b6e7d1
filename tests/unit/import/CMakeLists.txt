if(NOT TARGET terrain::import)
    return()
endif()
pkg_check_modules(TIFF REQUIRED IMPORTED_TARGET libtiff-4)

add_library(terrain_import_fixture STATIC fixture.c writers.c)
terrain_compile_options(terrain_import_fixture)
target_include_directories(terrain_import_fixture SYSTEM PUBLIC ${TERRAIN_STB_INCLUDE})
target_compile_definitions(terrain_import_fixture PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(terrain_import_fixture PUBLIC terrain::import terrain_test_support
                                                    PkgConfig::TIFF)

foreach(name cache damage drape export georeferencing headerless samples shared voids)
    terrain_test(import-${name} SOURCES ${name}.c LIBRARIES terrain_import_fixture)
endforeach()
terrain_test(import-mosaic SOURCES mosaic.c LIBRARIES terrain_import_fixture LABELS threads)

# In a host that has a decimal comma, and has taught libtiff the GeoTIFF tags.
terrain_test(import-host SOURCES host.c LIBRARIES terrain_import_fixture ${TERRAIN_GEOTIFF_LIBRARY})
target_include_directories(test-import-host SYSTEM PRIVATE ${TERRAIN_GEOTIFF_INCLUDE})
target_compile_definitions(test-import-host PRIVATE LOCALES="${CMAKE_CURRENT_BINARY_DIR}/../settings")
set_tests_properties(import-host PROPERTIES FIXTURES_REQUIRED comma-locale)
