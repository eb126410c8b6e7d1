find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
set(python Python3::Interpreter -B)

set(writer ${PROJECT_SOURCE_DIR}/docs/write_interface.py)
add_custom_target(interface-reference COMMAND ${python} ${writer}
                  COMMENT "Writing docs/interface.md" VERBATIM)

terrain_add_test(docs-pages ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_pages.py)
terrain_add_test(docs-interface ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_interface_page.py)
set_property(TEST docs-pages APPEND PROPERTY ENVIRONMENT CC=${CMAKE_C_COMPILER})
set_property(TEST docs-interface APPEND PROPERTY ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/docs)

# The tutorial installs the libraries, and links them into a program that has no sanitizer.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND TERRAIN_INSTALL AND TERRAIN_DEMO AND NOT TERRAIN_SANITIZE)
    terrain_add_test(docs-tutorial ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_tutorial.py)
    set_property(TEST docs-tutorial APPEND PROPERTY ENVIRONMENT TERRAIN_BUILD=${PROJECT_BINARY_DIR}
                 CC=${CMAKE_C_COMPILER} PYTHONPATH=${PROJECT_SOURCE_DIR}/tests)
endif()
