#include "base/os_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

#include "base/path.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

trn_os_file trn_os_open(const char *path, uint64_t *length)
{
    /* Without O_NONBLOCK, a pipe that nobody writes to would hang the caller. */
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return TRN_NO_FILE;
    struct stat status = {0};
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) {
        close(file);
        errno = S_ISDIR(status.st_mode) ? EISDIR : ESPIPE;
        return TRN_NO_FILE;
    }
    *length = (uint64_t)status.st_size;
    return file;
}

trn_os_file trn_os_create(const char *path)
{
    return open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

trn_os_file trn_os_open_to_write(const char *path)
{
    return open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
}

void trn_os_close(trn_os_file file)
{
    close((int)file);
}

/* macOS refuses to move 2 GiB or more in one call. */
static size_t portion(size_t count)
{
    const size_t most = (size_t)1 << 30;
    return count < most ? count : most;
}

/* Adds the result of a read or write to `done`; false if there is no point in going on. */
static bool advance(ssize_t moved, size_t *done)
{
    if (moved > 0)
        *done += (size_t)moved;
    else if (moved == 0)
        errno = EIO;
    return moved > 0 || errno == EINTR;
}

bool trn_os_read(trn_os_file file, uint64_t offset, uint8_t *bytes, size_t count)
{
    for (size_t done = 0; done < count;)
        if (!advance(pread((int)file, bytes + done, portion(count - done), (off_t)(offset + done)),
                     &done))
            return false;
    return true;
}

bool trn_os_write(trn_os_file file, uint64_t offset, const uint8_t *bytes, size_t count)
{
    for (size_t done = 0; done < count;) {
        const size_t wanted = portion(count - done);
        ssize_t moved = pwrite((int)file, bytes + done, wanted, (off_t)(offset + done));
        if (moved < 0 && errno == ESPIPE)
            moved = write((int)file, bytes + done, wanted);
        if (!advance(moved, &done))
            return false;
    }
    return true;
}

uint64_t trn_os_modified(trn_os_file file)
{
    struct stat status;
    if (fstat((int)file, &status) != 0)
        return 0;
    return (uint64_t)status.st_mtim.tv_sec << 30 | (uint64_t)status.st_mtim.tv_nsec;
}

bool trn_os_flush(trn_os_file file)
{
#ifdef F_FULLFSYNC
    /* On macOS, fsync stops at the drive's cache. Not every file system can do better. */
    if (fcntl((int)file, F_FULLFSYNC) == 0)
        return true;
#endif
    return fsync((int)file) == 0;
}

bool trn_os_rename(const char *from, const char *to)
{
    if (rename(from, to) != 0)
        return false;
    /* Until its folder is flushed, a power cut could bring the old file back. */
    char name[TERRAIN_PATH_BYTES + 1];
    (void)snprintf(name, sizeof name, "%.*s.", (int)(trn_path_name(to) - to), to);
    const int folder = open(name, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        (void)fsync(folder);
        close(folder);
    }
    return true;
}

bool trn_os_remove(const char *path)
{
    return unlink(path) == 0;
}

bool trn_os_may_write(const char *path)
{
    return access(path, W_OK) == 0;
}

void trn_os_copy_permissions(const char *from, const char *to)
{
    struct stat status;
    if (stat(from, &status) != 0)
        return;
    mode_t mode = status.st_mode & 0777;
    /* What the old group might do is not handed to another group. */
    if (chown(to, status.st_uid, status.st_gid) != 0 && chown(to, (uid_t)-1, status.st_gid) != 0)
        mode &= 0707 | (mode & 07) << 3;
    (void)chmod(to, mode);
#ifdef __linux__
    /* Without its access list, the mode's group bits would mean more than they did. */
    static const char name[] = "system.posix_acl_access";
    char list[4096];
    const ssize_t length = getxattr(from, name, list, sizeof list);
    if (length > 0)
        (void)setxattr(to, name, list, (size_t)length, 0);
#endif
}

uint32_t trn_os_process_id(void)
{
    return (uint32_t)getpid();
}
