add_executable(terrain-tool bake_command.c config_command.c export.c info.c query_commands.c
                            record.c scatter_command.c terrain_tool.c)
terrain_compile_options(terrain-tool)
target_link_libraries(terrain-tool PRIVATE terrain_demo_common)

terrain_available(has_egl egl)
if(has_egl OR WIN32)
    target_sources(terrain-tool PRIVATE ply.c render_command.c)
    target_link_libraries(terrain-tool PRIVATE terrain_demo_scene)
else()
    target_sources(terrain-tool PRIVATE render_absent.c)
endif()
