#include "import/formats/tiff_file.h"

#include <stdio.h>

/* Where to report a fault, so that the first one stays. */
static terrain_error *fault_of(trn_tiff_file *tiff)
{
    return tiff->fault.code == TERRAIN_OK ? &tiff->fault : NULL;
}

static tmsize_t read_bytes(thandle_t user, void *bytes, tmsize_t count)
{
    trn_tiff_file *tiff = user;
    if (!trn_source_read(&tiff->file, tiff->position, bytes, (size_t)count, fault_of(tiff)))
        return 0;
    tiff->position += (uint64_t)count;
    return count;
}

static tmsize_t write_nothing(thandle_t user, void *bytes, tmsize_t count)
{
    (void)user;
    (void)bytes;
    (void)count;
    return 0;
}

static toff_t seek(thandle_t user, toff_t offset, int origin)
{
    trn_tiff_file *tiff = user;
    if (origin != SEEK_SET)
        offset += origin == SEEK_END ? tiff->file.length : tiff->position;
    tiff->position = offset;
    return offset;
}

static toff_t give_length(thandle_t user)
{
    return ((const trn_tiff_file *)user)->file.length;
}

static int leave_open(thandle_t user)
{
    (void)user;
    return 0;
}

static int give_mapping(thandle_t user, void **base, toff_t *length)
{
    const trn_tiff_file *tiff = user;
    *base = (void *)tiff->mapping;
    *length = tiff->file.length;
    return tiff->mapping != NULL;
}

static void keep_mapping(thandle_t user, void *base, toff_t length)
{
    (void)user;
    (void)base;
    (void)length;
}

static bool blame_file(const trn_tiff_file *tiff, terrain_error *error)
{
    const char *reason = *tiff->complaint ? tiff->complaint : "libtiff gives no reason";
    return IMPORT_REFUSE(error, "%s is damaged: %s.", tiff->file.path, reason);
}

/* libtiff also complains of tags that do not matter, such as a resolution with no unit. */
static int note_error(TIFF *handle, void *user, const char *module, const char *format,
                      va_list arguments)
{
    (void)handle;
    (void)module;
    trn_tiff_file *tiff = user;
    if (!*tiff->complaint)
        (void)vsnprintf(tiff->complaint, sizeof tiff->complaint, format, arguments);
    return 1;
}

/* libtiff only warns of some damage that changes the samples: a short table of blocks, which it
 * pads so that the rest seem sparse, and corrupt JPEG data. */
static int note_warning(TIFF *handle, void *user, const char *module, const char *format,
                        va_list arguments)
{
    if (module && (strcmp(module, "TIFFFetchStripThing") == 0 || strcmp(module, "JPEGLib") == 0)) {
        note_error(handle, user, module, format, arguments);
        blame_file(user, fault_of(user));
    }
    return 1;
}

bool trn_tiff_open(trn_tiff_file *tiff, const terrain_hooks *hooks, const char *path, bool mapped,
                   terrain_error *error)
{
    *tiff = (trn_tiff_file){.hooks = hooks};
    if (!trn_source_open(&tiff->file, hooks, path, error) ||
        (mapped && tiff->file.on_disk &&
         !(tiff->mapping = terrain_file_map(tiff->file.on_disk, error))))
        return false;
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return IMPORT_FAIL(error, TERRAIN_ERROR_MEMORY, "Out of memory: libtiff could not start.");
    TIFFOpenOptionsSetErrorHandlerExtR(options, note_error, tiff);
    TIFFOpenOptionsSetWarningHandlerExtR(options, note_warning, tiff);
    /* Room for the largest block, even where compression has made it larger. */
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, (tmsize_t)TRN_MAX_BLOCK_MIB * 3 << 19);
    /* O: load the table of blocks as it is needed. c: show the strips as the file has them. */
    tiff->handle = TIFFClientOpenExt(path, "rOc", tiff, read_bytes, write_nothing, seek, leave_open,
                                     give_length, give_mapping, keep_mapping, options);
    TIFFOpenOptionsFree(options);
    if (tiff->handle)
        *tiff->complaint = '\0';
    return trn_tiff_check(tiff, tiff->handle != NULL, error);
}

void trn_tiff_close(trn_tiff_file *tiff)
{
    if (tiff->handle)
        TIFFClose(tiff->handle);
    trn_source_close(&tiff->file);
    tiff->handle = NULL;
    tiff->mapping = NULL;
}

bool trn_tiff_check(const trn_tiff_file *tiff, bool succeeded, terrain_error *error)
{
    if (tiff->fault.code != TERRAIN_OK)
        return IMPORT_FAIL(error, tiff->fault.code, "%s", tiff->fault.message);
    return succeeded || blame_file(tiff, error);
}

uint16_t trn_tiff_short(const trn_tiff_file *tiff, uint32_t tag, uint16_t fallback)
{
    uint16_t value = fallback;
    TIFFGetField(tiff->handle, tag, &value);
    return value;
}

uint32_t trn_tiff_long(const trn_tiff_file *tiff, uint32_t tag)
{
    uint32_t value = 0;
    TIFFGetField(tiff->handle, tag, &value);
    return value;
}

void *trn_tiff_values(const trn_tiff_file *tiff, uint32_t tag, TIFFDataType type, uint32_t *count)
{
    /* GDAL or the host may have taught libtiff these tags, which changes how they are fetched. */
    const TIFFField *field = TIFFFindField(tiff->handle, tag, TIFF_ANY);
    void *values = NULL;
    uint16_t short_count = 0;
    *count = 0;
    if (!field || TIFFFieldDataType(field) != type)
        return NULL;
    if (!TIFFFieldPassCount(field)) {
        if (type == TIFF_ASCII && TIFFGetField(tiff->handle, tag, &values) && values)
            *count = (uint32_t)strlen(values);
    } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
        TIFFGetField(tiff->handle, tag, count, &values);
    } else if (TIFFGetField(tiff->handle, tag, &short_count, &values)) {
        *count = short_count;
    }
    if (!values)
        *count = 0;
    return values;
}

uint16_t trn_tiff_geokey(const trn_tiff_file *tiff, uint16_t key)
{
    /* After a header, each key has four numbers: its name, where its value is, a count, a value. */
    uint32_t count = 0;
    const uint16_t *keys = trn_tiff_values(tiff, TRN_TAG_GEOKEYS, TIFF_SHORT, &count);
    for (uint32_t i = 4; i + 3 < count; i += 4)
        if (keys[i] == key && keys[i + 1] == 0)
            return keys[i + 3];
    return 0;
}
