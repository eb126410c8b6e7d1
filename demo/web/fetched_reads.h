/* Hands terrain's reads of the map to page/engine.js, which fetches ranges or slices a file. */
#ifndef DEMO_WEB_FETCHED_READS_H
#define DEMO_WEB_FETCHED_READS_H

#include <terrain/core.h>

/* `map_name` is the one path that the hooks open, and must outlive them. */
terrain_hooks fetched_reads_hooks(char *map_name);

#endif
