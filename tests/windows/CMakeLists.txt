if(NOT WIN32 OR NOT TARGET terrain-demo)
    return()
endif()

add_executable(test-windows-dlls dll_host.c)
terrain_compile_options(test-windows-dlls)
target_include_directories(test-windows-dlls PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(test-windows-dlls
                           PRIVATE SAMPLE_MAP="${PROJECT_SOURCE_DIR}/data/jacksboro.tif")
target_link_libraries(test-windows-dlls PRIVATE terrain::import_shared)
terrain_use(test-windows-dlls PRIVATE cmocka)
terrain_add_test(windows-dlls test-windows-dlls)

if(NOT CMAKE_CROSSCOMPILING)
    return()
endif()

# These run on Linux, and start the programs under Wine.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
file(GLOB suites CONFIGURE_DEPENDS test_*.py)
foreach(suite ${suites})
    cmake_path(GET suite STEM name)
    string(REPLACE "test_" "windows-" name ${name})
    terrain_add_test(${name} ${Python3_EXECUTABLE} -B ${suite})
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT WINDOWS_BUILD=${PROJECT_BINARY_DIR}
                                                          PYTHONPATH=${PROJECT_SOURCE_DIR}/tests)
endforeach()
set_tests_properties(windows-desktop windows-zip PROPERTIES RESOURCE_LOCK screen)

# GDAL and assimp cannot be had for Windows here, so what uses them is only compiled. Their headers
# are this system's, linked to one by one to keep those of its C library out.
set(borrowed ${CMAKE_CURRENT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${borrowed})
foreach(name gdal assimp meshoptimizer.h png.h pngconf.h pnglibconf.h)
    file(CREATE_LINK /usr/include/${name} ${borrowed}/${name} SYMBOLIC)
endforeach()
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/terrain/import/gdal/*.c
                                    ${PROJECT_SOURCE_DIR}/demo/models/model_*.c)
list(FILTER sources EXCLUDE REGEX "/model_absent\\.c$")
add_library(terrain_only_compiled OBJECT ${sources})
terrain_compile_options(terrain_only_compiled)
target_include_directories(terrain_only_compiled PRIVATE ${PROJECT_SOURCE_DIR}/terrain)
target_include_directories(terrain_only_compiled SYSTEM PRIVATE ${borrowed} ${borrowed}/gdal)
target_link_libraries(terrain_only_compiled PRIVATE terrain_demo_gl)
terrain_use(terrain_only_compiled PRIVATE tiff turbojpeg)
