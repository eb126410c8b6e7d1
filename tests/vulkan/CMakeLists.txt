if(NOT TARGET terrain_demo_vulkan)
    return()
endif()

# tests/render, which makes the rig, runs some of its own tests with Vulkan too.
add_library(terrain_test_showcase STATIC showcase.c ../mesh/models.c)
terrain_compile_options(terrain_test_showcase)
target_link_libraries(terrain_test_showcase PUBLIC terrain_test_rig)

terrain_test(vulkan-pictures SOURCES agreement.c both_apis.c conventions.c host_shading.c
                                     in_flight.c shadow_maps.c
             LIBRARIES terrain_test_showcase LABELS render)
terrain_add_shading(test-vulkan-pictures NAME tinted_shading SOURCE tinted.glsl)
terrain_test(vulkan-guest SOURCES driver_spy.c guest.c LIBRARIES terrain_test_showcase LABELS render)
