#include "base/large_pages.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

enum {
    LARGE_PAGE = 2 << 20
};

void trn_prefer_large_pages(uint8_t *bytes, size_t count)
{
    const size_t skipped = (0 - (uintptr_t)bytes) % LARGE_PAGE;
    if (count < skipped + LARGE_PAGE)
        return;
#ifdef __linux__
    (void)madvise(bytes + skipped, (count - skipped) / LARGE_PAGE * LARGE_PAGE, MADV_HUGEPAGE);
#endif
}
