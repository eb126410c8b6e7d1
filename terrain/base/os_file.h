/* The operating system's files. Paths are UTF-8. A call that fails leaves the reason in errno. */
#ifndef TRN_BASE_OS_FILE_H
#define TRN_BASE_OS_FILE_H

#include <terrain/file.h>

typedef intptr_t trn_os_file;
#define TRN_NO_FILE ((trn_os_file)-1)

/* Opens a regular file for reading. */
trn_os_file trn_os_open(const char *path, uint64_t *length);
/* Makes a file that does not exist yet, for writing and reading. */
trn_os_file trn_os_create(const char *path);
/* Opens a file, pipe or device that exists, and keeps its contents. */
trn_os_file trn_os_open_to_write(const char *path);
void trn_os_close(trn_os_file file);

/* Each moves all the bytes or fails, and is safe from several threads. */
bool trn_os_read(trn_os_file file, uint64_t offset, uint8_t *bytes, size_t count);
bool trn_os_write(trn_os_file file, uint64_t offset, const uint8_t *bytes, size_t count);
/* When the file was last written, in some unit; 0 if that is unknown. */
uint64_t trn_os_modified(trn_os_file file);
/* Returns when the contents are on the disk. */
bool trn_os_flush(trn_os_file file);

/* Atomic; replaces `to`. */
bool trn_os_rename(const char *from, const char *to);
bool trn_os_remove(const char *path);
bool trn_os_may_write(const char *path);
/* As far as the file system and our rights allow. Does nothing if `from` is missing. */
void trn_os_copy_permissions(const char *from, const char *to);
uint32_t trn_os_process_id(void);

#endif
