find_package(SDL2 2.0.18 REQUIRED CONFIG)
include(GNUInstallDirs)

# All but main, so that tests can run it.
add_library(terrain_viewer STATIC bindings.c camera_motion.c canvas.c events.c help.c input.c
            map_settings.c maps.c opening.c overlay.c paths.c places.c readout.c tuning.c viewer.c
            watch.c window.c)
terrain_compile_options(terrain_viewer)
terrain_embed(terrain_viewer canvas_shaders ${CMAKE_CURRENT_SOURCE_DIR}/canvas.vert
                                            ${CMAKE_CURRENT_SOURCE_DIR}/canvas.frag)
target_include_directories(terrain_viewer SYSTEM PRIVATE ${STB_INCLUDE_DIRS})
target_link_libraries(terrain_viewer PUBLIC terrain_demo_scene terrain_demo_common SDL2::SDL2)

# Relative to the program, so that an installation can be moved.
set(settings ${PROJECT_SOURCE_DIR}/data/terrain.ini)
file(RELATIVE_PATH to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR})
set_source_files_properties(places.c PROPERTIES COMPILE_DEFINITIONS
    "VIEWER_SOURCE_SETTINGS=\"${settings}\";VIEWER_INSTALLED_SETTINGS=\"${to_data}/terrain/terrain.ini\"")

add_executable(terrain-demo terrain_demo.c)
terrain_compile_options(terrain-demo)
target_link_libraries(terrain-demo PRIVATE $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> terrain_viewer)
