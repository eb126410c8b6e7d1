# The target terrain-spirv makes the folder that SpirvSteps.cmake describes. That takes a program
# which runs during the build, so a cross build is given the folder of another.
set(TERRAIN_SPIRV_FOLDER "" CACHE PATH "SPIR-V from another build of this version of terrain")
set(folder ${PROJECT_BINARY_DIR}/terrain/vulkan/spirv)
if(TERRAIN_SPIRV_FOLDER)
    set(folder ${TERRAIN_SPIRV_FOLDER})
endif()
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/* *.[ch]
     ${PROJECT_SOURCE_DIR}/terrain/draw/*.[ch])
list(FILTER inputs INCLUDE REGEX "/[^./]+\\.([ch]|glsl|vert|tesc|tese|frag)$")
set(shipped FALSE)
if(NOT TERRAIN_SPIRV_FOLDER OR TARGET source-archive)
    terrain_from_archive(shipped spirv ${folder} MADE_BY terrain-spirv INPUTS ${inputs})
endif()
if(TERRAIN_SPIRV_FOLDER OR shipped)
    if(NOT EXISTS ${folder}/modules.txt)
        message(FATAL_ERROR "TERRAIN_SPIRV_FOLDER has no modules.txt: ${folder}")
    endif()
    add_custom_target(terrain-spirv)
elseif(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    message(FATAL_ERROR "A cross build of terrain::vulkan needs its SPIR-V. Use a release's source "
            "archive, which has it. Or build the target terrain-spirv for this machine, and set "
            "TERRAIN_SPIRV_FOLDER to that build's terrain/vulkan/spirv.")
else()
    terrain_find_glslang()
    set(sources ${CMAKE_CURRENT_BINARY_DIR}/glsl)
    set(script ${PROJECT_SOURCE_DIR}/terrain/cmake/SpirvSteps.cmake)
    add_executable(terrain-write-glsl EXCLUDE_FROM_ALL write_glsl.c every_program.c)
    terrain_compile_options(terrain-write-glsl)
    set_target_properties(terrain-write-glsl PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                        ${CMAKE_CURRENT_BINARY_DIR})
    target_include_directories(terrain-write-glsl PRIVATE ${PROJECT_SOURCE_DIR}/terrain)
    target_link_libraries(terrain-write-glsl PRIVATE terrain)
    add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/compiled BYPRODUCTS ${folder}/modules.txt
                       DEPENDS terrain-write-glsl ${script}
                       COMMAND ${CMAKE_COMMAND} -E rm -rf glsl
                       COMMAND ${CMAKE_COMMAND} -E make_directory glsl
                       COMMAND terrain-write-glsl
                       COMMAND ${CMAKE_COMMAND} -DSTEP=library -DGLSLANG=${TERRAIN_GLSLANG}
                               -DSOURCES=${sources} -DFOLDER=${folder} -P ${script}
                       COMMAND ${CMAKE_COMMAND} -E touch compiled
                       COMMENT "Compiling terrain's shaders to SPIR-V" VERBATIM)
    add_custom_target(terrain-spirv DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/compiled)
endif()
set_property(GLOBAL PROPERTY TERRAIN_SPIRV_FOLDER ${folder})
