#include <terrain/core.h>

#define QUOTE(number) #number
#define DOTTED(major, minor, patch) QUOTE(major) "." QUOTE(minor) "." QUOTE(patch)

const char *terrain_version(void)
{
    return DOTTED(TERRAIN_VERSION_MAJOR, TERRAIN_VERSION_MINOR, TERRAIN_VERSION_PATCH);
}
