if(NOT TARGET terrain::import)
    return()
endif()
find_package(Threads REQUIRED)

# The importer as TERRAIN_GDAL=OFF builds it, so that one build tests both.
file(GLOB without_gdal CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/terrain/import/without_gdal/*.c)
add_library(terrain_import_without_gdal STATIC ${without_gdal}
            "$<FILTER:$<TARGET_OBJECTS:terrain_import>,EXCLUDE,gdal/[^/]+$>")
add_dependencies(terrain_import_without_gdal terrain_import)
terrain_compile_options(terrain_import_without_gdal)
target_include_directories(terrain_import_without_gdal PUBLIC ${PROJECT_SOURCE_DIR}/terrain)
target_link_libraries(terrain_import_without_gdal PUBLIC terrain::terrain)
terrain_use(terrain_import_without_gdal PUBLIC tiff tinyexr deflate zlib)

add_library(terrain_import_fixture OBJECT import_fixture.c source_writers.c)
terrain_compile_options(terrain_import_fixture)
target_compile_definitions(terrain_import_fixture PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(terrain_import_fixture PUBLIC terrain_test_support)
terrain_use(terrain_import_fixture PUBLIC tiff tinyexr deflate zlib)

function(import_test name library)
    string(REPLACE _ - test ${name})
    string(REGEX REPLACE "^import-" "" test ${test})
    terrain_test(import-${test} SOURCES ${name}_test.c
                 LIBRARIES terrain_import_fixture ${library} ${ARGN})
endfunction()

import_test(without_gdal terrain_import_without_gdal)
if(NOT TERRAIN_GDAL)
    return()
endif()
foreach(name artists_files damaged_sources draped_pictures geotiff_export georeferencing
             ground_check headerless import_cache other_formats sample_types void_samples)
    import_test(${name} terrain::import)
endforeach()
import_test(mosaic terrain::import LABELS threads)
import_test(resampling terrain::import LABELS threads)
import_test(no_network "terrain::import;Threads::Threads")

import_test(outside_data terrain::import)
terrain_use(test-import-outside-data PRIVATE cjson)

# In a host that has a decimal comma, and uses GDAL itself.
import_test(host_process terrain::import)
terrain_use(test-import-host-process PRIVATE gdal)
target_compile_definitions(test-import-host-process
                           PRIVATE LOCALES="${CMAKE_CURRENT_BINARY_DIR}/../settings")
set_tests_properties(import-host-process PROPERTIES FIXTURES_REQUIRED comma-locale)
