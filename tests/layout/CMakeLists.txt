find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
terrain_add_test(layout Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_layout.py)
