set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
terrain_glad(${glad} --merge --api gl:core=4.5,gles2=3.2
             --extensions GL_KHR_debug,GL_ARB_clip_control c)

add_library(terrain_demo_gl STATIC ${glad}/src/gl.c ${glad}/include/glad/gl.h
                                   loader.c png.c program.c target.c timer.c)
terrain_compile_options(terrain_demo_gl)
target_include_directories(terrain_demo_gl PUBLIC ${PROJECT_SOURCE_DIR}/demo)
target_include_directories(terrain_demo_gl SYSTEM PUBLIC ${glad}/include)
terrain_use(terrain_demo_gl PRIVATE stb)
target_link_libraries(terrain_demo_gl PUBLIC terrain::terrain terrain_demo_system)

# Programs with a window need no EGL.
terrain_available(has_egl egl)
if(WIN32)
    target_sources(terrain_demo_gl PRIVATE context.c context_wgl.c)
    target_link_libraries(terrain_demo_gl PRIVATE opengl32)
elseif(has_egl)
    target_sources(terrain_demo_gl PRIVATE context.c context_egl.c)
    terrain_use(terrain_demo_gl PRIVATE egl)
endif()
