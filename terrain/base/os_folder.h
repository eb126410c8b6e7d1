/* The operating system's folders, and files mapped into memory.
 * Paths are UTF-8. A call that fails leaves the reason in errno. */
#ifndef TRN_BASE_OS_FOLDER_H
#define TRN_BASE_OS_FOLDER_H

#include "base/os_file.h"

bool trn_os_stat(const char *path, terrain_file_status *status);
/* Of a file that exists. */
bool trn_os_absolute(const char *path, char absolute[TERRAIN_PATH_BYTES]);
/* Where a write to `path` lands. The file need not exist. */
bool trn_os_follow_links(const char *path, char target[TERRAIN_PATH_BYTES]);

/* Gives `visit` each name in the folder, in any order, until it returns false. */
bool trn_os_list(const char *folder, bool (*visit)(void *user, const char *name), void *user);
/* One level, for this user alone. A folder that exists already is a success. */
bool trn_os_make_folder(const char *path);
bool trn_os_temporary_folder(char path[TERRAIN_PATH_BYTES]);

/* A whole file, read-only; NULL on failure. */
uint8_t *trn_os_map(trn_os_file file, size_t length);
/* Gives back the memory that reading the mapping has taken. The contents stay readable. */
void trn_os_trim(uint8_t *mapping, size_t length);
void trn_os_unmap(uint8_t *mapping, size_t length);

#endif
