add_library(terrain_store_test_maps STATIC maps.c pyramid_oracle.c)
terrain_compile_options(terrain_store_test_maps)
target_include_directories(terrain_store_test_maps PRIVATE ${PROJECT_SOURCE_DIR}/terrain)
target_link_libraries(terrain_store_test_maps PUBLIC terrain_test_support)
target_compile_definitions(terrain_store_test_maps INTERFACE
                           FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")

foreach(file baking damaged_maps height_tiles image_tiles interrupted_bakes overwritten_maps
             source_checks sparse_maps void_filling)
    string(REPLACE _ - name ${file})
    terrain_test(store-${name} SOURCES ${file}.c LIBRARIES terrain_store_test_maps)
endforeach()
set_tests_properties(store-baking PROPERTIES LABELS threads)
