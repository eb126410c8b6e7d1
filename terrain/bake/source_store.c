#include "bake/source_store.h"

#include "bake/baker.h"
#include "tiles/callback_tiles.h"

/* Leaves out the heights of a callback, which are streamed. */
static bool bake_into_memory(const trn_host *host, const trn_source *source, trn_reader *reader,
                             terrain_error *error)
{
    trn_baker baker = {.host = *host, .source = source, .file.map = source->map};
    if (source->given.read)
        baker.file.map.layers[TRN_LAYER_HEIGHTS].levels = 0;
    baker.output = trn_bytes_in_memory(host, error);
    baker.spool = baker.output ? trn_bytes_in_memory(host, error) : NULL;
    if (trn_run_baker(&baker, error))
        return trn_bytes_into_reader(baker.output, "The source", reader, error);
    trn_bytes_destroy(baker.output);
    return false;
}

trn_store *trn_store_open_source(const trn_host *host, const terrain_source *source,
                                 const terrain_settings *settings, terrain_error *error)
{
    trn_source checked;
    trn_reader reader = {0};
    if (!trn_source_take(&checked, source, settings, error))
        return NULL;
    checked.precision = 0;
    const bool streamed = checked.given.read != NULL;
    if (streamed && !trn_callback_range(&checked, host, error))
        return NULL;
    if ((!streamed || checked.given.image_count > 0) &&
        !bake_into_memory(host, &checked, &reader, error))
        return NULL;
    return trn_store_open(host, &reader, streamed ? &checked : NULL, error);
}
