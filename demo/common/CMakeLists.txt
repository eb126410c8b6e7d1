add_library(terrain_demo_common STATIC camera_file.c cameras.c command_line.c console.c decimal.c
                                       json.c map.c map_generated.c map_output.c number_lines.c
                                       progress.c)
terrain_compile_options(terrain_demo_common)
target_link_libraries(terrain_demo_common PUBLIC terrain_demo_gl terrain_demo_scene_settings
                                                 terrain::import)
terrain_use(terrain_demo_common PUBLIC cjson)
