# The one way to ask for somebody else's library: the host's target, else the system's copy, else a
# pinned download.
include(${CMAKE_CURRENT_LIST_DIR}/Search.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Pins.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Recipes.cmake)

# Whether NAME has a pin, and the user asks for that whatever else there is.
function(terrain_must_fetch result name)
    get_property(pin GLOBAL PROPERTY terrain_pin_${name})
    set(${result} FALSE PARENT_SCOPE)
    if(pin AND (name IN_LIST TERRAIN_FETCH OR TERRAIN_FETCH STREQUAL "ALL"))
        set(${result} TRUE PARENT_SCOPE)
    endif()
endfunction()

# terrain_available(RESULT names...) says whether all are at hand, for a part that can be left out.
function(terrain_available result)
    set(${result} TRUE PARENT_SCOPE)
    foreach(name ${ARGN})
        terrain_must_fetch(fetched ${name})
        if(NOT fetched)
            terrain_search(${name})
            if(NOT TARGET terrain_dependency::${name})
                set(${result} FALSE PARENT_SCOPE)
            endif()
        endif()
    endforeach()
endfunction()

# Makes terrain_dependency::NAME, or stops with what to install.
function(terrain_require name)
    if(name STREQUAL "sdl2main") # It must be of the same SDL, which may have to be fetched.
        terrain_require(sdl2)
    endif()
    terrain_available(ignored ${name})
    if(TARGET terrain_dependency::${name})
        return()
    elseif(NOT COMMAND terrain_build_${name})
        terrain_describe(${name})
        message(FATAL_ERROR "terrain needs ${known_WANTED}.")
    endif()
    terrain_fetch(source ${name})
    cmake_language(CALL terrain_build_${name} ${source})
endfunction()

# terrain_use(TARGET PRIVATE|PUBLIC names...) gives TARGET those of KnownLibraries.cmake. For one of
# our libraries it serves the shared form too, and tells the installed package what to look for.
function(terrain_use target scope)
    foreach(name ${ARGN})
        terrain_require(${name})
        terrain_describe(${name})
        set(dependency terrain_dependency::${name})
        if(known_HEADER AND NOT known_LIBRARY)
            set(dependency $<BUILD_INTERFACE:${dependency}>)
        else()
            set_property(TARGET ${target} APPEND PROPERTY TERRAIN_LINKS ${name})
        endif()
        foreach(form ${target} ${target}_shared)
            if(TARGET ${form})
                target_link_libraries(${form} ${scope} ${dependency})
            endif()
        endforeach()
    endforeach()
endfunction()
