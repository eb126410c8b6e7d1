terrain_library(terrain_http http ${PROJECT_SOURCE_DIR}/terrain/include/terrain/http.h)
terrain_use(terrain_http PRIVATE curl)
target_sources(terrain_http PRIVATE cached_ranges.c disk_cache.c fetch_loop.c http_client.c
                                    http_support.c http_system_${system}.c range_fetch.c
                                    range_request.c remote_file.c reply.c server_headers.c http_url.c)
if(WIN32)
    target_link_libraries(terrain_http PRIVATE crypt32)
    target_link_libraries(terrain_http_shared PRIVATE crypt32)
endif()
