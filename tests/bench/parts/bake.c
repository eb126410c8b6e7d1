/* Bakes large GeoTIFFs, and has GDAL do its nearest equivalent with the same files.
 *
 *   bench-bake FOLDER [SIDE]            float32 mountains, against GDAL's COG writer; default 8193
 *   bench-bake FOLDER --warp [SIDE]     two tiles in two UTM zones, against gdalwarp; default 4096
 *   bench-bake FOLDER --sparse [SIDE]   two tiles 30 km apart, and side by side; default 100
 *   bench-bake FOLDER --memory [SIDE]   ours alone, on compressed 16-bit ramps; default 65537
 *
 * Every step is a process of its own, so that its peak memory is its own. Of several rounds, the
 * fastest counts. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include <tiffio.h>

#include <terrain/import.h>

enum {
    TILE = 256,
    MOUNTAIN_SIDE = 2049, /* Mirrored out to the whole map. */
    PATH_BYTES = 4096,
    ROUNDS = 3
};

typedef struct bake_trial {
    const char *layout;
    int32_t side, block_width, block_height;
    bool ramps;
    bool deflated;
    bool (*rival)(const struct bake_trial *t); /* GDAL's step, or NULL. */
    /* Of a mosaic of two: the cell in metres, and each tile's UTM zone and north-west corner. */
    double cell;
    uint16_t zones[2];
    double corners[2][2];
    char sources[2][PATH_BYTES], result[PATH_BYTES];
} bake_trial;

typedef struct step_cost {
    double wall_seconds, cpu_seconds, peak_mib, file_mib;
} step_cost;

static bool make_mountains(float *heights)
{
    static int32_t lattice[MOUNTAIN_SIDE];
    for (int32_t i = 0; i < MOUNTAIN_SIDE; i++)
        lattice[i] = i;
    TERRAIN_DECLARE(terrain_source, source);
    terrain_generator *generator = terrain_generator_create(MOUNTAIN_SIDE, 1, NULL, &source, NULL);
    const terrain_lattice all = {lattice, lattice, MOUNTAIN_SIDE, MOUNTAIN_SIDE};
    const bool made = generator && source.read(source.user, &all, heights, NULL);
    terrain_generator_destroy(generator);
    return made;
}

static int32_t mirror(int32_t at)
{
    const int32_t cells = MOUNTAIN_SIDE - 1;
    return cells - abs(at % (2 * cells) - cells);
}

static void fill_row(const bake_trial *t, const float *mountains, int32_t left, int32_t row,
                     uint8_t *bytes)
{
    for (int32_t i = 0; t->ramps && i < t->block_width; i++)
        ((uint16_t *)bytes)[i] = (uint16_t)((left + i) / 16 + row / 16);
    for (int32_t i = 0; !t->ramps && i < t->block_width; i++)
        ((float *)bytes)[i] = mountains[mirror(row) * MOUNTAIN_SIDE + mirror(left + i)];
}

static bool write_samples(const bake_trial *t, TIFF *tiff, const float *mountains)
{
    const bool tiled = TIFFIsTiled(tiff);
    const int32_t rows = tiled ? TILE : 1;
    const size_t row_bytes = (size_t)t->block_width * (t->ramps ? 2 : 4);
    uint8_t *block = malloc(row_bytes * (size_t)rows);
    bool written = block != NULL;
    for (int32_t top = 0; written && top < t->side; top += rows)
        for (int32_t left = 0; written && left < t->side; left += t->block_width) {
            for (int32_t row = 0; row < rows; row++)
                fill_row(t, mountains, left, top + row, block + row_bytes * (size_t)row);
            written = tiled ? TIFFWriteTile(tiff, block, (uint32_t)left, (uint32_t)top, 0, 0) >= 0
                            : TIFFWriteScanline(tiff, block, (uint32_t)top, 0) >= 0;
        }
    free(block);
    return written;
}

static bool write_place(const bake_trial *t, size_t index, TIFF *tiff)
{
    static const TIFFFieldInfo FIELDS[] = {
        {33550, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, "Scale"},
        {33922, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, "Tiepoint"},
        {34735, -1, -1, TIFF_SHORT, FIELD_CUSTOM, 1, 1, "Keys"}};
    const uint16_t keys[] = {1, 1, 0,    2, 1024, 0,
                             1, 1, 3072, 0, 1,    (uint16_t)(32600 + t->zones[index])};
    const double *corner = t->corners[index];
    return TIFFMergeFieldInfo(tiff, FIELDS, 3) == 0 &&
           TIFFSetField(tiff, 33550, 3, (const double[]){t->cell, t->cell, 0}) &&
           TIFFSetField(tiff, 33922, 6, (const double[]){0, 0, 0, corner[0], corner[1], 0}) &&
           TIFFSetField(tiff, 34735, 12, keys);
}

