# These read ELF files, and link the libraries into programs that have no sanitizer.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR TERRAIN_SANITIZE OR NOT TERRAIN_INSTALL
   OR NOT TERRAIN_DEMO)
    return()
endif()
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

# The host's own loader is of the kind whose names are nearest to those of terrain's.
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
terrain_glad(${glad} --merge --api gl:core=3.3,gles2=3.0 --extensions= c --mx)
add_library(terrain_host_loader STATIC ${glad}/src/gl.c)
target_include_directories(terrain_host_loader SYSTEM PUBLIC ${glad}/include)

# The tests build the host from outside; this is for warnings and clang-tidy.
add_library(terrain_host_checked OBJECT host/glad1.c host/main.c)
terrain_compile_options(terrain_host_checked)
target_compile_definitions(terrain_host_checked PRIVATE HOST_IMPORTS)
terrain_use(terrain_host_checked PRIVATE stb)
get_target_property(stb terrain_dependency::stb INTERFACE_INCLUDE_DIRECTORIES)
target_link_libraries(terrain_host_checked PRIVATE terrain::terrain terrain_host_loader)

get_property(libraries GLOBAL PROPERTY terrain_libraries)
list(JOIN libraries , names)
set(environment
    TERRAIN_BUILD=${PROJECT_BINARY_DIR} TERRAIN_VERSION=${PROJECT_VERSION} TERRAIN_LIBRARIES=${names}
    HOST_LOADER=$<TARGET_FILE:terrain_host_loader> HOST_LOADER_INCLUDE=${glad}/include
    HOST_STB_INCLUDE=${stb} CMAKE=${CMAKE_COMMAND} CPACK=${CMAKE_CPACK_COMMAND}
    CMAKE_GENERATOR=${CMAKE_GENERATOR} CC=${CMAKE_C_COMPILER})
foreach(library ${libraries})
    list(APPEND environment STATIC_${library}=$<TARGET_FILE:${library}>
                            SHARED_${library}=$<TARGET_FILE:${library}_shared>)
endforeach()

set(names embedded installed interface)
if(TARGET source-archive)
    list(APPEND names archive)
endif()
set(python Python3::Interpreter -B)
foreach(name ${names})
    terrain_add_test(package-${name} ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
endforeach()
# It needs sources from outside, so only .ci/checks/fetch asks for it.
add_test(NAME package-fetched CONFIGURATIONS fetch
         COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_fetched.py)
foreach(name ${names} fetched)
    set_property(TEST package-${name} APPEND PROPERTY ENVIRONMENT ${environment})
    # Early, since they are long.
    set_property(TEST package-${name} PROPERTY COST 100)
endforeach()
