add_executable(test-settings-reference reference.c ${PROJECT_SOURCE_DIR}/demo/scene/scene_settings.c)
terrain_compile_options(test-settings-reference)
target_include_directories(test-settings-reference PRIVATE ${PROJECT_SOURCE_DIR}/terrain
                                                           ${PROJECT_SOURCE_DIR}/demo)
target_link_libraries(test-settings-reference PRIVATE terrain::terrain)
add_test(NAME settings-reference COMMAND test-settings-reference check ${PROJECT_SOURCE_DIR})
add_custom_target(settings-reference COMMAND test-settings-reference write ${PROJECT_SOURCE_DIR}
                  COMMENT "Writing data/terrain.ini and docs/settings.md" VERBATIM)

terrain_test(settings-values SOURCES values.c fixture.c LIBRARIES terrain_test_support)
terrain_test(settings-files SOURCES files.c fixture.c LIBRARIES terrain_test_support)
target_compile_definitions(test-settings-files
                           PRIVATE V1_SETTINGS="${PROJECT_SOURCE_DIR}/tests/fixtures/v1.ini")
terrain_test(settings-host SOURCES host_section.c fixture.c LIBRARIES terrain_test_support)
terrain_test(settings-save SOURCES save.c fixture.c LIBRARIES terrain_test_support)

# Few machines have a locale with a decimal comma installed, so the test gets one of its own.
find_program(TERRAIN_LOCALEDEF localedef)
terrain_test(settings-locale SOURCES locale.c fixture.c LIBRARIES terrain_test_support)
if(TERRAIN_LOCALEDEF AND EXISTS /usr/share/i18n/locales/de_DE)
    add_test(NAME comma-locale COMMAND ${TERRAIN_LOCALEDEF} -i de_DE -f ISO-8859-1 ./de_DE)
    set_tests_properties(comma-locale PROPERTIES FIXTURES_SETUP comma-locale)
    set_tests_properties(settings-locale PROPERTIES FIXTURES_REQUIRED comma-locale
                                                    ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
endif()