static bool write_source(const bake_trial *t, size_t index, const float *mountains)
{
    TIFF *tiff = TIFFOpen(t->sources[index], "w8");
    if (!tiff)
        return false;
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, t->side);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, t->side);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, t->ramps ? 16 : 32);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, t->ramps ? SAMPLEFORMAT_UINT : SAMPLEFORMAT_IEEEFP);
    if (t->ramps) {
        TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ZSTD);
        TIFFSetField(tiff, TIFFTAG_ZSTD_LEVEL, 1);
    }
    if (t->deflated) {
        TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
        TIFFSetField(tiff, TIFFTAG_PREDICTOR, PREDICTOR_FLOATINGPOINT);
        TIFFSetField(tiff, TIFFTAG_ZIPQUALITY, 1);
    }
    if (t->block_width == t->side) {
        TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, t->block_height);
    } else {
        TIFFSetField(tiff, TIFFTAG_TILEWIDTH, t->block_width);
        TIFFSetField(tiff, TIFFTAG_TILELENGTH, t->block_height);
    }
    const bool written = (t->cell == 0 || write_place(t, index, tiff)) &&
                         write_samples(t, tiff, mountains) && TIFFFlush(tiff) &&
                         fsync(TIFFFileno(tiff)) == 0;
    TIFFClose(tiff);
    return written;
}

static bool write_sources(const bake_trial *t)
{
    static float mountains[MOUNTAIN_SIDE * MOUNTAIN_SIDE];
    return (t->ramps || make_mountains(mountains)) && write_source(t, 0, mountains) &&
           (t->cell == 0 || write_source(t, 1, mountains));
}

static bool bake(const bake_trial *t)
{
    const char *paths[] = {t->sources[0], t->sources[1]};
    terrain_error error;
    TERRAIN_DECLARE(terrain_import_desc, desc);
    desc.paths = paths;
    desc.path_count = t->cell > 0 ? 2 : 1;
    if (terrain_import_bake(&desc, t->result, &error))
        return true;
    (void)fprintf(stderr, "%s\n", error.message);
    return false;
}

static bool translate(const bake_trial *t)
{
    execlp("gdal_translate", "gdal_translate", "-q", "-of", "COG", "-co", "COMPRESS=ZSTD", "-co",
           "PREDICTOR=YES", "-co", "RESAMPLING=NEAREST", "-co", "NUM_THREADS=2", t->sources[0],
           t->result, (char *)NULL);
    perror("gdal_translate");
    return false;
}

