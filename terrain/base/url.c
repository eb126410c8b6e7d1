#include "base/url.h"

/* Where the part after "scheme://" starts, or 0. A scheme of one letter is a drive on Windows. */
static size_t authority_of(const char *path)
{
    const size_t scheme =
        strspn(path, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-.");
    return scheme > 1 && strncmp(path + scheme, "://", 3) == 0 ? scheme + 3 : 0;
}

bool trn_is_url(const char *path)
{
    return authority_of(path) > 0;
}

char *trn_copy_without_secrets(const trn_host *host, const char *path, terrain_error *error)
{
    char *copy = trn_copy_text(host, path, error);
    if (!copy || !trn_is_url(copy))
        return copy;
    char *authority = copy + authority_of(copy);
    authority[strcspn(authority, "?#")] = '\0';
    size_t server = strcspn(authority, "/");
    while (server > 0 && authority[server - 1] != '@')
        server--;
    memmove(authority, authority + server, strlen(authority + server) + 1);
    return copy;
}
