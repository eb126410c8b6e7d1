if(NOT TARGET terrain_demo_gl)
    return()
endif()

terrain_test(mesh SOURCES detail.c faults.c main.c models.c passes.c reference.c shading.c stage.c
                          surfaces.c
             LIBRARIES terrain_test_rig LABELS render)

# The same again in the other contexts. Drivers other than Mesa ignore its variables.
function(terrain_mesh_test name)
    add_test(NAME mesh-${name} COMMAND test-mesh brief)
    set_tests_properties(mesh-${name} PROPERTIES LABELS render TIMEOUT 900 ENVIRONMENT "${ARGN}")
endfunction()
terrain_mesh_test(gl33 MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330
                  MESA_EXTENSION_OVERRIDE=-GL_ARB_tessellation_shader)
terrain_mesh_test(es32 TERRAIN_TEST_ES=1)
terrain_mesh_test(es30 TERRAIN_TEST_ES=1 MESA_GLES_VERSION_OVERRIDE=3.0)
