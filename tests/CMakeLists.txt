# terrain_add_test(NAME command...) registers a test. One that exits with 77 is reported as skipped.
# The option TERRAIN_TEST_DATA reaches it as the environment variable of that name.
function(terrain_add_test name)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
    if(TERRAIN_TEST_DATA)
        set_property(TEST ${name} PROPERTY ENVIRONMENT TERRAIN_TEST_DATA=${TERRAIN_TEST_DATA})
    endif()
endfunction()

# terrain_test(NAME SOURCES files... [LIBRARIES targets...] [LABELS labels...])
function(terrain_test name)
    cmake_parse_arguments(PARSE_ARGV 1 TEST "" "" "SOURCES;LIBRARIES;LABELS")
    add_executable(test-${name} ${TEST_SOURCES})
    terrain_compile_options(test-${name})
    target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR}/terrain
                                                    ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(test-${name} PRIVATE ${TEST_LIBRARIES} terrain::terrain)
    terrain_use(test-${name} PRIVATE cmocka)
    terrain_add_test(${name} test-${name})
    set_tests_properties(${name} PROPERTIES LABELS "${TEST_LABELS}")
endfunction()

add_subdirectory(support)
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt unit/*/CMakeLists.txt)
list(FILTER suites EXCLUDE REGEX "/support/CMakeLists.txt$")
if(WIN32) # The others need POSIX, or a program that runs where it is built.
    list(FILTER suites INCLUDE REGEX
         "/tests/(unit/[^/]+|render|mesh|same_bits|viewer|windows)/CMakeLists.txt$")
endif()
foreach(suite ${suites})
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
