/* The thread of a terrain_http. */
#ifndef TRN_HTTP_FETCH_LOOP_H
#define TRN_HTTP_FETCH_LOOP_H

/* `argument` is the terrain_http. Runs until that says that it is stopping. */
void trn_run_fetches(void *argument);

#endif
