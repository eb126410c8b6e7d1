include(GNUInstallDirs)

find_file(TERRAIN_FONT NAMES DejaVuSans.ttf segoeui.ttf Arial.ttf
          PATHS /usr/share/fonts /usr/local/share/fonts $ENV{WINDIR}/Fonts /System/Library/Fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF Supplemental
          DOC "The viewer's font, with Latin, Greek and Cyrillic letters" REQUIRED)

# All but main, so that tests can run it.
add_library(terrain_viewer STATIC bindings.c camera_motion.c cost_panel.c curves.c dialogs.c
            edit_panel.c editing_tools.c events.c exporting.c file_panel.c help.c input.c interface.c
            map_panel.c map_settings.c maps.c opening.c overlay.c paths.c places.c
            pointing.c readout.c settings_panel.c thumbnails.c tuning.c unsaved_work.c viewer.c
            watch.c widgets.cpp window.c x11_density.c)
terrain_compile_options(terrain_viewer)
set_target_properties(terrain_viewer PROPERTIES CXX_STANDARD 17)
set(shaders curve.vert curve.tesc curve.tese curve.frag overview.glsl)
list(TRANSFORM shaders PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/shaders/)
terrain_embed(terrain_viewer viewer_shaders ${shaders})
target_link_libraries(terrain_viewer PRIVATE ${CMAKE_DL_LIBS}
                      PUBLIC terrain_demo_scene terrain_demo_common)
terrain_use(terrain_viewer PUBLIC sdl2)
# On Windows the manifest gives main its arguments in UTF-8, which is all that SDL's main would do.
target_compile_definitions(terrain_viewer PUBLIC SDL_MAIN_HANDLED)
terrain_use(terrain_viewer PRIVATE imgui stb)
terrain_available(has_libstb libstb)
if(has_libstb)
    terrain_use(terrain_viewer PRIVATE libstb)
endif()
if(UNIX AND NOT APPLE)
    terrain_available(has_xlib x11)
endif()
if(has_xlib)
    set_source_files_properties(x11_density.c PROPERTIES COMPILE_DEFINITIONS VIEWER_HAS_XLIB)
    terrain_use(terrain_viewer PRIVATE x11)
endif()

# Relative to the program, so that an installation can be moved.
set(settings ${PROJECT_SOURCE_DIR}/data/terrain.ini)
file(RELATIVE_PATH to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR})
set(places VIEWER_SOURCE_SETTINGS="${settings}" VIEWER_FONT="${TERRAIN_FONT}"
           VIEWER_INSTALLED_DATA="${to_data}/terrain")
set_source_files_properties(places.c PROPERTIES COMPILE_DEFINITIONS "${places}")

add_executable(terrain-demo terrain_demo.c)
terrain_compile_options(terrain-demo)
target_link_libraries(terrain-demo PRIVATE terrain_viewer)
