/* What the importer's fuzzers share: one input, as files in a folder, is refused or gives a map. */
#ifndef TESTS_FUZZ_IMPORT_ONCE_H
#define TESTS_FUZZ_IMPORT_ONCE_H

#include <math.h>
#include <stdlib.h>

#include "import/draped_picture.h"
#include "import/mosaic_layout.h"
#include "support/faults.h"

enum {
    CORNER = 200 /* A valid file may be huge; so much of it is read. */
};

static void require(bool holds)
{
    if (!holds)
        abort();
}

static bool read_corner(const trn_importer *importer, const trn_mosaic *mosaic,
                        terrain_error *error)
{
    static float heights[CORNER * CORNER];
    const terrain_rect rect = trn_rect_common(
        trn_mosaic_rect(mosaic), (terrain_rect){mosaic->width - CORNER, 0, CORNER, CORNER});
    require(isnormal(mosaic->spacing[0]) && isnormal(mosaic->spacing[1]));
    trn_mosaic_reader *reader = trn_mosaic_reader_create(&importer->hooks, mosaic, error);
    const bool read = reader && trn_mosaic_read(reader, NULL, rect, heights, error);
    for (size_t i = 0; read && i < trn_rect_samples(rect); i++)
        require(!isinf(heights[i]));
    trn_mosaic_reader_destroy(reader);
    return read;
}

/* The file is also its own imagery and splat map. */
static void drape_corner(trn_importer *importer, trn_source_list *list, const trn_mosaic *mosaic)
{
    static uint8_t rgba[2 * CORNER * 4];
    for (int role = 0; role < 2 && mosaic->width <= CORNER && mosaic->height <= CORNER; role++) {
        trn_draped_picture picture = {.band = NULL};
        if (trn_drape_open(importer, list, (terrain_image_role)role, mosaic, &picture, NULL))
            picture.image.read(picture.image.user, 0, 1, rgba, NULL);
        trn_drape_close(&importer->hooks, &picture);
    }
}

/* Everything but the bake, which would take all the time. The importer is the one built without
 * GDAL, so that all the parsers are our own. */
static void import_once(const char *path, const terrain_settings *settings)
{
    static test_faults faults;
    faults_init(&faults);
    const terrain_import_desc desc = {.size = sizeof desc,
                                      .paths = &path,
                                      .path_count = 1,
                                      .settings = settings,
                                      .hooks = &faults.hooks};
    terrain_error error = {0};
    trn_importer *importer = trn_importer_create(&desc, NULL);
    require(importer != NULL);
    trn_source_list list = {.count = 0};
    trn_mosaic mosaic = {.count = 0};
    if (trn_source_list_describe(importer, &path, 1, false, &list, &error) &&
        trn_mosaic_lay_out(importer, &list, TRN_MOSAIC_OF_HEIGHTS, NULL, &mosaic, &error) &&
        read_corner(importer, &mosaic, &error))
        drape_corner(importer, &list, &mosaic);
    else
        require(error.code != TERRAIN_OK && error.message[0] != '\0');
    trn_mosaic_free(&importer->hooks, &mosaic);
    trn_source_list_free(&importer->hooks, &list);
    trn_importer_destroy(importer);
    require(faults_clean(&faults));
}

#endif
