# Run during the build. FOLDER holds KEY.spv for each of terrain's modules, KEY.glsl for each text
# that goes before a host's shading, and their names in modules.txt. A key is a hash of the GLSL.
# modules.zst is all the modules in that order, compressed: they are so alike that a fifth is left.
#   STEP=library  brings FOLDER up to date with the GLSL in SOURCES
#   STEP=embed    writes modules.zst and its index into the C file OUTPUT
#   STEP=shading  compiles the host's SOURCE, and writes that into the C file OUTPUT
cmake_minimum_required(VERSION 3.19)

# Errors cite `blamed` in place of `source`.
function(compile source module blamed)
    execute_process(COMMAND "${GLSLANG}" --quiet --target-env vulkan1.1 -g0 -o "${module}.part"
                            "${source}"
                    RESULT_VARIABLE failed OUTPUT_VARIABLE report ERROR_VARIABLE report)
    if(failed)
        string(REPLACE "ERROR: ${source}:" "${blamed}:" report "${report}")
        string(REPLACE "${source}\n" "" report "${report}")
        message(NOTICE "${report}")
        message(FATAL_ERROR "${blamed} does not compile (${failed}).")
    endif()
    file(RENAME "${module}.part" "${module}")
endfunction()

function(as_c_bytes variable hex)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
    set(${variable} "{${bytes}0}" PARENT_SCOPE)
endfunction()

# Defines a terrain_spirv, named as OUTPUT is, of the `modules` in `folder`.
function(embed_shading folder modules name glsl_hex)
    get_filename_component(symbol "${OUTPUT}" NAME_WE)
    string(HEX "${name}" name_hex)
    as_c_bytes(name "${name_hex}")
    as_c_bytes(glsl "${glsl_hex}")
    set(draft "${OUTPUT}.part")
    file(WRITE "${draft}" "#include <terrain/device.h>\n"
         "static const char given_name[] = ${name};\nstatic const char given_glsl[] = ${glsl};\n")
    set(rows "")
    foreach(module IN LISTS modules)
        get_filename_component(key ${module} NAME_WE)
        file(READ "${folder}/${module}" words HEX)
        string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words "${words}")
        file(APPEND "${draft}" "static const uint32_t words_${key}[] = {\n${words}};\n")
        string(APPEND rows "{0x${key}u, words_${key}, sizeof words_${key} / 4},\n")
    endforeach()
    list(LENGTH modules count)
    file(APPEND "${draft}" "static const terrain_spirv_module all_modules[] = {\n${rows}};\n"
         "#ifdef __cplusplus\nextern \"C\"\n#endif\n"
         "const struct terrain_spirv ${symbol} = {given_name, given_glsl, all_modules, ${count}};\n")
    file(RENAME "${draft}" "${OUTPUT}")
endfunction()

if(STEP STREQUAL "library")
    file(MAKE_DIRECTORY "${FOLDER}")
    file(GLOB sources RELATIVE "${SOURCES}" "${SOURCES}/*")
    file(GLOB outdated RELATIVE "${FOLDER}" "${FOLDER}/*.spv" "${FOLDER}/*.glsl")
    set(listing "")
    foreach(source IN LISTS sources)
        string(REGEX REPLACE "\\.(vert|tesc|tese|frag)$" ".spv" made ${source})
        if(made STREQUAL source)
            configure_file("${SOURCES}/${source}" "${FOLDER}/${made}" COPYONLY)
        elseif(NOT made IN_LIST outdated)
            compile("${SOURCES}/${source}" "${FOLDER}/${made}" "${SOURCES}/${source}")
        endif()
        list(REMOVE_ITEM outdated ${made})
        string(APPEND listing "${made}\n")
    endforeach()
    foreach(file IN LISTS outdated)
        file(REMOVE "${FOLDER}/${file}")
    endforeach()
    file(GLOB modules "${FOLDER}/*.spv")
    execute_process(COMMAND "${CMAKE_COMMAND}" -E cat ${modules} OUTPUT_FILE "${SOURCES}/modules"
                    COMMAND_ERROR_IS_FATAL ANY)
    file(ARCHIVE_CREATE OUTPUT "${FOLDER}/modules.zst" PATHS "${SOURCES}/modules" FORMAT raw
         COMPRESSION Zstd COMPRESSION_LEVEL 9)
    file(CONFIGURE OUTPUT "${FOLDER}/modules.txt" CONTENT "${listing}")
elseif(STEP STREQUAL "embed")
    file(STRINGS "${FOLDER}/modules.txt" modules REGEX "\\.spv$")
    set(rows "")
    foreach(module IN LISTS modules)
        get_filename_component(key ${module} NAME_WE)
        file(SIZE "${FOLDER}/${module}" bytes)
        string(APPEND rows "{0x${key}u, NULL, ${bytes} / 4},\n")
    endforeach()
    file(READ "${FOLDER}/modules.zst" hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1,\n" bytes "${hex}")
    file(WRITE "${OUTPUT}" "#include \"vulkan/vk_modules.h\"\n"
         "static const unsigned char bytes[] = {\n${bytes}};\n"
         "static const terrain_spirv_module rows[] = {\n${rows}};\n"
         "const trn_vk_packed_spirv trn_vk_built_in_spirv = "
         "{bytes, sizeof bytes, rows, sizeof rows / sizeof *rows};\n")
else()
    # Windows editors start a file with a byte order mark, which compilers refuse.
    file(READ "${SOURCE}" mark LIMIT 3 HEX)
    set(start 0)
    if(mark STREQUAL "efbbbf")
        set(start 3)
    elseif(mark MATCHES "^(fffe|feff)")
        message(FATAL_ERROR "${SOURCE} is saved as UTF-16. Save it as UTF-8.")
    endif()
    file(READ "${SOURCE}" text OFFSET ${start})
    file(READ "${SOURCE}" text_hex OFFSET ${start} HEX)
    file(STRINGS "${FOLDER}/modules.txt" openings REGEX "\\.glsl$")
    set(scratch "${OUTPUT}.modules")
    set(modules "")
    foreach(opening IN LISTS openings)
        get_filename_component(key ${opening} NAME_WE)
        file(READ "${FOLDER}/${opening}" ours)
        file(WRITE "${scratch}/${key}.frag" "${ours}#line 1\n${text}\n")
        compile("${scratch}/${key}.frag" "${scratch}/${key}.spv" "${SOURCE}")
        list(APPEND modules ${key}.spv)
    endforeach()
    get_filename_component(name "${SOURCE}" NAME)
    embed_shading("${scratch}" "${modules}" "${name}" "${text_hex}")
    file(REMOVE_RECURSE "${scratch}")
endif()
