# The examples use terrain as a game would, and none of the other programs' code. Each is left out
# where its packages are missing.
function(terrain_example name)
    add_executable(example-${name} ${ARGN})
    terrain_compile_options(example-${name})
    target_link_libraries(example-${name} PRIVATE terrain::terrain m)
endfunction()

terrain_example(server server.c)

find_package(SDL2 QUIET CONFIG)
find_package(OpenGL QUIET)
if(SDL2_FOUND AND TARGET OpenGL::GL)
    set(sdl $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
    terrain_example(minimal minimal.c)
    target_link_libraries(example-minimal PRIVATE ${sdl} OpenGL::GL)

    set(glad ${CMAKE_CURRENT_BINARY_DIR}/deferred_glad)
    terrain_glad(${glad} --api gl:core=3.3 --extensions= c)
    terrain_example(deferred deferred/deferred.c ${glad}/src/gl.c)
    set(shaders fill_g_buffer.glsl torches.frag torches.vert)
    list(TRANSFORM shaders PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/deferred/)
    terrain_embed(example-deferred deferred_shader ${shaders})
    target_include_directories(example-deferred SYSTEM PRIVATE ${glad}/include)
    target_link_libraries(example-deferred PRIVATE ${sdl})
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(TERRAIN_GAME QUIET IMPORTED_TARGET glfw3>=3.3 ode>=0.16 cglm>=0.8 stb)
if(TERRAIN_GAME_FOUND)
    set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
    terrain_glad(${glad} --api gl:core=3.3 --extensions= c)
    terrain_example(game game/controls.c game/game.c game/game_land.c game/graphics.c
                    game/main.c game/physics.c game/player.c game/screenshot.c game/script.c
                    game/trees.c ${glad}/src/gl.c)
    set(shaders ball.frag ball.vert gbuffer.glsl light.frag light.vert)
    list(TRANSFORM shaders PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/game/shaders/)
    terrain_embed(example-game game_shader ${shaders})
    target_include_directories(example-game SYSTEM PRIVATE ${glad}/include)
    target_link_libraries(example-game PRIVATE PkgConfig::TERRAIN_GAME)
endif()