/* As people run it, onto the grid that the importer chooses, and with the same filter. */
static bool warp(const bake_trial *t)
{
    char cell[32];
    (void)snprintf(cell, sizeof cell, "%g", t->cell);
    execlp("gdalwarp", "gdalwarp", "-q", "-of", "GTiff", "-t_srs", "EPSG:32611", "-tr", cell, cell,
           "-r", "bilinear", "-dstnodata", "nan", "-co", "TILED=YES", t->sources[0], t->sources[1],
           t->result, (char *)NULL);
    perror("gdalwarp");
    return false;
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static bool measure(bool (*step)(const bake_trial *t), const bake_trial *t, step_cost *spent)
{
    const double start = now();
    const pid_t child = fork();
    if (child == 0)
        _exit(step(t) ? 0 : 1);
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0)
        return false;
    struct stat result = {0};
    stat(t->result, &result);
    *spent = (step_cost){now() - start,
                         (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                             (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6,
                         (double)usage.ru_maxrss / 1024, (double)result.st_size / (1 << 20)};
    (void)remove(t->result);
    return true;
}

static void print_cost(const char *name, const step_cost *spent)
{
    printf(", \"%s\": {\"wall_s\": %.2f, \"cpu_s\": %.2f, \"peak_mib\": %.0f, \"file_mib\": %.0f}",
           name, spent->wall_seconds, spent->cpu_seconds, spent->peak_mib, spent->file_mib);
}

static bool measure_again(bool (*step)(const bake_trial *t), const bake_trial *t, step_cost *best)
{
    step_cost spent;
    if (!measure(step, t, &spent))
        return false;
    spent.wall_seconds = fmin(spent.wall_seconds, best->wall_seconds);
    spent.cpu_seconds = fmin(spent.cpu_seconds, best->cpu_seconds);
    *best = spent;
    return true;
}

static bool run(bake_trial *t, const char *folder)
{
    for (int i = 0; i < 2; i++)
        (void)snprintf(t->sources[i], PATH_BYTES, "%s/bench-bake-%d-%d.tif", folder, (int)getpid(),
                       i);
    (void)snprintf(t->result, PATH_BYTES, "%s/bench-bake-%d.out", folder, (int)getpid());
    step_cost ours = {.wall_seconds = INFINITY, .cpu_seconds = INFINITY};
    step_cost gdal = ours;
    bool ran = measure(write_sources, t, &(step_cost){.file_mib = 0});
    for (int round = 0; ran && round < (t->ramps ? 1 : ROUNDS); round++)
        ran = measure_again(bake, t, &ours) && (!t->rival || measure_again(t->rival, t, &gdal));
    for (int i = 0; i < 2; i++)
        (void)remove(t->sources[i]);
    if (!ran)
        return false;
    printf("{\"bench\": \"bake\", \"side\": %d, \"layout\": \"%s\"", t->side, t->layout);
    print_cost("terrain", &ours);
    if (t->rival) {
        print_cost("gdal", &gdal);
        printf(", \"wall_ratio\": %.2f, \"cpu_ratio\": %.2f", gdal.wall_seconds / ours.wall_seconds,
               gdal.cpu_seconds / ours.cpu_seconds);
    }
    printf("}\n");
    return fflush(stdout) == 0;
}

static bool run_mode(const char *mode, int32_t side, const char *folder)
{
    /* At this northing, zones 11 and 12 meet 270 km from their central meridians. */
    const double west = 770000 - 10.0 * side;
    struct {
        const char *mode;
        bake_trial trial;
    } trials[] = {{"", {"strips", side, side, 1, .rival = translate}},
                  {"", {"tiles", side, TILE, TILE, .rival = translate}},
                  {"", {"deflated tiles", side, TILE, TILE, .deflated = true, .rival = translate}},
                  {"--warp",
                   {"two zones", side, TILE, TILE, .rival = warp, .cell = 10, .zones = {11, 12},
                    .corners = {{west, 4e6}, {230000, 4e6}}}},
                  {"--sparse",
                   {"30 km apart", side, side, 1, .cell = 1, .zones = {11, 11},
                    .corners = {{5e5, 4e6}, {5.3e5, 3.97e6}}}},
                  {"--sparse",
                   {"side by side", side, side, 1, .cell = 1, .zones = {11, 11},
                    .corners = {{5e5, 4e6}, {5e5 + side, 4e6}}}},
                  {"--memory", {"strips", side, side, 1, .ramps = true}},
                  {"--memory", {"tiles", side, TILE, TILE, .ramps = true}},
                  {"--memory", {"one strip", side, side, side, .ramps = true}}};
    for (size_t i = 0; i < sizeof trials / sizeof *trials; i++)
        if (strcmp(trials[i].mode, mode) == 0 && !run(&trials[i].trial, folder))
            return false;
    return true;
}

int main(int count, char **arguments)
{
    static const struct {
        const char *name;
        long side;
    } MODES[] = {{"", 8193}, {"--warp", 4096}, {"--sparse", 100}, {"--memory", 65537}};
    size_t mode = sizeof MODES / sizeof *MODES - 1;
    while (mode > 0 && (count < 3 || strcmp(arguments[2], MODES[mode].name) != 0))
        mode--;
    const int fixed = mode > 0 ? 3 : 2;
    const long side = count > fixed ? strtol(arguments[fixed], NULL, 10) : MODES[mode].side;
    if (count < 2 || count > fixed + 1 || side < 2 || side == TILE || side > TERRAIN_MAX_SIDE) {
        (void)fprintf(stderr, "Usage: bench-bake FOLDER [--warp | --sparse | --memory] [SIDE]\n");
        return 2;
    }
    return run_mode(MODES[mode].name, (int32_t)side, arguments[1]) ? 0 : 1;
}
