# A project of its own, for Emscripten, which takes terrain in as a game would.
cmake_minimum_required(VERSION 3.21)
project(terrain_web LANGUAGES C)
if(NOT EMSCRIPTEN)
    message(FATAL_ERROR "The page needs Emscripten: use demo/web/run, or emcmake cmake.")
endif()
option(TERRAIN_WEB_TESTS "Build the programs that .ci/checks/browser runs" OFF)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-msimd128)
# The code is compiled at -O3. Linking above -O1 would run Binaryen, which takes long for little.
add_link_options(-O1 -sTOTAL_STACK=2MB -sALLOW_MEMORY_GROWTH)

add_subdirectory(../.. terrain)
set(demo ${terrain_SOURCE_DIR}/demo)

set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
terrain_glad(${glad} --merge --api gl:core=4.5,gles2=3.2
             --extensions GL_KHR_debug,GL_ARB_clip_control c)
add_library(terrain_webgl STATIC webgl_context.c ${glad}/src/gl.c ${demo}/system/fail.c
                                 ${demo}/gl/loader.c ${demo}/gl/program.c ${demo}/gl/timer.c)
terrain_compile_options(terrain_webgl)
target_include_directories(terrain_webgl PUBLIC ${demo})
target_include_directories(terrain_webgl SYSTEM PUBLIC ${glad}/include)
target_link_libraries(terrain_webgl PUBLIC terrain::terrain)
target_link_options(terrain_webgl INTERFACE -sENVIRONMENT=web -sMIN_WEBGL_VERSION=2
                                            -sMAX_WEBGL_VERSION=2)

# The folder site/ gets all that a web server needs but the map.
set(site ${PROJECT_BINARY_DIR}/site)
file(GLOB page CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
foreach(file ${page})
    cmake_path(GET file FILENAME name)
    configure_file(${file} ${site}/${name} COPYONLY)
endforeach()

file(GLOB scene CONFIGURE_DEPENDS ${demo}/scene/*.c)
file(GLOB shaders CONFIGURE_DEPENDS ${demo}/scene/shaders/*)
add_executable(terrain-web fetched_reads.c page_calls.c ${scene} ${demo}/common/cameras.c
                           ${demo}/models/model_absent.c ${demo}/viewer/camera_motion.c)
terrain_compile_options(terrain-web)
terrain_embed(terrain-web scene_shaders ${shaders} ${terrain_SOURCE_DIR}/shaders/srgb.glsl
              ${terrain_SOURCE_DIR}/shaders/material/haze.glsl)
terrain_use(terrain-web PRIVATE stb)
set_target_properties(terrain-web PROPERTIES OUTPUT_NAME terrain RUNTIME_OUTPUT_DIRECTORY ${site})
target_link_libraries(terrain-web PRIVATE terrain_webgl)
target_link_options(terrain-web PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0
                    -sEXPORTED_RUNTIME_METHODS=ccall -sMAXIMUM_MEMORY=192MB)

if(TERRAIN_WEB_TESTS)
    add_subdirectory(../../tests/same_bits same_bits)
    add_subdirectory(../../tests/web web_tests)
endif()
