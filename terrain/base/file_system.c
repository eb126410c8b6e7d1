/* The public calls on files and folders: the operating system's, with our errors. */
#include <errno.h>

#include "base/error.h"
#include "base/os_folder.h"
#include "base/path.h"

bool terrain_file_get_status(const char *path, terrain_file_status *status, terrain_error *error)
{
    return trn_check_path(path, error) &&
           (trn_os_stat(path, status) || trn_fail_io(error, "open", path));
}

bool terrain_file_resolve(const char *path, char resolved[TERRAIN_PATH_BYTES], terrain_error *error)
{
    return trn_check_path(path, error) &&
           (trn_os_absolute(path, resolved) || trn_fail_io(error, "open", path));
}

bool terrain_file_remove(const char *path, terrain_error *error)
{
    return trn_check_path(path, error) &&
           (trn_os_remove(path) || errno == ENOENT || trn_fail_io(error, "remove", path));
}

typedef struct folder_visitor {
    bool (*visit)(void *user, const char *name);
    void *user;
} folder_visitor;

static bool visit_entry(void *user, const char *name)
{
    const folder_visitor *visitor = user;
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || visitor->visit(visitor->user, name);
}

bool terrain_folder_list(const char *path, bool (*visit)(void *user, const char *name), void *user,
                         terrain_error *error)
{
    folder_visitor visitor = {visit, user};
    return trn_check_path(path, error) &&
           (trn_os_list(path, visit_entry, &visitor) || trn_fail_io(error, "list", path));
}

bool terrain_folder_create(const char *path, terrain_error *error)
{
    if (!trn_check_path(path, error))
        return false;
    char parent[TERRAIN_PATH_BYTES] = {0};
    /* A parent that cannot be made shows as a failure of the last step. */
    for (size_t i = 0; path[i] != '\0'; i++) {
        parent[i] = path[i];
        if (*trn_path_name(parent) == '\0')
            trn_os_make_folder(parent);
    }
    terrain_file_status status;
    if (!trn_os_make_folder(path) || !trn_os_stat(path, &status))
        return trn_fail_io(error, "make the folder", path);
    errno = ENOTDIR;
    return status.folder || trn_fail_io(error, "make the folder", path);
}

bool terrain_folder_for_temporaries(char path[TERRAIN_PATH_BYTES], terrain_error *error)
{
    return trn_os_temporary_folder(path) || trn_fail_io(error, "find", "the temporary folder");
}
