add_library(terrain_demo_scene STATIC cascades.c finish.c kind_models.c land.c plinth.c
                                      scene.c scenery.c)
terrain_compile_options(terrain_demo_scene)
terrain_use(terrain_demo_scene PRIVATE stb)
target_link_libraries(terrain_demo_scene PUBLIC terrain_demo_gl PRIVATE terrain_demo_models)

set(shaders screen.vert picture.glsl edges.glsl sky.glsl sea.glsl finish.frag
            plinth.vert plinth.frag underside.glsl void_stripes.glsl)
list(TRANSFORM shaders PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/shaders/)
terrain_embed(terrain_demo_scene scene_shaders ${shaders}
              ${PROJECT_SOURCE_DIR}/shaders/srgb.glsl ${PROJECT_SOURCE_DIR}/shaders/material/haze.glsl)

# Apart, for the programs that read settings but draw no scene.
add_library(terrain_demo_scene_settings STATIC scene_settings.c)
terrain_compile_options(terrain_demo_scene_settings)
target_include_directories(terrain_demo_scene_settings PUBLIC ${PROJECT_SOURCE_DIR}/demo)
target_link_libraries(terrain_demo_scene_settings PUBLIC terrain::terrain)
target_link_libraries(terrain_demo_scene PUBLIC terrain_demo_scene_settings)
