# Each C file here is a libFuzzer target, whose seeds are in seeds/NAME. With TERRAIN_FUZZ it is
# built to fuzz; without, to run over the files that it is given. Both run their seeds as a test.
file(GLOB targets CONFIGURE_DEPENDS *.c)
if(NOT TARGET terrain::import)
    list(FILTER targets EXCLUDE REGEX "/(raw|tiff)\\.c$")
endif()
if(TERRAIN_FUZZ)
    # Tracing the comparisons in loops over samples would take half of the time, and teach nothing.
    set(loops settings/print.c settings/table.c settings/text.c tiles/blocks.c
              tiles/callback_fill.c tiles/residuals.c stream/tile_cache.c edit/edit_propagation.c)
    list(TRANSFORM loops PREPEND ${PROJECT_SOURCE_DIR}/terrain/)
    set_property(SOURCE ${loops} ${targets} DIRECTORY . ${PROJECT_SOURCE_DIR}/terrain
                 APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)
    # No fuzzer draws, so these need only compile.
    set(folder ${PROJECT_SOURCE_DIR}/terrain)
    file(GLOB_RECURSE unused ${folder}/lod/*.c ${folder}/draw/*.c ${folder}/gl/*.c)
    set_property(SOURCE ${unused} DIRECTORY ${folder} APPEND PROPERTY COMPILE_OPTIONS
                 -O0 -fno-sanitize=all -fno-sanitize=fuzzer-no-link)
endif()
add_custom_target(fuzzers)
foreach(source ${targets})
    cmake_path(GET source STEM name)
    add_executable(fuzz-${name} ${source})
    add_dependencies(fuzzers fuzz-${name})
    terrain_compile_options(fuzz-${name})
    target_include_directories(fuzz-${name} PRIVATE ${PROJECT_SOURCE_DIR}/terrain)
    target_link_libraries(fuzz-${name} PRIVATE terrain_test_support
                          $<TARGET_NAME_IF_EXISTS:terrain_import_without_gdal>)
    if(TERRAIN_FUZZ)
        target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    else()
        target_sources(fuzz-${name} PRIVATE replay/main.c)
    endif()
    file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
    add_test(NAME fuzz-${name} COMMAND fuzz-${name} ${seeds})
endforeach()
