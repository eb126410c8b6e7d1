# find_package(terrain) gives terrain::terrain, which is static, and terrain::terrain_shared.
# The component `import` adds terrain::import and terrain::import_shared.
cmake_policy(PUSH)
cmake_policy(VERSION 3.16...3.21)
include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)

terrain_find_runtime_libraries(QUIET)
if(Threads_FOUND AND TARGET terrain::zstd AND TERRAIN_JPEG_FOUND)
    include(${CMAKE_CURRENT_LIST_DIR}/terrain-targets.cmake)
else()
    set(terrain_FOUND FALSE)
    set(terrain_NOT_FOUND_MESSAGE
        "terrain needs threads, and pkg-config with a static libzstd 1.4 and libturbojpeg 2.1.")
endif()

if(TARGET terrain::terrain AND "import" IN_LIST terrain_FIND_COMPONENTS
   AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/terrain_import-targets.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/terrain_import-dependencies.cmake)
    if(NOT TERRAIN_IMPORT_MISSING)
        include(${CMAKE_CURRENT_LIST_DIR}/terrain_import-targets.cmake)
        set(terrain_import_FOUND TRUE)
    endif()
endif()

foreach(terrain_component ${terrain_FIND_COMPONENTS})
    if(TARGET terrain::terrain AND terrain_FIND_REQUIRED_${terrain_component}
       AND NOT terrain_${terrain_component}_FOUND)
        set(terrain_FOUND FALSE)
        string(CONCAT terrain_NOT_FOUND_MESSAGE "The component ${terrain_component} is missing. "
               "The only one is import: it needs a terrain built with TERRAIN_IMPORT, and the "
               "importer's libraries. ${TERRAIN_IMPORT_MISSING}")
    endif()
endforeach()
cmake_policy(POP)
