# The examples use terrain as a game would, and none of the other programs' code but the Vulkan
# host. Each is left out where its packages are missing.
function(terrain_example name)
    add_executable(example-${name} ${ARGN})
    terrain_compile_options(example-${name})
    target_link_libraries(example-${name} PRIVATE terrain::terrain terrain_manifest)
endfunction()

terrain_example(server server.c)

terrain_available(has_sdl sdl2)
find_package(OpenGL QUIET)
if(has_sdl AND TARGET OpenGL::GL)
    terrain_example(minimal minimal.c)
    target_link_libraries(example-minimal PRIVATE OpenGL::GL)
    terrain_use(example-minimal PRIVATE sdl2main sdl2)

    set(glad ${CMAKE_CURRENT_BINARY_DIR}/deferred_glad)
    terrain_glad(${glad} --api gl:core=3.3 --extensions= c)
    terrain_example(deferred deferred/deferred.c ${glad}/src/gl.c)
    set(shaders fill_g_buffer.glsl torches.frag torches.vert)
    list(TRANSFORM shaders PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/deferred/)
    terrain_embed(example-deferred deferred_shader ${shaders})
    target_include_directories(example-deferred SYSTEM PRIVATE ${glad}/include)
    terrain_use(example-deferred PRIVATE sdl2main sdl2)
endif()

if(has_sdl AND TARGET terrain_demo_vulkan)
    add_subdirectory(vulkan)
endif()

terrain_available(has_game_libraries glfw ode)
if(has_game_libraries)
    set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
    terrain_glad(${glad} --api gl:core=3.3 --extensions= c)
    terrain_example(game game/controls.c game/game.c game/game_land.c game/graphics.c
                    game/main.c game/physics.c game/player.c game/screenshot.c game/script.c
                    game/trees.c ${glad}/src/gl.c)
    set(shaders ball.frag ball.vert gbuffer.glsl light.frag light.vert)
    list(TRANSFORM shaders PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/game/shaders/)
    terrain_embed(example-game game_shader ${shaders})
    target_include_directories(example-game SYSTEM PRIVATE ${glad}/include)
    terrain_use(example-game PRIVATE glfw ode cglm stb)
    if(MSVC)
        terrain_use(example-game PRIVATE getopt)
    endif()
endif()
