# It needs only the runtime, so that it builds wherever that does.
add_executable(test-same-bits answer_digests.c same_bits.c witness_world.c)
terrain_compile_options(test-same-bits)
target_link_libraries(test-same-bits PRIVATE terrain::terrain)
if(EMSCRIPTEN)
    target_link_options(test-same-bits PRIVATE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME
                                               -sWASM_ASYNC_COMPILATION=0)
else()
    terrain_add_test(same-bits test-same-bits write ${CMAKE_CURRENT_BINARY_DIR}/files)
endif()
