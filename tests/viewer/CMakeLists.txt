if(NOT TARGET terrain_viewer)
    return()
endif()

set(windowless camera tuning watch)
set(windowed drop map_settings editing)
if(WIN32) # There, the others would write to the user's own settings.
    set(windowed drop)
endif()
foreach(part ${windowless} ${windowed})
    terrain_test(viewer-${part} SOURCES ${part}_test.c LIBRARIES terrain_viewer terrain_test_support)
endforeach()
foreach(part ${windowed})
    target_sources(test-viewer-${part} PRIVATE offscreen.c)
endforeach()
if(TERRAIN_SANITIZE)
    foreach(program terrain-demo test-viewer-drop test-viewer-map_settings test-viewer-editing)
        target_sources(${program} PRIVATE keep_libraries.c)
    endforeach()
endif()

if(WIN32)
    return()
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter)
terrain_add_test(viewer-window Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/window_test.py
                               $<TARGET_FILE:terrain-demo>)
terrain_add_test(viewer-workflow Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/workflow_test.py
                                 $<TARGET_FILE:terrain-demo> $<TARGET_FILE:terrain-tool>)
