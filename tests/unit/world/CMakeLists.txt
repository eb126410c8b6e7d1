add_library(world_test_fixture STATIC test_worlds.c reference_surface.c watched_world.c
                                      shaped_worlds.c late_reads.c ../store/maps.c)
terrain_compile_options(world_test_fixture)
target_include_directories(world_test_fixture PUBLIC ${PROJECT_SOURCE_DIR}/terrain)
target_link_libraries(world_test_fixture PUBLIC terrain_test_support)

foreach(name point_answers heightfield_reads ray_hits cache_eviction focus_and_budgets read_retries
             sample_edits edit_files edit_places world_failures concurrent_use brush_effects
             shape_effects edit_properties save_games reads_in_flight parallel_waiting)
    terrain_test(world-${name} SOURCES ${name}.c LIBRARIES world_test_fixture LABELS threads)
endforeach()
target_compile_definitions(world_test_fixture
                           PUBLIC FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures/")
