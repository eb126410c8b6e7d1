set(folder ${PROJECT_SOURCE_DIR}/shaders)
# terrain/material compiles some of them as C.
target_include_directories(terrain PRIVATE ${folder})
file(GLOB shaders CONFIGURE_DEPENDS ${folder}/*.* ${folder}/ground/*.* ${folder}/material/*.*)
terrain_embed(terrain trn_shader ${shaders})
# Apart from the ground's, so that a game without meshes does not link them.
file(GLOB shaders CONFIGURE_DEPENDS ${folder}/mesh/*.*)
terrain_embed(terrain trn_mesh_shader ${shaders})
file(GLOB shaders CONFIGURE_DEPENDS ${folder}/plants/*.*)
terrain_embed(terrain trn_plant_shader ${shaders})
