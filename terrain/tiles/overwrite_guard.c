#include "tiles/overwrite_guard.h"

enum {
    MOST_TELLTALE_BYTES = 2048
};

struct trn_overwrite_guard {
    const trn_reader *reader;
    const trn_map *map;
    /* The bytes that tell one map from another: the file's layout, and the checksums of its
     * description and of the tile that sums up all of its heights. */
    trn_extent telltales[3];
    uint64_t fingerprint;

    /* Without hooks, the time of writing tells more. But `touch` moves it too, so a file with a new
     * time is accepted if every tile that was taken from it is still the same. */
    trn_mutex mutex;
    uint64_t accepted_time, refused_time;
    uint64_t tile_count, taken_sum;
    uint8_t taken[]; /* A bit for each tile. */
};

/* FNV-1a (Fowler, Noll and Vo) of the telltales. */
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
    return true;
}

static uint64_t tile_number(const trn_map *map, trn_tile_key key)
{
    return (trn_flat_index_place(map, key) - TRN_PREAMBLE_BYTES) / TRN_EXTENT_BYTES;
}

static bool read_extent(const trn_reader *reader, uint64_t number, trn_extent *extent,
                        terrain_error *error)
{
    uint8_t bytes[TRN_EXTENT_BYTES];
    if (!trn_reader_read(reader, TRN_PREAMBLE_BYTES + number * sizeof bytes, bytes, sizeof bytes,
                         error))
        return false;
    *extent = trn_unpack_extent(&(trn_unpacker){bytes, sizeof bytes, false});
    return true;
}

static trn_extent checksum_of(trn_extent frame)
{
    return (trn_extent){frame.offset + frame.length - TRN_CHECKSUM_BYTES, TRN_CHECKSUM_BYTES};
}

static bool read_checksum(const trn_reader *reader, uint64_t number, uint32_t *checksum)
{
    trn_extent frame;
    uint8_t bytes[TRN_CHECKSUM_BYTES];
    if (!read_extent(reader, number, &frame, NULL) || !trn_extent_fits(reader, frame) ||
        !trn_reader_read(reader, checksum_of(frame).offset, bytes, sizeof bytes, NULL))
        return false;
    *checksum = trn_frame_checksum(bytes, sizeof bytes);
    return true;
}

static bool is_taken(const trn_overwrite_guard *guard, uint64_t number)
{
    return guard->taken[number / 8] >> number % 8 & 1;
}

/* A frame holds its tile's id, so the plain sum of checksums also notices tiles that trade places.
 */
static void take(trn_overwrite_guard *guard, uint64_t number, uint32_t checksum)
{
    guard->taken_sum += is_taken(guard, number) ? 0 : checksum;
    guard->taken[number / 8] |= (uint8_t)(1U << number % 8);
}

static bool choose_telltales(trn_overwrite_guard *guard, const trn_map_file *file,
                             terrain_error *error)
{
    const trn_extent last = checksum_of(file->description);
    const trn_tile_key key = {.level = file->map.layers[TRN_LAYER_HEIGHTS].levels - 1};
    guard->telltales[0] = (trn_extent){0, TRN_PREAMBLE_BYTES};
    guard->telltales[1] = last;
    trn_extent top;
    if (!read_extent(guard->reader, tile_number(guard->map, key), &top, error))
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
    const uint64_t tiles =
        reader->hooked ? 0
                       : (trn_flat_index_end(&file->map) - TRN_PREAMBLE_BYTES) / TRN_EXTENT_BYTES;
    trn_overwrite_guard *guard =
        trn_allocate(&reader->host, 1, sizeof *guard + (size_t)(tiles / 8) + 1, true, error);
    if (!guard)
        return NULL;
    guard->reader = reader;
    guard->map = &file->map;
    guard->tile_count = tiles;
    trn_mutex_init(&guard->mutex);
    if (!reader->hooked) {
        guard->accepted_time = guard->refused_time = trn_os_modified(reader->file);
        /* A copy that has only begun shows in the file's first tile. */
        uint32_t checksum = 0;
        if (read_checksum(reader, 0, &checksum))
            take(guard, 0, checksum);
    }
    if (choose_telltales(guard, file, error))
        return guard;
    trn_guard_destroy(guard);
    return NULL;
}

void trn_guard_destroy(trn_overwrite_guard *guard)
{
    if (!guard)
        return;
    trn_mutex_destroy(&guard->mutex);
    trn_free(&guard->reader->host, guard);
}

static bool fail_overwritten(const trn_overwrite_guard *guard, terrain_error *error)
{
    return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "%s was overwritten while open. Open it again.",
                    guard->reader->path);
}

bool trn_guard_check_telltales(const trn_overwrite_guard *guard, terrain_error *error)
{
    uint64_t fingerprint = 0;
    return take_fingerprint(guard, &fingerprint, error) &&
           (fingerprint == guard->fingerprint || fail_overwritten(guard, error));
}

static bool has_same_tiles(const trn_overwrite_guard *guard)
{
    uint64_t sum = 0;
    for (uint64_t number = 0; number < guard->tile_count; number++) {
        uint32_t checksum = 0;
        if (is_taken(guard, number) && !read_checksum(guard->reader, number, &checksum))
            return false;
        sum += checksum;
    }
    return sum == guard->taken_sum;
}

bool trn_guard_admit(trn_overwrite_guard *guard, trn_tile_key key, uint32_t checksum,
                     terrain_error *error)
{
    const trn_reader *reader = guard->reader;
    if (reader->hooked)
        return true;
    const uint64_t number = tile_number(guard->map, key);
    trn_mutex_lock(&guard->mutex);
    const uint64_t time = trn_os_modified(reader->file);
    if (time != guard->accepted_time && time != guard->refused_time)
        *(has_same_tiles(guard) ? &guard->accepted_time : &guard->refused_time) = time;
    /* The tile may have been read before the file that is now accepted was written. */
    uint32_t present = 0;
    const bool admitted = time == guard->accepted_time && read_checksum(reader, number, &present) &&
                          present == checksum;
    if (admitted)
        take(guard, number, checksum);
    trn_mutex_unlock(&guard->mutex);
    return admitted || fail_overwritten(guard, error);
}
