# What the libraries link. The build and the installed package both find it here, under names that
# a host's own searches cannot meet. The arguments are REQUIRED or QUIET.

macro(terrain_find_runtime_libraries)
    find_package(Threads ${ARGN})
    find_package(PkgConfig ${ARGN})
    if(PKG_CONFIG_FOUND)
        pkg_check_modules(TERRAIN_RUNTIME ${ARGN} IMPORTED_TARGET libzstd>=1.4)
    endif()
endmacro()

macro(terrain_find_import_libraries)
    pkg_check_modules(TERRAIN_FORMATS ${ARGN} IMPORTED_TARGET libtiff-4>=4.5 proj>=8)
    # libgeotiff has no CMake or pkg-config file.
    find_library(TERRAIN_GEOTIFF_LIBRARY NAMES geotiff geotiff_i)
    if(TERRAIN_GEOTIFF_LIBRARY AND NOT TARGET terrain::geotiff)
        add_library(terrain::geotiff UNKNOWN IMPORTED)
        set_target_properties(terrain::geotiff PROPERTIES
                              IMPORTED_LOCATION ${TERRAIN_GEOTIFF_LIBRARY})
    endif()
endmacro()
