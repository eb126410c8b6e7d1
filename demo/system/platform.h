/* What the programs need from the operating system, beyond terrain/file.h and the C library. */
#ifndef DEMO_SYSTEM_PLATFORM_H
#define DEMO_SYSTEM_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Call it early in main. The standard streams then carry the same bytes on every system, and a
 * terminal shows them as UTF-8. Standard error may be buffered, so flush it. */
void platform_start(void);
/* Windows makes a console for a program that is started by a double click. This closes such a one,
 * and returns true: nobody will then see what is printed. */
bool platform_close_own_console(void);

bool platform_errors_go_to_terminal(void);
/* Unlike fread, gives what has come so far. Returns 0 at the end, or -1 with the reason in errno.
 */
ptrdiff_t platform_read_some(FILE *file, char *bytes, size_t capacity);
/* Monotonic. */
double platform_seconds(void);
void platform_sleep(double seconds);

/* The user's folder for terrain's caches, with `ending` after it. It may not exist yet. */
bool platform_cache_folder(const char *ending, char *path, size_t capacity);

/* Where the last part starts. What comes before it is the folder, with its separator. */
const char *platform_path_name(const char *path);
bool platform_path_is_absolute(const char *path);
/* `extension` has its dot. Capitals make no difference. */
bool platform_path_has_extension(const char *path, const char *extension);

#endif
