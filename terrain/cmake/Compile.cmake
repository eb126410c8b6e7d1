# The language level and warnings of every target in the project. These come after a host's flags,
# and undo those that would change what the code means.
function(terrain_compile_options target)
    # No unity build: files choose their private names, and configure stb, each for itself.
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON
                                               C_EXTENSIONS OFF UNITY_BUILD OFF)
    if(NOT WIN32)
        target_compile_definitions(${target} PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
    else()
        target_compile_definitions(${target} PRIVATE _USE_MATH_DEFINES)
    endif()
    if(NOT MSVC)
        # No fast maths: NaN marks a void, and infinity an unlimited distance.
        # No fused multiply-adds: a sample must get the same bits from every loop that makes it.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -fno-fast-math
                               -fno-math-errno -fno-trapping-math -ffp-contract=off
                               $<$<BOOL:${TERRAIN_WERROR}>:-Werror>)
    else()
        target_compile_options(${target} PRIVATE /utf-8 /experimental:c11atomics /fp:precise)
        # The first keeps NAN a constant, as C says it is.
        target_compile_definitions(${target} PRIVATE _UCRT_NOISY_NAN _CRT_SECURE_NO_WARNINGS)
    endif()
    if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 10
       AND (NOT PROJECT_IS_TOP_LEVEL OR CMAKE_C_FLAGS MATCHES -Ofast))
        # The rest of -Ofast, which is unsafe with threads.
        target_compile_options(${target} PRIVATE -fno-allow-store-data-races)
    endif()
    if(MINGW)
        # Its isnan and isfinite convert a double to float, in a branch that is never taken.
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
endfunction()

# Sanitizers and fuzzing apply to everything that the project compiles.
if(TERRAIN_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
    if(NOT TERRAIN_SANITIZE)
        set(TERRAIN_SANITIZE address,undefined)
    endif()
endif()
if(TERRAIN_SANITIZE)
    add_compile_options(-fsanitize=${TERRAIN_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer -g1)
    add_link_options(-fsanitize=${TERRAIN_SANITIZE})
endif()
