# What `cmake --install` and `cpack` deliver. Nothing in it names the prefix, so it can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/terrain)
set(made ${PROJECT_BINARY_DIR}/package)

# terrain_install_library(TARGET DESCRIPTION text [BASE name] REQUIRES modules LIBS flags) installs
# both forms. They get a pkg-config file each, since a linker that finds both takes the shared one.
function(terrain_install_library target)
    cmake_parse_arguments(PARSE_ARGV 1 PC "" "DESCRIPTION;BASE;REQUIRES;LIBS" "")
    install(TARGETS ${target} ${target}_shared EXPORT ${target}-targets
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${target}-targets NAMESPACE terrain:: DESTINATION ${package_folder})

    file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    string(REPLACE _ - name ${target})
    if(PC_BASE)
        set(shared_base "${PC_BASE} = ${PROJECT_VERSION}")
        set(static_base "${PC_BASE}-static = ${PROJECT_VERSION} ")
    endif()
    set(link_name ${target})
    if(WIN32)
        set(link_name ${target}_shared)
    endif()
    set(archive ${CMAKE_STATIC_LIBRARY_PREFIX}${target}${CMAKE_STATIC_LIBRARY_SUFFIX})
    string(CONCAT head "libdir=\${pcfiledir}/..\nincludedir=\${libdir}/${to_headers}\n\n"
           "Name: ${name}\nDescription: ${PC_DESCRIPTION}\nVersion: ${PROJECT_VERSION}\n"
           "Cflags: -I\${includedir}\n")
    file(WRITE ${made}/${name}.pc "${head}Libs: -L\${libdir} -l${link_name}\n"
         "Libs.private: ${PC_LIBS}\nRequires: ${shared_base}\nRequires.private: ${PC_REQUIRES}\n")
    file(WRITE ${made}/${name}-static.pc "${head}Libs: \${libdir}/${archive} ${PC_LIBS}\n"
         "Requires: ${static_base}${PC_REQUIRES}\n")
    install(FILES ${made}/${name}.pc ${made}/${name}-static.pc
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

set(static_zstd ${TERRAIN_ZSTD_ARCHIVE})
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(static_zstd "-l:libzstd.a -Wl,--exclude-libs=libzstd.a")
endif()
terrain_install_library(terrain DESCRIPTION ${PROJECT_DESCRIPTION} REQUIRES "libzstd libturbojpeg"
                        LIBS "${static_zstd} -pthread -lm")
install(DIRECTORY terrain/include/ TYPE INCLUDE PATTERN import.h EXCLUDE)
if(TERRAIN_IMPORT)
    set(import_modules "libtiff-4 libdeflate zlib")
    if(TERRAIN_GDAL)
        string(APPEND import_modules " gdal")
    endif()
    file(WRITE ${made}/terrain_import-dependencies.cmake
         "include(\${CMAKE_CURRENT_LIST_DIR}/ImportDependencies.cmake)\n"
         "terrain_find_import_libraries(${TERRAIN_GDAL})\n")
    install(FILES terrain/cmake/ImportDependencies.cmake ${made}/terrain_import-dependencies.cmake
            DESTINATION ${package_folder})
    terrain_install_library(terrain_import DESCRIPTION "GeoTIFF and other height maps for terrain"
                            BASE terrain REQUIRES ${import_modules} LIBS -ltinyexr)
    install(FILES terrain/include/terrain/import.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/terrain)
endif()

write_basic_package_version_file(${made}/terrain-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES terrain/cmake/terrain-config.cmake terrain/cmake/Dependencies.cmake
              ${made}/terrain-config-version.cmake DESTINATION ${package_folder})

if(TERRAIN_DEMO)
    install(TARGETS terrain-demo terrain-tool)
    install(FILES data/terrain.ini data/jacksboro.tif data/README.md
            DESTINATION ${CMAKE_INSTALL_DATADIR}/terrain)
endif()
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/terrain)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/terrain)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    endif()
    set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    include(CPack)
endif()
