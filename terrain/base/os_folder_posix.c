#include "base/os_folder.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

enum {
    MOST_LINKS = 40
};

static uint64_t nanoseconds(struct timespec time)
{
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}

bool trn_os_stat(const char *path, terrain_file_status *status)
{
    struct stat found;
    if (stat(path, &found) != 0)
        return false;
    *status = (terrain_file_status){.folder = S_ISDIR(found.st_mode),
                                    .stream = !S_ISDIR(found.st_mode) && !S_ISREG(found.st_mode),
                                    .length = (uint64_t)found.st_size,
                                    .modified = nanoseconds(found.st_mtim),
                                    .changed = nanoseconds(found.st_ctim),
                                    .identity = {(uint64_t)found.st_dev, (uint64_t)found.st_ino}};
    return true;
}

bool trn_os_absolute(const char *path, char absolute[TERRAIN_PATH_BYTES])
{
    _Static_assert(PATH_MAX <= TERRAIN_PATH_BYTES, "realpath may write PATH_MAX bytes");
    return realpath(path, absolute) != NULL;
}

bool trn_os_follow_links(const char *path, char target[TERRAIN_PATH_BYTES])
{
    (void)snprintf(target, TERRAIN_PATH_BYTES, "%s", path);
    for (int followed = 0; followed < MOST_LINKS; followed++) {
        char link[TERRAIN_PATH_BYTES];
        const ssize_t length = readlink(target, link, sizeof link);
        if (length <= 0)
            return true;
        const size_t kept = link[0] == '/' ? 0 : (size_t)(trn_path_name(target) - target);
        errno = ENAMETOOLONG;
        if (kept + (size_t)length >= TERRAIN_PATH_BYTES)
            return false;
        memcpy(target + kept, link, (size_t)length);
        target[kept + (size_t)length] = '\0';
    }
    errno = ELOOP;
    return false;
}

bool trn_os_list(const char *folder, bool (*visit)(void *user, const char *name), void *user)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    const struct dirent *entry = NULL;
    do {
        errno = 0;
        entry = readdir(listing);
    } while (entry && visit(user, entry->d_name));
    const int failure = entry ? 0 : errno;
    closedir(listing);
    errno = failure;
    return failure == 0;
}

bool trn_os_make_folder(const char *path)
{
    return mkdir(path, 0700) == 0 || errno == EEXIST;
}

bool trn_os_temporary_folder(char path[TERRAIN_PATH_BYTES])
{
    const char *chosen = getenv("TMPDIR");
    errno = ENAMETOOLONG;
    return snprintf(path, TERRAIN_PATH_BYTES, "%s", chosen && *chosen ? chosen : "/tmp") <
           TERRAIN_PATH_BYTES;
}

uint8_t *trn_os_map(trn_os_file file, size_t length)
{
    uint8_t *mapping = mmap(NULL, length, PROT_READ, MAP_SHARED, (int)file, 0);
    return mapping == MAP_FAILED ? NULL : mapping; // NOLINT(performance-no-int-to-ptr)
}

void trn_os_trim(uint8_t *mapping, size_t length)
{
    madvise(mapping, length, MADV_DONTNEED);
}

void trn_os_unmap(uint8_t *mapping, size_t length)
{
    munmap(mapping, length);
}
