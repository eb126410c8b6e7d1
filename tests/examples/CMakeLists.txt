find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
foreach(name Deferred Game Minimal Server Vulkan)
    string(TOLOWER example-${name} example)
    if(NOT TARGET ${example})
        continue()
    endif()
    if(TERRAIN_SANITIZE)
        target_sources(${example} PRIVATE ../viewer/keep_libraries.c)
    endif()
    terrain_add_test(${example}
                     Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_examples.py ${name})
    set_property(TEST ${example} APPEND PROPERTY ENVIRONMENT EXAMPLE=$<TARGET_FILE:${example}>
                                                             PYTHONPATH=${PROJECT_SOURCE_DIR}/tests)
endforeach()

set(game ${PROJECT_SOURCE_DIR}/demo/examples/game)
terrain_test(example-walking SOURCES walking.c ${game}/game_land.c ${game}/player.c ${game}/trees.c)
target_include_directories(test-example-walking PRIVATE ${game})
