foreach(part system gl common models scene tool viewer examples)
    add_subdirectory(${part})
endforeach()
