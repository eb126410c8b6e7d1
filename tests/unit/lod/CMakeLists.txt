terrain_test(lod-slots SOURCES slots_and_wants.c LIBRARIES terrain_test_support)
terrain_test(lod-streaming SOURCES lod_updates.c lod_stage.c LIBRARIES terrain_test_support
             LABELS threads)
terrain_test(lod-unreadable SOURCES unreadable_tiles.c lod_stage.c LIBRARIES terrain_test_support
             LABELS threads)
terrain_test(lod-culling SOURCES culled_patches.c lod_stage.c LIBRARIES terrain_test_support)
terrain_test(lod-sudden-work SOURCES sudden_work.c ../draw/recording_device.c
             LIBRARIES terrain_test_support)
terrain_test(focus-crowds SOURCES focus_crowds.c LIBRARIES world_test_fixture)

# The same, built as for a processor without SSE2.
set(culling select.c occlusion.c horizon.c frustum.c)
list(TRANSFORM culling PREPEND ${PROJECT_SOURCE_DIR}/terrain/lod/)
terrain_test(lod-culling-plain SOURCES culled_patches.c lod_stage.c ${culling}
             LIBRARIES terrain_test_support)
target_compile_definitions(test-lod-culling-plain PRIVATE TRN_PLAIN_LANES)
