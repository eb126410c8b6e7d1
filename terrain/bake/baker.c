#include "bake/baker.h"

#include "bake/height_pyramid.h"
#include "bake/image_pyramid.h"
#include "bake/tile_writer.h"

/* Less than this is not worth waking a thread for. */
static const double samples_per_worker = 1 << 20;

static double sample_count(const trn_map *map)
{
    double samples = 0;
    for (size_t i = 0; i < TRN_LAYER_COUNT; i++)
        if (map->layers[i].levels > 0)
            samples += (double)map->layers[i].width * map->layers[i].height;
    return samples;
}

static int32_t worker_count(const trn_map *map)
{
    const double worth = sample_count(map) / samples_per_worker + 1;
    const int32_t cores = trn_core_count();
    return worth < cores ? (int32_t)worth : cores;
}

static bool write_description(trn_baker *baker, trn_codec *codec, terrain_error *error)
{
    trn_packer content = {.bytes = codec->content}, frame = {.bytes = codec->frame};
    trn_pack_description(&content, &codec->work, &baker->file);
    if (!trn_pack_frame(codec, &content, TRN_FOR_GOOD, &frame, error))
        return false;
    const trn_extent extent = {trn_bytes_reserve(baker->output, frame.used), (uint32_t)frame.used};
    trn_packer preamble = {.bytes = codec->content};
    trn_pack_preamble(&preamble, TRN_FORMAT_VERSION, extent);
    return trn_bytes_write(baker->output, extent.offset, frame.bytes, frame.used, error) &&
           trn_bytes_write(baker->output, 0, preamble.bytes, preamble.used, error);
}

static bool bake_layer(trn_baker *baker, trn_layer layer, terrain_error *error)
{
    const trn_layer_info *info = &baker->file.map.layers[layer];
    const terrain_rect bounds = {0, 0, info->width, info->height};
    const terrain_source *given = &baker->source->given;
    const terrain_image *image = &baker->source->images[layer];
    trn_coverage coverage;
    if (layer == TRN_LAYER_HEIGHTS)
        return trn_take_coverage(&baker->memory, given->areas, given->read ? given->area_count : 0,
                                 bounds, &coverage, error) &&
               trn_bake_heights(baker, coverage, error);
    return trn_take_coverage(&baker->memory, image->areas, image->read ? image->area_count : 0,
                             bounds, &coverage, error) &&
           trn_bake_image(baker, layer, coverage, error);
}

static bool bake_layers(trn_baker *baker, terrain_error *error)
{
    baker->work_in_all = sample_count(&baker->file.map);
    trn_bytes_reserve(baker->output, TRN_PREAMBLE_BYTES);
    bool done = trn_report_progress(baker, 0, error);
    for (trn_layer layer = TRN_LAYER_HEIGHTS; done && layer < TRN_LAYER_COUNT; layer++)
        done = baker->file.map.layers[layer].levels == 0 || bake_layer(baker, layer, error);
    return done;
}

bool trn_run_baker(trn_baker *baker, terrain_error *error)
{
    baker->memory.host = baker->host;
    if (baker->workers == 0)
        baker->workers = worker_count(&baker->file.map);
    const bool baked = baker->spool && bake_layers(baker, error) && trn_write_index(baker, error);
    trn_free_bake_memory(&baker->memory);
    /* Now, so that flushing the output does not wait for the spool to reach the disk. */
    trn_bytes_destroy(baker->spool);
    trn_codec *codec = baked ? trn_codec_create(&baker->host, true, error) : NULL;
    const bool written = codec && write_description(baker, codec, error);
    trn_free(&baker->host, codec);
    return written && trn_report_progress(baker, baker->work_in_all, error);
}

bool trn_bake_file(const terrain_bake_desc *desc, int32_t workers, terrain_error *error)
{
    trn_source source;
    trn_baker baker = {.source = &source, .workers = workers};
    if (!TRN_TAKE(&baker.desc, desc, "terrain_bake_desc", error))
        return false;
    desc = &baker.desc;
    if (desc->block_width < 0 || desc->block_height < 0)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The block size of a bake is negative.");
    if (!trn_host_init(&baker.host, desc->hooks, error) ||
        !trn_source_take(&source, desc->source, desc->settings, error))
        return false;
    baker.file.map = source.map;
    const terrain_output_desc target = {.size = sizeof target,
                                        .path = desc->path,
                                        .kind = TERRAIN_FILE_MAP,
                                        .inputs = desc->inputs,
                                        .input_count = desc->input_count,
                                        .hooks = desc->hooks};
    terrain_output *output = terrain_output_open(&target, error);
    baker.output = output ? trn_bytes_in_output(output, error) : NULL;
    baker.spool = baker.output ? trn_bytes_beside_output(output, error) : NULL;
    const bool done = trn_run_baker(&baker, error) && terrain_output_commit(output, error);
    trn_bytes_destroy(baker.output);
    terrain_output_close(output);
    return done;
}

bool terrain_bake(const terrain_bake_desc *desc, terrain_error *error)
{
    return trn_bake_file(desc, 0, error);
}
