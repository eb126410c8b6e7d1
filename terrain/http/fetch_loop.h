/* The thread of a terrain_http. */
#ifndef TRN_HTTP_FETCH_LOOP_H
#define TRN_HTTP_FETCH_LOOP_H

/* Runs until the terrain_http says that it is stopping. */
void trn_run_fetches(void *http);

#endif
