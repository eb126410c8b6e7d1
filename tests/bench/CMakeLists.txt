if(NOT TARGET terrain_demo_gl)
    return()
endif()

# Benchmarks of single parts: parts/NAME.c becomes bench-NAME.
file(GLOB parts CONFIGURE_DEPENDS parts/*.c)
if(NOT TARGET terrain::import)
    list(FILTER parts EXCLUDE REGEX "/bake\\.c$")
endif()
foreach(part ${parts})
    cmake_path(GET part STEM name)
    add_executable(bench-${name} ${part})
    terrain_compile_options(bench-${name})
    target_link_libraries(bench-${name} PRIVATE $<TARGET_NAME_IF_EXISTS:terrain::import>
                                                terrain_demo_gl terrain_test_support)
endforeach()

# terrain-bench reads its memory from /proc.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
add_library(terrain_bench_base STATIC process.c program.c)
terrain_compile_options(terrain_bench_base)
terrain_embed(terrain_bench_base bench_shader ${shaders})
target_include_directories(terrain_bench_base PUBLIC ${PROJECT_SOURCE_DIR}/tests
                                                     ${CMAKE_CURRENT_BINARY_DIR}/embedded)
target_link_libraries(terrain_bench_base PUBLIC terrain::terrain m)

find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS methods/*.c sections/*.c)
if(NOT TARGET terrain_demo_vulkan)
    list(FILTER sources EXCLUDE REGEX "/(apis|api_host)\\.c$")
endif()
add_executable(terrain-bench main.c hills.c maps.c options.c report.c stage.c views.c ${sources})
terrain_compile_options(terrain-bench)
terrain_use(terrain-bench PRIVATE cglm)
target_link_libraries(terrain-bench PRIVATE terrain_bench_base terrain_demo_common
                                            terrain_test_support Threads::Threads)
if(TARGET terrain_demo_vulkan)
    target_compile_definitions(terrain-bench PRIVATE BENCH_HAS_VULKAN)
    target_link_libraries(terrain-bench PRIVATE terrain_demo_vulkan)
endif()
# So that it runs on a machine without cmocka and the importer's libraries.
target_link_options(terrain-bench PRIVATE LINKER:--as-needed)

# Only for its checks: every method covers the map and shows the same ground, and the soak holds.
terrain_add_test(bench-smoke
                 terrain-bench generated:129 --size 128x72 --rounds 1 --small-side 129
                 --large-side 513 --moving-frames 3 --flight-frames 5 --soak-frames 120
                 --sections compare,sweep,moving,area,scale,queries,flight,link,travel,soak,edits,scope,teleport,crowd)

option(TERRAIN_BENCH_OGRE "Compare with OGRE 1.12's Terrain, if that is installed" OFF)
if(TERRAIN_BENCH_OGRE)
    terrain_available(has_ogre ogre ogre_terrain)
endif()
if(TERRAIN_BENCH_OGRE AND has_ogre)
    find_package(OpenGL REQUIRED)
    cmake_path(REPLACE_FILENAME TERRAIN_OGRE_LIBRARY OGRE OUTPUT_VARIABLE plugins)
    add_executable(terrain-bench-ogre ogre/main.cpp)
    terrain_compile_options(terrain-bench-ogre)
    target_compile_features(terrain-bench-ogre PRIVATE cxx_std_14)
    target_compile_definitions(terrain-bench-ogre PRIVATE OGRE_PLUGIN_FOLDER="${plugins}")
    target_link_libraries(terrain-bench-ogre PRIVATE terrain_bench_base OpenGL::GL)
    terrain_use(terrain-bench-ogre PRIVATE ogre_terrain ogre)
    add_dependencies(terrain-bench terrain-bench-ogre)
endif()
