# On Windows, a program that links terrain_manifest has UTF-8 in its arguments, in its environment,
# and in the paths that it gives to the C library. terrain's libraries do not depend on that.
include_guard(GLOBAL)
add_library(terrain_manifest INTERFACE)
if(WIN32)
    set(manifest ${CMAKE_CURRENT_LIST_DIR}/program.$<IF:$<BOOL:${MSVC}>,manifest,rc>)
    target_sources(terrain_manifest INTERFACE
                   $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${manifest}>)
endif()
