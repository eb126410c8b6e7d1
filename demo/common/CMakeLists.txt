add_library(terrain_demo_common STATIC cameras.c command_line.c console.c json.c map.c
                                       map_generated.c progress.c)
terrain_compile_options(terrain_demo_common)
target_link_libraries(terrain_demo_common PUBLIC terrain_demo_gl terrain_demo_scene_settings
                                                 terrain::import m)
