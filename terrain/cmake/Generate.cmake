# Sources that the build makes: OpenGL loaders, and shaders as C strings. A source archive has them
# ready.
include(${CMAKE_CURRENT_LIST_DIR}/Fingerprint.cmake)

# terrain_from_archive(RESULT LABEL FOLDER FILES names... [WORDS words...] [INPUTS files...]) copies
# the files into FOLDER if the source archive has them. If not, the caller must generate them there,
# and they will be part of the next archive. MADE_BY target, in place of FILES, means all that the
# target leaves in FOLDER.
function(terrain_from_archive result label folder)
    cmake_parse_arguments(PARSE_ARGV 3 made "" "MADE_BY" "FILES;WORDS;INPUTS")
    set(${result} FALSE PARENT_SCOPE)
    foreach(input ${made_INPUTS})
        get_source_file_property(generated ${input} GENERATED)
        if(generated OR NOT EXISTS ${input})
            return()
        endif()
    endforeach()
    if(EXISTS ${terrain_SOURCE_DIR}/generated)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${made_INPUTS})
        terrain_fingerprint(shipped ${label} "${made_WORDS}" "${made_INPUTS}")
        if(EXISTS ${terrain_SOURCE_DIR}/${shipped})
            foreach(file ${made_FILES})
                configure_file(${terrain_SOURCE_DIR}/${shipped}/${file} ${folder}/${file} COPYONLY)
            endforeach()
            if(made_MADE_BY)
                file(COPY ${terrain_SOURCE_DIR}/${shipped}/ DESTINATION ${folder})
            endif()
            set(${result} TRUE PARENT_SCOPE)
        endif()
    elseif(TARGET source-archive AND terrain_IS_TOP_LEVEL)
        list(TRANSFORM made_FILES PREPEND ${folder}/ OUTPUT_VARIABLE paths)
        string(MD5 target "${folder};${paths}")
        add_custom_target(terrain-archived-${target} DEPENDS ${paths})
        add_dependencies(source-archive terrain-archived-${target} ${made_MADE_BY})
        file(APPEND ${terrain_BINARY_DIR}/archived.cmake "archive(${label} [==[${folder}]==] "
             "[==[${made_FILES}]==] [==[${made_WORDS}]==] [==[${made_INPUTS}]==])\n")
    endif()
endfunction()

# The command that runs glad 2: the system's, or else a fetched one.
function(terrain_glad_command result)
    get_property(command GLOBAL PROPERTY terrain_glad_command)
    terrain_must_fetch(fetch glad)
    if(NOT command AND NOT fetch)
        find_program(TERRAIN_GLAD glad)
        # glad has no option that prints its version, but only glad 2 has --merge.
        execute_process(COMMAND ${TERRAIN_GLAD} --help OUTPUT_VARIABLE help ERROR_QUIET)
        if(help MATCHES --merge)
            set(command ${TERRAIN_GLAD})
        endif()
    endif()
    if(NOT command)
        find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
        if(NOT Python3_Interpreter_FOUND)
            message(FATAL_ERROR "A git checkout of terrain needs glad 2.0, or Python 3.10 to run it "
                                "with. Install either, or use the source archive, which needs neither.")
        endif()
        set(command ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run_glad.py)
        foreach(name glad jinja markupsafe)
            terrain_fetch(source ${name})
            list(APPEND command ${source})
        endforeach()
    endif()
    set_property(GLOBAL PROPERTY terrain_glad_command ${command})
    set(${result} ${command} PARENT_SCOPE)
endfunction()

# terrain_glad(FOLDER arguments...) makes FOLDER/include/glad/gl.h and FOLDER/src/gl.c, or for
# Vulkan's API vulkan.h and vulkan.c.
function(terrain_glad folder)
    set(api gl)
    if(ARGN MATCHES "vulkan=")
        set(api vulkan)
    endif()
    terrain_from_archive(ready glad ${folder} FILES include/glad/${api}.h src/${api}.c WORDS ${ARGN})
    if(NOT ready)
        terrain_glad_command(glad)
        add_custom_command(OUTPUT ${folder}/include/glad/${api}.h ${folder}/src/${api}.c
                           COMMAND ${glad} --quiet --reproducible --out-path ${folder} ${ARGN}
                           COMMENT "Generating a loader for ${api}" VERBATIM)
    endif()
    set(options -w)
    if(TERRAIN_SANITIZE) # Optimised, it would take longer to compile than any ten files of ours.
        list(APPEND options -O0)
    endif()
    set_source_files_properties(${folder}/src/${api}.c PROPERTIES COMPILE_OPTIONS "${options}")
endfunction()

# terrain_embed(TARGET PREFIX files...) gives TARGET the header "PREFIX.h", which declares each
# file's text: look.glsl becomes `const char PREFIX_look_glsl[]`.
function(terrain_embed target prefix)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
    set(stem ${folder}/${prefix})
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake)
    terrain_from_archive(ready ${prefix} ${folder} FILES ${prefix}.c ${prefix}.h
                         INPUTS ${ARGN} ${script})
    if(NOT ready)
        add_custom_command(OUTPUT ${stem}.c ${stem}.h DEPENDS ${ARGN} ${script}
                           COMMAND ${CMAKE_COMMAND} -DSTEM=${stem} "-DFILES=${ARGN}" -P ${script}
                           COMMENT "Embedding ${prefix}" VERBATIM)
        add_custom_target(${target}-${prefix} DEPENDS ${stem}.c ${stem}.h)
        add_dependencies(${target} ${target}-${prefix})
    endif()
    target_sources(${target} PRIVATE ${stem}.c)
    target_include_directories(${target} PRIVATE ${folder})
endfunction()

# An archive must hold what every part generates, so every part must be switched on.
if(PROJECT_IS_TOP_LEVEL AND TERRAIN_DEMO AND TERRAIN_VULKAN AND EXISTS ${PROJECT_SOURCE_DIR}/.git)
    file(WRITE ${PROJECT_BINARY_DIR}/archived.cmake "")
    add_custom_target(source-archive VERBATIM COMMAND ${CMAKE_COMMAND}
        -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DNAME=terrain-${PROJECT_VERSION}
        -P ${CMAKE_CURRENT_LIST_DIR}/SourceArchive.cmake)
endif()
