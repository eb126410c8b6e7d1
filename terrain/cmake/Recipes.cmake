# terrain_build_NAME(SOURCE) makes terrain_dependency::NAME from a fetched source. Most list its files
# and leave its own CMake alone, which would add options, targets and install rules to the host's
# project, and which libjpeg-turbo refuses to run there at all.

# terrain_compile_fetched(NAME INCLUDE folders... FILES patterns... [DEFINE macros...] [USE names...])
function(terrain_compile_fetched name)
    cmake_parse_arguments(PARSE_ARGV 1 recipe "" "" "INCLUDE;FILES;DEFINE;USE")
    file(GLOB files ${recipe_FILES})
    set(target terrain_${name})
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${files})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF
                          C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden
                          C_STANDARD 11 C_EXTENSIONS ON CXX_STANDARD 17 EXPORT_COMPILE_COMMANDS OFF)
    target_compile_options(${target} PRIVATE -w $<$<NOT:$<BOOL:${MSVC}>>:-fno-fast-math>)
    target_compile_definitions(${target} PRIVATE ${recipe_DEFINE})
    target_include_directories(${target} BEFORE PRIVATE ${recipe_INCLUDE})
    terrain_use(${target} PRIVATE ${recipe_USE})
    terrain_provide(${name} LINK ${target} INCLUDE ${recipe_INCLUDE})
    set_property(GLOBAL PROPERTY terrain_compiled_${name} ${target})
endfunction()

# enable_language must be called above every target that links the result.
function(terrain_require_cxx name)
    if(NOT CMAKE_CXX_COMPILER_LOADED)
        message(FATAL_ERROR "terrain has to compile ${name}, which is C++. Add CXX to the LANGUAGES "
                            "of your project(), or install ${name}.")
    endif()
endfunction()

function(terrain_build_stb source)
    terrain_provide(stb INCLUDE ${source})
endfunction()

function(terrain_build_cglm source)
    terrain_provide(cglm INCLUDE ${source}/include)
endfunction()

function(terrain_build_zstd source)
    terrain_compile_fetched(zstd INCLUDE ${source}/lib
        FILES ${source}/lib/common/*.c ${source}/lib/compress/*.c ${source}/lib/decompress/*.c
        DEFINE ZSTD_DISABLE_ASM XXH_NAMESPACE=ZSTD_ ZSTDLIB_VISIBLE= ZSTDERRORLIB_VISIBILITY=)
endfunction()

# Without its SIMD code, which needs an assembler.
function(terrain_build_turbojpeg source)
    set(made ${PROJECT_BINARY_DIR}/fetched/turbojpeg)
    set(VERSION 2.1.5)
    set(LIBJPEG_TURBO_VERSION_NUMBER 2001005)
    set(JPEG_LIB_VERSION 62)
    set(BITS_IN_JSAMPLE 8)
    set(BUILD terrain)
    set(COPYRIGHT_YEAR 1991-2023)
    set(CMAKE_PROJECT_NAME libjpeg-turbo)
    set(SIZE_T ${CMAKE_SIZEOF_VOID_P})
    set(INLINE inline)
    set(THREAD_LOCAL _Thread_local)
    foreach(feature C_ARITH_CODING_SUPPORTED D_ARITH_CODING_SUPPORTED MEM_SRCDST_SUPPORTED)
        set(${feature} 1)
    endforeach()
    foreach(feature WITH_SIMD RIGHT_SHIFT_IS_UNSIGNED HAVE_BUILTIN_CTZL HAVE_INTRIN_H)
        set(${feature} 0)
    endforeach()
    set(system_folder ${source})
    if(WIN32)
        set(system_folder ${source}/win)
    endif()
    configure_file(${system_folder}/jconfig.h.in ${made}/jconfig.h)
    configure_file(${source}/jconfigint.h.in ${made}/jconfigint.h)
    configure_file(${source}/jversion.h.in ${made}/jversion.h)

    file(GLOB files ${source}/j*.c ${source}/[rw][dr]bmp.c ${source}/[rw][dr]ppm.c)
    # Programs, and files that others include.
    list(FILTER files EXCLUDE REGEX "(ext|565|/jstdhuff|/jcstest|/jpegtran)\\.c$")
    terrain_compile_fetched(turbojpeg INCLUDE ${source} ${made} DEFINE BMP_SUPPORTED PPM_SUPPORTED
                            FILES ${files} ${source}/turbojpeg.c ${source}/transupp.c)
endfunction()

function(terrain_build_zlib source)
    terrain_compile_fetched(zlib INCLUDE ${source} FILES ${source}/*.c
                            DEFINE $<$<NOT:$<PLATFORM_ID:Windows>>:HAVE_UNISTD_H>)
endfunction()

function(terrain_build_deflate source)
    terrain_compile_fetched(deflate INCLUDE ${source} FILES ${source}/lib/*.c ${source}/lib/*/*.c)
endfunction()

function(terrain_build_tinyexr source)
    terrain_require_cxx(tinyexr)
    set(file ${PROJECT_BINARY_DIR}/fetched/tinyexr.cpp)
    file(CONFIGURE OUTPUT ${file} CONTENT "#include <zlib.h>\n#include <tinyexr.h>\n")
    terrain_compile_fetched(tinyexr INCLUDE ${source} FILES ${file} USE zlib
                            DEFINE TINYEXR_IMPLEMENTATION TINYEXR_USE_MINIZ=0 NOMINMAX)
