# A part of demo/web's project. .ci/checks/browser runs it.
if(EMSCRIPTEN)
    add_executable(test-web-calls browser_calls.c)
    terrain_compile_options(test-web-calls)
    target_link_libraries(test-web-calls PRIVATE terrain_webgl)
endif()
