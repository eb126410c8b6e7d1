# The ending of the files in base/ that call the operating system.
if(WIN32)
    set(system windows)
else()
    set(system posix)
endif()

file(GLOB headers CONFIGURE_DEPENDS include/terrain/*.h)
list(FILTER headers EXCLUDE REGEX "/(import|http|vulkan)\\.h$")
terrain_library(terrain terrain ${headers})
terrain_use(terrain PRIVATE zstd turbojpeg stb cglm)

# Every C file of these folders is part of the runtime. The others choose their own.
foreach(folder settings tiles bake stream edit material query scatter world lod draw generate)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
    target_sources(terrain PRIVATE ${sources})
endforeach()
foreach(folder base draw gl)
    add_subdirectory(${folder})
endforeach()
if(TERRAIN_SANITIZE) # As for every generated loader.
    set_source_files_properties(gl/glad.c PROPERTIES COMPILE_OPTIONS -O0)
endif()

# The components: optional libraries, each with a folder, a header and an option of its name.
foreach(component import http vulkan)
    string(TOUPPER TERRAIN_${component} option)
    if(${option} AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${component}/CMakeLists.txt)
        add_subdirectory(${component})
    endif()
endforeach()