endfunction()

# libtiff's CMake has much to find out, so it runs. Its searches are answered with our own finds.
function(terrain_build_tiff source)
    terrain_require_cxx(libtiff)
    set(made ${PROJECT_BINARY_DIR}/fetched/tiff)
    set(packages ZLIB ZSTD Deflate)
    set(names zlib zstd deflate)
    terrain_require(turbojpeg)
    if(TARGET terrain_turbojpeg) # Ours holds libjpeg as well.
        list(APPEND packages JPEG)
        list(APPEND names turbojpeg)
        set(HAVE_JPEGTURBO_DUAL_MODE_8_12 FALSE)
    endif()
    foreach(package name IN ZIP_LISTS packages names)
        terrain_require(${name})
        file(CONFIGURE OUTPUT ${made}/modules/Find${package}.cmake @ONLY CONTENT [[
set(@package@_FOUND TRUE)
if(NOT TARGET @package@::@package@)
    add_library(@package@::@package@ ALIAS terrain_dependency::@name@)
endif()
]])
    endforeach()
    file(CONFIGURE OUTPUT ${made}/modules/FindCMath.cmake CONTENT [[
set(CMath_FOUND TRUE)
add_library(CMath::CMath INTERFACE IMPORTED)
target_link_libraries(CMath::CMath INTERFACE $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
]])
    set(CMAKE_MODULE_PATH ${made}/modules)
    set(ZSTD_HAVE_DECOMPRESS_STREAM TRUE)
    if(NOT JPEG IN_LIST packages)
        set(CMAKE_DISABLE_FIND_PACKAGE_JPEG TRUE)
    endif()
    foreach(package JBIG LERC LibLZMA liblzma WebP OpenGL GLUT PkgConfig)
        set(CMAKE_DISABLE_FIND_PACKAGE_${package} TRUE)
    endforeach()
    foreach(option BUILD_SHARED_LIBS CMAKE_UNITY_BUILD CMAKE_EXPORT_COMPILE_COMMANDS tiff-tools
                   tiff-tests tiff-contrib tiff-docs tiff-install tiff-cxx cxx sphinx)
        set(${option} OFF)
    endforeach()
    set(CMAKE_POLICY_DEFAULT_CMP0063 NEW)
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
    set(CMAKE_C_VISIBILITY_PRESET hidden)
    add_subdirectory(${source} ${made} EXCLUDE_FROM_ALL)
    target_compile_options(tiff PRIVATE -w)
    set_target_properties(tiff PROPERTIES OUTPUT_NAME terrain_tiff DEBUG_POSTFIX ""
                                          TERRAIN_LINKS "${names}")
    terrain_provide(tiff LINK tiff INCLUDE $<TARGET_PROPERTY:tiff,INTERFACE_INCLUDE_DIRECTORIES>)
    set_property(GLOBAL PROPERTY terrain_compiled_tiff tiff)
endfunction()

function(terrain_build_cjson source)
    terrain_compile_fetched(cjson INCLUDE ${source} FILES ${source}/cJSON.c
                            DEFINE CJSON_HIDE_SYMBOLS ENABLE_LOCALES)
    target_compile_definitions(terrain_cjson INTERFACE CJSON_HIDE_SYMBOLS)
endfunction()

function(terrain_build_sdl2 source)
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
    foreach(option SDL_SHARED SDL_TEST CMAKE_UNITY_BUILD CMAKE_EXPORT_COMPILE_COMMANDS)
        set(${option} OFF)
    endforeach()
    foreach(option SDL_STATIC SDL2_DISABLE_INSTALL SDL2_DISABLE_UNINSTALL)
        set(${option} ON)
    endforeach()
    add_subdirectory(${source} ${PROJECT_BINARY_DIR}/fetched/sdl2 EXCLUDE_FROM_ALL)
    terrain_provide(sdl2 LINK SDL2-static
                    INCLUDE $<TARGET_PROPERTY:SDL2-static,INTERFACE_INCLUDE_DIRECTORIES>)
    terrain_provide(sdl2main LINK SDL2main)
endfunction()

function(terrain_build_imgui source)
    terrain_require_cxx("Dear ImGui")
    terrain_compile_fetched(imgui INCLUDE ${source} USE sdl2 FILES ${source}/*.cpp
        ${source}/backends/imgui_impl_sdl.cpp ${source}/backends/imgui_impl_sdl2.cpp
        ${source}/backends/imgui_impl_opengl3.cpp)
endfunction()

function(terrain_build_cmocka source)
    set(features HAVE_INTTYPES_H HAVE_SIGNAL_H HAVE_SNPRINTF HAVE_VSNPRINTF)
    if(MSVC)
        list(APPEND features HAVE_MSVC_THREAD_LOCAL_STORAGE)
    else()
        list(APPEND features HAVE_GCC_THREAD_LOCAL_STORAGE HAVE_STRINGS_H)
    endif()
    if(NOT WIN32)
        list(APPEND features HAVE_SIGLONGJMP HAVE_STRSIGNAL)
    endif()
    terrain_compile_fetched(cmocka INCLUDE ${source}/include FILES ${source}/src/cmocka.c
                            DEFINE ${features})
endfunction()
