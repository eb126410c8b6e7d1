# What terrain::import links, for the build and for the installed package.
# terrain_find_import_libraries(WITH_GDAL) leaves TERRAIN_IMPORT_MISSING empty, or says there what
# to install.
macro(terrain_find_import_libraries with_gdal)
    set(TERRAIN_IMPORT_MISSING "")
    pkg_check_modules(TERRAIN_FORMATS QUIET IMPORTED_TARGET libtiff-4>=4.5 libdeflate zlib)
    find_library(TERRAIN_TINYEXR_LIBRARY tinyexr)
    if(${with_gdal})
        pkg_check_modules(TERRAIN_GIS QUIET IMPORTED_TARGET gdal>=3.6)
    endif()

    if(NOT TERRAIN_FORMATS_FOUND)
        set(TERRAIN_IMPORT_MISSING
            "libtiff 4.5 or later, libdeflate and zlib (Debian 12: libtiff-dev).")
    elseif(NOT TERRAIN_TINYEXR_LIBRARY)
        set(TERRAIN_IMPORT_MISSING "tinyexr (Debian: libtinyexr-dev).")
    elseif(${with_gdal} AND NOT TERRAIN_GIS_FOUND)
        string(CONCAT TERRAIN_IMPORT_MISSING "GDAL 3.6 or later (Debian: libgdal-dev). With "
               "-DTERRAIN_GDAL=OFF it is built without, and opens only PNG, raw, EXR, .hgt and "
               "GeoTIFFs in degrees or UTM.")
    elseif(NOT TARGET terrain::tinyexr)
        add_library(terrain::tinyexr UNKNOWN IMPORTED GLOBAL)
        set_target_properties(terrain::tinyexr PROPERTIES
                              IMPORTED_LOCATION ${TERRAIN_TINYEXR_LIBRARY})
    endif()
endmacro()
