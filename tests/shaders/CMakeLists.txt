add_executable(shader-variants variants.c ${PROJECT_SOURCE_DIR}/terrain/spirv/every_program.c)
terrain_compile_options(shader-variants)
target_include_directories(shader-variants PRIVATE ${PROJECT_SOURCE_DIR}/terrain)
target_link_libraries(shader-variants PRIVATE terrain::terrain)

if(TARGET terrain::vulkan)
    terrain_test(spirv-modules SOURCES module_keys.c ../unit/draw/recording_device.c ../mesh/models.c
                 LIBRARIES terrain::vulkan terrain_test_support)
    terrain_find_glslang()
    get_property(folder GLOBAL PROPERTY TERRAIN_SPIRV_FOLDER)
    find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
    terrain_add_test(add-shading Python3::Interpreter -B
                     ${CMAKE_CURRENT_SOURCE_DIR}/test_add_shading.py ${CMAKE_COMMAND}
                     ${TERRAIN_GLSLANG} ${folder})
endif()
