add_library(terrain_demo_common STATIC camera_file.c cameras.c command_line.c console.c decimal.c
                                       json.c map.c map_generated.c map_http_options.c map_output.c
                                       number_lines.c progress.c)
terrain_compile_options(terrain_demo_common)
target_link_libraries(terrain_demo_common PUBLIC terrain_demo_gl terrain_demo_scene_settings
                                                 terrain::import)
terrain_use(terrain_demo_common PUBLIC cjson)
if(TARGET terrain::http)
    target_sources(terrain_demo_common PRIVATE map_http.c)
    target_link_libraries(terrain_demo_common PRIVATE terrain::http)
else()
    target_sources(terrain_demo_common PRIVATE map_http_absent.c)
endif()
if(MSVC)
    terrain_use(terrain_demo_common PRIVATE getopt)
endif()
