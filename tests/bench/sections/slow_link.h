/* Hooks that read files as if over a network. A reply starts one delay after its request, and all
 * replies then pass in turn through one pipe of a fixed rate. */
#ifndef BENCH_SECTIONS_SLOW_LINK_H
#define BENCH_SECTIONS_SLOW_LINK_H

#include <terrain/core.h>

typedef struct link_desc {
    double delay_ms;
    double megabits; /* A second; 0 for no limit. */
    bool blocks;     /* The plain file hooks, whose opening takes a round trip of its own. */
} link_desc;

typedef struct link_traffic {
    double requests, bytes, cancelled;
    double file_bytes; /* The length of the longest file that was opened. */
} link_traffic;

typedef struct slow_link slow_link;

slow_link *link_create(link_desc desc);
void link_destroy(slow_link *self);
const terrain_hooks *link_hooks(const slow_link *self);
/* Since the last call. */
link_traffic link_take_traffic(slow_link *self);

#endif
