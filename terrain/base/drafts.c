#include "base/drafts.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/path.h"

enum {
    ABANDONED_SECONDS = 3600, /* A bake that is still running writes more often than this. */
    ATTEMPTS = 1000
};

static bool is_abandoned(const terrain_file_status *draft)
{
    return draft->modified / 1000000000 + ABANDONED_SECONDS < (uint64_t)time(NULL);
}

/* Steps past `mark` and the digits after it; NULL if they are not there. */
static const char *skip_number(const char *text, char mark)
{
    const size_t digits = text && *text == mark ? strspn(text + 1, "0123456789") : 0;
    return digits > 0 ? text + 1 + digits : NULL;
}

/* A draft may have drafts of its own. */
static bool is_draft_suffix(const char *text)
{
    static const char ending[] = ".part";
    do {
        text = skip_number(skip_number(text, '.'), '-');
        if (!text || strncmp(text, ending, strlen(ending)) != 0)
            return false;
        text += strlen(ending);
    } while (*text != '\0');
    return true;
}

static bool remove_if_abandoned(void *user, const char *name)
{
    const char *path = *(const char **)user;
    const char *own = trn_path_name(path);
    if (strncmp(name, own, strlen(own)) != 0 || !is_draft_suffix(name + strlen(own)))
        return true;
    char draft[TERRAIN_PATH_BYTES];
    terrain_file_status status;
    if (snprintf(draft, sizeof draft, "%s%s", path, name + strlen(own)) < (int)sizeof draft &&
        trn_os_stat(draft, &status) && is_abandoned(&status))
        trn_os_remove(draft);
    return true;
}

trn_os_file trn_create_draft(const char *path, char *draft)
{
    const size_t capacity = strlen(path) + TRN_DRAFT_SUFFIX_BYTES;
    (void)snprintf(draft, capacity, "%.*s.", (int)(trn_path_name(path) - path), path);
    trn_os_list(draft, remove_if_abandoned, &path);

    /* Another thread, or a killed process that had our id, may hold a name. */
    trn_os_file file = TRN_NO_FILE;
    for (unsigned attempt = 0; attempt < ATTEMPTS; attempt++) {
        (void)snprintf(draft, capacity, "%s.%" PRIu32 "-%u.part", path, trn_os_process_id(),
                       attempt);
        file = trn_os_create(draft);
        if (file != TRN_NO_FILE || errno != EEXIST)
            break;
    }
    return file;
}
