option(TERRAIN_GDAL "Use GDAL in the importer. Without it, only plain files open" ON)

terrain_library(terrain_import import ${PROJECT_SOURCE_DIR}/terrain/include/terrain/import.h)
terrain_use(terrain_import PRIVATE tiff tinyexr deflate zlib stb)
# One of these two folders answers gis.h.
set(gis without_gdal)
if(TERRAIN_GDAL)
    set(gis gdal)
    terrain_use(terrain_import PRIVATE gdal)
endif()
file(GLOB sources CONFIGURE_DEPENDS *.c formats/*.c ${gis}/*.c)
target_sources(terrain_import PRIVATE ${sources})
