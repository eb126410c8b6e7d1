#include "tiles/overwrite_guard.h"

enum {
    MOST_TELLTALE_BYTES = 2048
};

struct trn_overwrite_guard {
    const trn_reader *reader;
    /* The bytes that tell one map from another: the file's layout, and the checksums of its
     * description and of the tile that sums up all of its heights. */
    trn_extent telltales[3];
    uint64_t fingerprint;
};

/* FNV-1a (Fowler, Noll and Vo) of the telltales, and of the time of writing where that is known.
 * `touch` moves that time too, but only a look at every tile could tell it from a real change. */
static bool take_fingerprint(const trn_overwrite_guard *guard, uint64_t *hash, terrain_error *error)
{
    *hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < TRN_COUNT(guard->telltales) && guard->telltales[i].length > 0; i++) {
        const trn_extent part = guard->telltales[i];
        uint8_t bytes[MOST_TELLTALE_BYTES];
        if (!trn_reader_read(guard->reader, part.offset, bytes, part.length, error))
            return false;
        for (size_t at = 0; at < part.length; at++)
            *hash = (*hash ^ bytes[at]) * UINT64_C(0x100000001b3);
    }
    if (!guard->reader->hooked)
        *hash ^= trn_os_modified(guard->reader->file);
    return true;
}

static bool read_extent(const trn_reader *reader, uint64_t place, trn_extent *extent,
                        terrain_error *error)
{
    uint8_t bytes[TRN_EXTENT_BYTES];
    if (!trn_reader_read(reader, place, bytes, sizeof bytes, error))
        return false;
    *extent = trn_unpack_extent(&(trn_unpacker){bytes, sizeof bytes, false});
    return true;
}

static trn_extent checksum_of(trn_extent frame)
{
    return (trn_extent){frame.offset + frame.length - TRN_CHECKSUM_BYTES, TRN_CHECKSUM_BYTES};
}

static bool choose_telltales(trn_overwrite_guard *guard, const trn_map_file *file,
                             terrain_error *error)
{
    const trn_extent last = checksum_of(file->description);
    const trn_tile_key key = {.level = file->map.layers[TRN_LAYER_HEIGHTS].levels - 1};
    guard->telltales[0] = (trn_extent){0, TRN_PREAMBLE_BYTES};
    guard->telltales[1] = last;
    trn_extent top;
    if (!read_extent(guard->reader, trn_flat_index_place(&file->map, key), &top, error))
        return false;
    if (trn_extent_fits(guard->reader, top)) {
        /* Without images the description follows that tile, and one read does for both. */
        top = checksum_of(top);
        const uint64_t both = last.offset + last.length - top.offset;
        if (top.offset <= last.offset && both <= MOST_TELLTALE_BYTES)
            guard->telltales[1] = (trn_extent){top.offset, (uint32_t)both};
        else
            guard->telltales[2] = top;
    }
    return take_fingerprint(guard, &guard->fingerprint, error);
}

trn_overwrite_guard *trn_guard_create(const trn_reader *reader, const trn_map_file *file,
                                      terrain_error *error)
{
    trn_overwrite_guard *guard = TRN_NEW(&reader->host, trn_overwrite_guard, 1, error);
    if (!guard)
        return NULL;
    guard->reader = reader;
    if (choose_telltales(guard, file, error))
        return guard;
    trn_guard_destroy(guard);
    return NULL;
}

void trn_guard_destroy(trn_overwrite_guard *guard)
{
    if (guard)
        trn_free(&guard->reader->host, guard);
}

bool trn_guard_check_telltales(const trn_overwrite_guard *guard, terrain_error *error)
{
    uint64_t fingerprint = 0;
    return take_fingerprint(guard, &fingerprint, error) &&
           (fingerprint == guard->fingerprint ||
            TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "%s was overwritten while open. Open it again.",
                     guard->reader->path));
}
