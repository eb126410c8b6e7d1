foreach(part system gl vulkan common models scene tool viewer examples)
    add_subdirectory(${part})
endforeach()
