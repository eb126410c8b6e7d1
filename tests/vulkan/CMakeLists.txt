if(NOT TARGET terrain_demo_vulkan)
    return()
endif()

if(TERRAIN_SANITIZE)
    # Vulkan's loader unloads its drivers, as SDL does.
    target_sources(terrain_demo_vulkan INTERFACE ${PROJECT_SOURCE_DIR}/tests/viewer/keep_libraries.c)
    if(CMAKE_C_COMPILER_ID STREQUAL "Clang")
        # The validation layer leaks through operator new. LeakSanitizer can name the layer, and so
        # excuse it, only with its own operator new, which Clang leaves out of a C program.
        target_link_options(terrain_demo_vulkan INTERFACE -fsanitize-link-c++-runtime)
        target_link_libraries(terrain_demo_vulkan INTERFACE stdc++)
    endif()
endif()

# tests/render also runs some of its own tests with Vulkan.
add_library(terrain_test_showcase STATIC showcase.c ../mesh/models.c)
terrain_compile_options(terrain_test_showcase)
target_link_libraries(terrain_test_showcase PUBLIC terrain_test_rig)

terrain_test(vulkan-pictures SOURCES agreement.c both_apis.c conventions.c host_shading.c
                                     in_flight.c shadow_maps.c
             LIBRARIES terrain_test_showcase LABELS render)
terrain_add_shading(test-vulkan-pictures NAME tinted_shading SOURCE tinted.glsl)
terrain_test(vulkan-guest SOURCES driver_spy.c guest.c LIBRARIES terrain_test_showcase LABELS render)
