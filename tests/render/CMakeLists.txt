if(NOT TARGET terrain_demo_gl)
    return()
endif()

add_library(terrain_test_rig STATIC rig/rig.c rig/rig_opengl.c rig/studio.c)
terrain_compile_options(terrain_test_rig)
target_link_libraries(terrain_test_rig PUBLIC terrain_demo_gl terrain_test_support)
if(TARGET terrain_demo_vulkan)
    target_sources(terrain_test_rig PRIVATE rig/rig_vulkan.c)
    target_compile_definitions(terrain_test_rig PRIVATE RIG_HAS_VULKAN)
    target_link_libraries(terrain_test_rig PUBLIC terrain_demo_vulkan)
endif()

# Each NAME.c here is the test render-NAME.
file(GLOB suites CONFIGURE_DEPENDS *.c)
if(NOT TARGET terrain::import)
    list(FILTER suites EXCLUDE REGEX "/streamed\\.c$")
endif()
foreach(suite ${suites})
    cmake_path(GET suite STEM name)
    terrain_test(render-${name} SOURCES ${suite} LIBRARIES terrain_test_rig LABELS render)
endforeach()
target_link_libraries(test-render-look_scene PRIVATE terrain_demo_scene)
if(TARGET terrain::import)
    target_link_libraries(test-render-streamed PRIVATE terrain::import)
    target_compile_definitions(test-render-streamed PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()

if(TARGET terrain_demo_vulkan)
    foreach(name error popping relief_heights relief_mesh watertight)
        terrain_add_test(render-${name}-vulkan test-render-${name})
        set_tests_properties(render-${name}-vulkan PROPERTIES LABELS render
                                                              ENVIRONMENT TERRAIN_TEST_VULKAN=1)
    endforeach()
endif()

# Mesa's overrides give the oldest context of each kind that terrain supports.
set(gl-3.3 MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330
           MESA_EXTENSION_OVERRIDE=-GL_ARB_tessellation_shader)
set(gl-4.1 MESA_GL_VERSION_OVERRIDE=4.1 MESA_GLSL_VERSION_OVERRIDE=410)
set(es-3.0 TERRAIN_TEST_ES=1 MESA_GLES_VERSION_OVERRIDE=3.0)
set(es-3.2 TERRAIN_TEST_ES=1)
set_tests_properties(render-contexts PROPERTIES FIXTURES_SETUP usual-picture)
foreach(context gl-3.3 gl-4.1 es-3.0 es-3.2)
    foreach(name contexts host_state shading)
        add_test(NAME render-${name}-${context} COMMAND test-render-${name} ${context})
        set_tests_properties(render-${name}-${context} PROPERTIES
                             ENVIRONMENT "${${context}}" LABELS render SKIP_RETURN_CODE 77)
    endforeach()
    set_tests_properties(render-contexts-${context} PROPERTIES FIXTURES_REQUIRED usual-picture)
endforeach()

foreach(name failures look_light plant_pictures)
    add_test(NAME render-${name}-es-3.0 COMMAND test-render-${name})
    set_tests_properties(render-${name}-es-3.0 PROPERTIES ENVIRONMENT "${es-3.0}" LABELS render)
endforeach()
foreach(context gl-3.3 es-3.0)
    add_test(NAME render-relief_heights-${context} COMMAND test-render-relief_heights)
    set_tests_properties(render-relief_heights-${context} PROPERTIES
                         ENVIRONMENT "${${context}}" LABELS render)
endforeach()
# As on macOS, the scene must do without reversed depth.
add_test(NAME render-look_scene-gl-4.1 COMMAND test-render-look_scene)
set_tests_properties(render-look_scene-gl-4.1 PROPERTIES LABELS render ENVIRONMENT
                     "${gl-4.1};MESA_EXTENSION_OVERRIDE=-GL_ARB_clip_control")
