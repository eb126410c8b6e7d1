# What the libraries link. The build and the installed package both find it here, under names that
# a host's own searches cannot meet. The arguments are REQUIRED or QUIET.

macro(terrain_find_runtime_libraries)
    find_package(Threads ${ARGN})
    find_package(PkgConfig ${ARGN})
    if(PKG_CONFIG_FOUND)
        pkg_check_modules(TERRAIN_RUNTIME ${ARGN} libzstd>=1.4)
        pkg_check_modules(TERRAIN_JPEG ${ARGN} IMPORTED_TARGET libturbojpeg>=2.1)
    endif()
    # zstd can work in the host's memory only through calls that it allows with static linking alone.
    find_library(TERRAIN_ZSTD_ARCHIVE NAMES libzstd.a zstd_static libzstd_static
                 HINTS ${TERRAIN_RUNTIME_LIBRARY_DIRS} ${TERRAIN_RUNTIME_LIBDIR})
    if("${ARGN}" STREQUAL "REQUIRED" AND NOT TERRAIN_ZSTD_ARCHIVE)
        message(FATAL_ERROR "terrain needs zstd's static library, libzstd.a. Install it, or name it "
                            "with -DTERRAIN_ZSTD_ARCHIVE.")
    endif()
    if(TERRAIN_RUNTIME_FOUND AND TERRAIN_ZSTD_ARCHIVE AND NOT TARGET terrain::zstd)
        add_library(terrain::zstd STATIC IMPORTED)
        # Hidden, so that it links into shared libraries, and so that a shared zstd which something
        # else loads is never mixed with it.
        set_target_properties(terrain::zstd PROPERTIES
            IMPORTED_LOCATION ${TERRAIN_ZSTD_ARCHIVE}
            INTERFACE_INCLUDE_DIRECTORIES "${TERRAIN_RUNTIME_INCLUDE_DIRS}"
            INTERFACE_LINK_OPTIONS "$<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs=libzstd.a>")
    endif()
endmacro()
