# The name of the folder in which a source archive keeps what was generated from WORDS and INPUTS.
# Once either changes the name does too, so nothing stale is ever used.
function(terrain_fingerprint result label words inputs)
    foreach(input ${inputs})
        cmake_path(GET input FILENAME name)
        file(SHA256 ${input} hash)
        list(APPEND words ${name} ${hash})
    endforeach()
    string(SHA256 hash "${words}")
    string(SUBSTRING ${hash} 0 12 hash)
    set(${result} generated/${label}-${hash} PARENT_SCOPE)
endfunction()
