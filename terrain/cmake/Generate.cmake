# Sources that the build makes: OpenGL and Vulkan loaders, and shaders as C strings.

# glad has no option that prints its version, but only glad 2 has --merge.
find_program(TERRAIN_GLAD glad)
if(TERRAIN_GLAD AND NOT TERRAIN_GLAD STREQUAL TERRAIN_GLAD_CHECKED)
    execute_process(COMMAND ${TERRAIN_GLAD} --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
    if(glad_help MATCHES --merge)
        set(TERRAIN_GLAD_CHECKED ${TERRAIN_GLAD} CACHE INTERNAL "The glad that is new enough")
    endif()
endif()
if(NOT TERRAIN_GLAD OR NOT TERRAIN_GLAD STREQUAL TERRAIN_GLAD_CHECKED)
    set(glad_found ${TERRAIN_GLAD})
    unset(TERRAIN_GLAD CACHE)
    message(FATAL_ERROR "terrain needs glad 2.0 or later, and found ${glad_found}. Install "
            "python3-glad of Debian 12 or later, or run: pip install glad2")
endif()

# terrain_glad(FOLDER arguments...) makes FOLDER/include/glad/gl.h and FOLDER/src/gl.c, or vulkan.h
# and vulkan.c for that API.
function(terrain_glad folder)
    set(api gl)
    if(ARGN MATCHES "vulkan=")
        set(api vulkan)
    endif()
    add_custom_command(OUTPUT ${folder}/include/glad/${api}.h ${folder}/src/${api}.c
                       COMMAND ${TERRAIN_GLAD} --quiet --reproducible --out-path ${folder} ${ARGN}
                       COMMENT "Generating a loader for ${api}" VERBATIM)
    set_source_files_properties(${folder}/src/${api}.c PROPERTIES COMPILE_OPTIONS -w)
endfunction()

# terrain_embed(TARGET PREFIX files...) gives TARGET the header "PREFIX.h", which declares each
# file's text: shaders/look.glsl becomes `const char PREFIX_look_glsl[]`.
function(terrain_embed target prefix)
    set(stem ${CMAKE_CURRENT_BINARY_DIR}/embedded/${prefix})
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake)
    add_custom_command(OUTPUT ${stem}.c ${stem}.h DEPENDS ${ARGN} ${script}
                       COMMAND ${CMAKE_COMMAND} -DSTEM=${stem} "-DFILES=${ARGN}" -P ${script}
                       COMMENT "Embedding ${prefix}" VERBATIM)
    add_custom_target(${target}-${prefix} DEPENDS ${stem}.c ${stem}.h)
    add_dependencies(${target} ${target}-${prefix})
    target_sources(${target} PRIVATE ${stem}.c)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
