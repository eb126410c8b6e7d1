# Raise this in any release that changes the layout of a public struct. Source code keeps compiling,
# so the package's own version does not follow it.
set(TERRAIN_SOVERSION 2)

# What both forms of a library link and include. BASE is the same form of the runtime.
function(terrain_library_form target base)
    target_link_libraries(${target} PRIVATE $<$<NOT:$<PLATFORM_ID:Windows>>:m>
                                            $<$<PLATFORM_ID:Darwin>:iconv>)
    if(target STREQUAL base)
        target_include_directories(${target} BEFORE PUBLIC
                                   $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/terrain/include>)
    else()
        target_link_libraries(${target} PUBLIC ${base})
    endif()
endfunction()

# terrain_library(TARGET NAME headers...) makes the static library terrain::NAME, and from the same
# object files the shared one, terrain::NAME_shared. That exports what the headers declare. All but
# the runtime link the runtime, and are installed as the package's component NAME.
function(terrain_library target name)
    add_library(${target} STATIC)
    terrain_compile_options(${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} C_VISIBILITY_PRESET hidden
                          POSITION_INDEPENDENT_CODE ON TERRAIN_HEADERS "${ARGN}")
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/terrain)
    terrain_library_form(${target} terrain)
    add_library(terrain::${name} ALIAS ${target})
    set_property(GLOBAL APPEND PROPERTY terrain_libraries ${target})
    # A page has no shared libraries, and threads only if its own flags ask for them.
    if(NOT EMSCRIPTEN)
        terrain_shared_library(${target} ${name} ${ARGN})
        terrain_use(${target} PRIVATE threads)
    endif()
endfunction()

function(terrain_shared_library target name)
    set(shared ${target}_shared)
    add_library(${shared} SHARED $<TARGET_OBJECTS:${target}>)
    add_dependencies(${shared} ${target})
    set_target_properties(${shared} PROPERTIES EXPORT_NAME ${name}_shared LINKER_LANGUAGE C
                          OUTPUT_NAME ${target} SOVERSION ${TERRAIN_SOVERSION}
                          EXCLUDE_FROM_ALL $<NOT:$<BOOL:${TERRAIN_INSTALL}>>)
    terrain_library_form(${shared} terrain_shared)
    add_library(terrain::${name}_shared ALIAS ${shared})
    if(NOT target STREQUAL "terrain")
        set_property(TARGET ${shared} APPEND PROPERTY INSTALL_RPATH
                     $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
    endif()

    if(WIN32)
        # Not dllexport: through the static library, that would make every game export terrain.
        set(exports "EXPORTS\n")
        foreach(header ${ARGN})
            file(READ ${header} text)
            string(REGEX MATCHALL "\nTERRAIN_API[^(]+" functions "${text}")
            list(TRANSFORM functions REPLACE "^.*[ *\n](terrain_[a-z0-9_]+)$" "\\1\n")
            string(APPEND exports ${functions})
        endforeach()
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
        file(CONFIGURE OUTPUT ${target}.def CONTENT "${exports}")
        target_sources(${shared} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.def)
        set_target_properties(${shared} PROPERTIES ARCHIVE_OUTPUT_NAME ${shared})
    elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT TERRAIN_SANITIZE)
        target_link_options(${shared} PRIVATE LINKER:--no-undefined LINKER:--as-needed)
    endif()
endfunction()
