include(cmake/Dependencies.cmake)
terrain_find_runtime_libraries(REQUIRED)
set(system_libraries Threads::Threads $<$<NOT:$<PLATFORM_ID:Windows>>:m>
                     $<$<PLATFORM_ID:Darwin>:iconv>)

# The ending of the files in base/ that call the operating system.
if(WIN32)
    set(system windows)
else()
    set(system posix)
endif()

file(GLOB headers CONFIGURE_DEPENDS include/terrain/*.h)
list(FILTER headers EXCLUDE REGEX "/(import|vulkan)\\.h$")
terrain_library(terrain terrain ${headers})
foreach(target terrain terrain_shared)
    target_include_directories(${target} BEFORE PUBLIC
                               $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    target_link_libraries(${target} PRIVATE terrain::zstd PkgConfig::TERRAIN_JPEG ${system_libraries})
endforeach()

# Every C file of these folders is part of the runtime. The others choose their own.
foreach(folder settings tiles bake stream edit material query scatter world lod draw generate)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
    target_sources(terrain PRIVATE ${sources})
endforeach()
foreach(folder base draw gl)
    add_subdirectory(${folder})
endforeach()
if(TERRAIN_IMPORT)
    add_subdirectory(import)
endif()
