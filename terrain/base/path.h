/* Paths as the operating system spells them. */
#ifndef TRN_BASE_PATH_H
#define TRN_BASE_PATH_H

#include <stdbool.h>
#include <stddef.h>

bool trn_path_is_absolute(const char *path, size_t length);
/* Where the last part starts. What comes before it is the folder, with its separator. */
const char *trn_path_name(const char *path);
/* Spells the path with the separator that every system takes. */
void trn_path_use_slashes(char *path);

/* A failure leaves the reason in errno. */
bool trn_os_current_folder(char *path, size_t capacity);

#endif
