foreach(name patterns habitats)
    terrain_test(scatter-${name} SOURCES scatter_${name}.c found_plants.c
                 LIBRARIES world_test_fixture LABELS threads)
    target_include_directories(test-scatter-${name} PRIVATE ${PROJECT_SOURCE_DIR}/shaders)
endforeach()
