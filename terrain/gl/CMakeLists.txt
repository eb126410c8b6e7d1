set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
set(extensions GL_ARB_texture_filter_anisotropic GL_EXT_texture_filter_anisotropic
               GL_ARB_clip_control GL_EXT_clip_control
               GL_ARB_query_buffer_object GL_ARB_viewport_array GL_OES_viewport_array)
list(JOIN extensions , extensions)
terrain_glad(${glad} --merge --api gl:core=4.1,gles2=3.2 --extensions=${extensions} c --mx)
add_custom_target(terrain-glad DEPENDS ${glad}/src/gl.c ${glad}/include/glad/gl.h)
add_dependencies(terrain terrain-glad)
target_include_directories(terrain SYSTEM PRIVATE ${glad}/include ${glad}/src)

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(terrain PRIVATE ${sources})
