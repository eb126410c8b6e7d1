add_executable(shader-variants variants.c ${PROJECT_SOURCE_DIR}/terrain/spirv/every_program.c)
terrain_compile_options(shader-variants)
target_include_directories(shader-variants PRIVATE ${PROJECT_SOURCE_DIR}/terrain)
target_link_libraries(shader-variants PRIVATE terrain::terrain)
