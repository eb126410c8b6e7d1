terrain_library(terrain_vulkan vulkan ${PROJECT_SOURCE_DIR}/terrain/include/terrain/vulkan.h)
terrain_use(terrain_vulkan PUBLIC vulkan)
terrain_use(terrain_vulkan PRIVATE zstd)
file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(terrain_vulkan PRIVATE ${sources})

include(../cmake/Spirv.cmake)
add_subdirectory(../spirv spirv-writer)
get_property(folder GLOBAL PROPERTY TERRAIN_SPIRV_FOLDER)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded/trn_vk_built_in_spirv)
set(script ${PROJECT_SOURCE_DIR}/terrain/cmake/SpirvSteps.cmake)
add_custom_command(OUTPUT ${embedded}.c DEPENDS ${folder}/modules.txt ${script}
                   COMMAND ${CMAKE_COMMAND} -DSTEP=embed -DFOLDER=${folder} -DOUTPUT=${embedded}.c
                           -P ${script}
                   COMMENT "Embedding terrain's SPIR-V" VERBATIM)
target_sources(terrain_vulkan PRIVATE ${embedded}.c)
add_dependencies(terrain_vulkan terrain-spirv)

if(TERRAIN_INSTALL)
    include(GNUInstallDirs)
    set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/terrain)
    install(FILES ../cmake/Spirv.cmake ${script} DESTINATION ${package_folder})
    install(DIRECTORY ${folder}/ DESTINATION ${package_folder}/spirv PATTERN modules.zst EXCLUDE)
endif()
