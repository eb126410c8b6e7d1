# Run by the target source-archive: packs the files that git tracks in SOURCE, and those that were
# generated in BUILD, as BUILD/NAME-source.tar.gz.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/Fingerprint.cmake)
set(staging ${BUILD}/source-archive-staging)
set(top ${staging}/${NAME})
file(REMOVE_RECURSE ${staging})

function(copy_files from to files)
    foreach(file ${files})
        cmake_path(GET file PARENT_PATH folder)
        file(COPY ${from}/${file} DESTINATION ${to}/${folder})
    endforeach()
endfunction()

execute_process(COMMAND git -c core.quotePath=false ls-files WORKING_DIRECTORY ${SOURCE}
                OUTPUT_VARIABLE tracked COMMAND_ERROR_IS_FATAL ANY ENCODING UTF-8)
string(REPLACE "\n" ";" tracked "${tracked}")
copy_files(${SOURCE} ${top} "${tracked}")

function(archive label folder files words inputs)
    terrain_fingerprint(shipped ${label} "${words}" "${inputs}")
    if(NOT files)
        file(GLOB files RELATIVE ${folder} ${folder}/*)
    endif()
    copy_files(${folder} ${top}/${shipped} "${files}")
endfunction()
include(${BUILD}/archived.cmake)

execute_process(COMMAND ${CMAKE_COMMAND} -E tar czf ${BUILD}/${NAME}-source.tar.gz ${NAME}
                WORKING_DIRECTORY ${staging} COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE ${staging})
message(STATUS "Wrote ${BUILD}/${NAME}-source.tar.gz")
