# Looks for a library among the host's targets, and then on the system. The build and the installed
# package both do so here. Each library becomes the target terrain_dependency::NAME, a name that a
# host's own searches cannot meet.

function(terrain_known_library name)
    set_property(GLOBAL PROPERTY terrain_known_${name} "${ARGN}")
endfunction()
include(${CMAKE_CURRENT_LIST_DIR}/KnownLibraries.cmake)

# Sets known_WANTED, known_TARGETS and so on.
macro(terrain_describe name)
    get_property(description GLOBAL PROPERTY terrain_known_${name})
    if(NOT description)
        message(FATAL_ERROR "KnownLibraries.cmake does not list ${name}.")
    endif()
    cmake_parse_arguments(known "" "WANTED;MINIMUM;HEADER;SUBFOLDER;MARK;MODULE;FLAG"
                          "TARGETS;PACKAGE;VCPKG_PACKAGE;LIBRARY" ${description})
endmacro()

# terrain_provide(NAME [LINK items...] [INCLUDE folders...])
function(terrain_provide name)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "" "LINK;INCLUDE")
    add_library(terrain_dependency::${name} INTERFACE IMPORTED GLOBAL)
    set_target_properties(terrain_dependency::${name} PROPERTIES
                          INTERFACE_LINK_LIBRARIES "${given_LINK}"
                          INTERFACE_INCLUDE_DIRECTORIES "${given_INCLUDE}")
endfunction()

# The functions below are for terrain_search, and read its known_ variables.

function(terrain_search_targets name)
    foreach(target ${known_TARGETS})
        if(NOT TARGET ${target})
            continue()
        endif()
        get_target_property(type ${target} TYPE)
        if(NOT type MATCHES "_LIBRARY$")
            continue() # zstd's program is called zstd too.
        elseif(known_LIBRARY OR NOT known_HEADER)
            terrain_provide(${name} LINK ${target})
            return()
        endif()
        # A host's target for stb may hold other parts of it, or define STB_IMAGE_IMPLEMENTATION.
        get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
        string(REGEX REPLACE "\\$<BUILD_INTERFACE:([^>]*)>" "\\1" folders "${folders}")
        foreach(folder ${folders})
            foreach(place "${folder}" "${folder}/${known_SUBFOLDER}")
                if(EXISTS "${place}/${known_HEADER}")
                    terrain_provide(${name} INCLUDE ${place})
                    return()
                endif()
            endforeach()
        endforeach()
    endforeach()
endfunction()

function(terrain_search_package name)
    if(VCPKG_TOOLCHAIN AND known_VCPKG_PACKAGE)
        set(known_PACKAGE ${known_VCPKG_PACKAGE})
    endif()
    if(NOT known_PACKAGE)
        return()
    endif()
    # Some of CMake's own modules would ask it for hints.
    set(CMAKE_DISABLE_FIND_PACKAGE_PkgConfig TRUE)
    set(PKG_CONFIG_FOUND FALSE)
    find_package(${known_PACKAGE} QUIET)
    list(GET known_PACKAGE 0 package)
    string(REGEX MATCH "[0-9.]+" version "${${package}_VERSION} ${${package}_VERSION_STRING}")
    if(${package}_FOUND AND NOT (version AND known_MINIMUM AND version VERSION_LESS known_MINIMUM))
        terrain_search_targets(${name})
    endif()
endfunction()

function(terrain_search_files name)
    string(TOUPPER TERRAIN_${name} cached)
    if(NOT known_HEADER)
        return()
    endif()
    set(hints "")
    if(name STREQUAL "vulkan" AND DEFINED ENV{VULKAN_SDK})
        file(TO_CMAKE_PATH "$ENV{VULKAN_SDK}/include" hints)
    endif()
    find_path(${cached}_INCLUDE ${known_HEADER} HINTS ${hints} PATH_SUFFIXES ${known_SUBFOLDER})
    mark_as_advanced(${cached}_INCLUDE)
    set(header "${${cached}_INCLUDE}/${known_HEADER}")
    if(NOT EXISTS "${header}")
        return()
    endif()
    if(known_MARK)
        file(STRINGS "${header}" marks REGEX "${known_MARK}" LIMIT_COUNT 1)
        if(marks STREQUAL "")
            return()
        endif()
    endif()
    set(library "")
    if(known_LIBRARY)
        # Beside the header first, so that both are of one version.
        find_library(${cached}_LIBRARY NAMES ${known_LIBRARY} NAMES_PER_DIR
                     HINTS "${${cached}_INCLUDE}/../lib/${CMAKE_LIBRARY_ARCHITECTURE}")
        mark_as_advanced(${cached}_LIBRARY)
        set(library "${${cached}_LIBRARY}")
        if(NOT library)
            return()
        endif()
    endif()
    terrain_provide(${name} LINK ${library} INCLUDE ${${cached}_INCLUDE})
    if(library MATCHES "/libzstd\\.a$" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
        # Hidden, so that it links into shared libraries, and so that a shared zstd which something
        # else loads is never mixed with it.
        set_property(TARGET terrain_dependency::zstd PROPERTY
                     INTERFACE_LINK_OPTIONS LINKER:--exclude-libs=libzstd.a)
    endif()
endfunction()

# terrain_search(NAME) makes terrain_dependency::NAME if it can. It downloads nothing.
function(terrain_search name)
    terrain_describe(${name})
    foreach(place targets package files)
        if(NOT TARGET terrain_dependency::${name})
            cmake_language(CALL terrain_search_${place} ${name})
        endif()
    endforeach()
endfunction()
