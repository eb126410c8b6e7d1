# Compiles a host's own shading for terrain::vulkan. It is installed with the package.
include_guard(GLOBAL)

function(terrain_find_glslang)
    find_program(TERRAIN_GLSLANG NAMES glslangValidator glslang HINTS $ENV{VULKAN_SDK}/bin)
    if(NOT TERRAIN_GLSLANG)
        message(FATAL_ERROR "Compiling shaders for Vulkan needs glslangValidator. Install Debian's "
                "glslang-tools or the Vulkan SDK, or set TERRAIN_GLSLANG to its path.")
    endif()
endfunction()

# terrain_add_shading(TARGET NAME name SOURCE file) gives TARGET the header "name.h", which declares
# `extern const terrain_spirv name`. Call it in the folder that made TARGET.
function(terrain_add_shading target)
    cmake_parse_arguments(PARSE_ARGV 1 GIVEN "" "NAME;SOURCE" "")
    if(GIVEN_UNPARSED_ARGUMENTS OR NOT GIVEN_SOURCE
       OR NOT GIVEN_NAME MATCHES "^[A-Za-z_][A-Za-z0-9_]*$")
        message(FATAL_ERROR "terrain_add_shading takes a target, NAME and a C identifier, and "
                "SOURCE and a GLSL file.")
    endif()
    terrain_find_glslang()
    get_property(folder GLOBAL PROPERTY TERRAIN_SPIRV_FOLDER)
    if(folder)
        add_dependencies(${target} terrain-spirv)
    else()
        set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/spirv")
    endif()
    get_filename_component(source "${GIVEN_SOURCE}" ABSOLUTE)
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/SpirvSteps.cmake")
    set(made "${CMAKE_CURRENT_BINARY_DIR}/${target}-shadings")
    set(stem "${made}/${GIVEN_NAME}")
    file(CONFIGURE OUTPUT "${stem}.h" CONTENT [[
#include <terrain/vulkan.h>

#ifdef __cplusplus
extern "C" const terrain_spirv @GIVEN_NAME@;
#else
extern const terrain_spirv @GIVEN_NAME@;
#endif
]] @ONLY)
    # A project in C++ alone compiles no .c file.
    set(ending c)
    if(NOT CMAKE_C_COMPILER_LOADED)
        set(ending cpp)
    endif()
    add_custom_command(OUTPUT "${stem}.${ending}"
                       DEPENDS "${source}" "${folder}/modules.txt" "${script}"
                       COMMAND ${CMAKE_COMMAND} -DSTEP=shading "-DGLSLANG=${TERRAIN_GLSLANG}"
                               "-DSOURCE=${source}" "-DFOLDER=${folder}"
                               "-DOUTPUT=${stem}.${ending}" -P "${script}"
                       COMMENT "Compiling the shading ${GIVEN_NAME} to SPIR-V" VERBATIM)
    target_sources(${target} PRIVATE "${stem}.${ending}")
    target_include_directories(${target} PRIVATE "${made}")
endfunction()
