target_sources(terrain PRIVATE async_read.c drafts.c error.c reader.c file_kind.c file_system.c host.c jobs.c
                               output.c large_pages.c version.c
                               os_file_${system}.c os_folder_${system}.c
                               path_${system}.c thread_${system}.c)
target_sources(terrain PRIVATE os_text_${system}.c)
if(WIN32)
    target_sources(terrain PRIVATE common_windows.c)
endif()
