/* Resampling from one grid to another, by GDAL's warper. */
#include <stdio.h>

#include <gdal_alg.h>
#include <gdalwarper.h>

#include "import/gdal/gdal_session.h"

/* In samples. Between points that are this right, GDAL interpolates their places. */
static const double PLACE_TOLERANCE = 0.005;

/* Each pair is the source's, then the map's. */
struct trn_warper {
    const terrain_hooks *hooks;
    trn_sample_grid grids[2];
    double centres[2];
    OGRCoordinateTransformationH ways[2]; /* To that grid; NULL if both have one system. */
    terrain_rect windows[2];              /* Of the resampling in progress. */
};

static OGRSpatialReferenceH plane_of(const trn_coordinate_system *system)
{
    OGRSpatialReferenceH reference = trn_gdal_parse_system(system->text);
    if (reference)
        OSRDemoteTo2D(reference, NULL);
    return reference;
}

static bool find_ways(trn_warper *warper, terrain_error *error)
{
    trn_gdal_session session;
    trn_gdal_begin(&session);
    OGRSpatialReferenceH planes[2] = {plane_of(warper->grids[0].system),
                                      plane_of(warper->grids[1].system)};
    for (int to = 0; to < 2 && planes[0] && planes[1]; to++)
        warper->ways[to] = OCTNewCoordinateTransformation(planes[!to], planes[to]);
    for (int i = 0; i < 2; i++)
        if (planes[i])
            OSRRelease(planes[i]);
    trn_gdal_end(&session);
    return (warper->ways[0] && warper->ways[1]) ||
           IMPORT_REFUSE(error, "GDAL knows no way from the system \"%s\" to \"%s\". %s",
                         warper->grids[0].system->name, warper->grids[1].system->name,
                         session.failed ? session.complaint : "");
}

trn_warper *trn_warper_create(const terrain_hooks *hooks, const trn_sample_grid *source,
                              double source_centre, const trn_sample_grid *map, double map_centre,
                              terrain_error *error)
{
    trn_warper *warper = IMPORT_NEW(hooks, trn_warper, 1, error);
    if (!warper)
        return NULL;
    *warper = (trn_warper){
        .hooks = hooks, .grids = {*source, *map}, .centres = {source_centre, map_centre}};
    if (trn_places_alike(source->system, map->system) || find_ways(warper, error))
        return warper;
    trn_warper_destroy(warper);
    return NULL;
}

void trn_warper_destroy(trn_warper *warper)
{
    if (!warper)
        return;
    OCTDestroyCoordinateTransformation(warper->ways[0]);
    OCTDestroyCoordinateTransformation(warper->ways[1]);
    trn_import_free(warper->hooks, warper);
}

static trn_plane_point move_point(const trn_warper *warper, bool to_map, trn_plane_point point)
{
    const trn_sample_grid *to = &warper->grids[to_map];
    point = trn_affine_apply(warper->grids[!to_map].transform, point.x, point.y);
    if (warper->ways[to_map]) {
        if (!isfinite(point.x) || !OCTTransform(warper->ways[to_map], 1, &point.x, &point.y, NULL))
            return (trn_plane_point){NAN, NAN};
        if (to->system->geographic)
            point.x = warper->centres[to_map] +
                      remainder(point.x - warper->centres[to_map], 360 / to->system->unit);
    }
    return trn_affine_undo(to->transform, point);
}

void trn_warper_move(trn_warper *warper, bool to_map, trn_plane_point *points, size_t count)
{
    trn_gdal_session session;
    trn_gdal_begin(&session);
    for (size_t i = 0; i < count; i++)
        points[i] = move_point(warper, to_map, points[i]);
    trn_gdal_end(&session);
}

/* A GDALTransformerFunc. GDAL counts from the outer corner of each window. */
static int transform(void *user, int to_source, int count, double *x, double *y,
                     double *z, // NOLINT(readability-non-const-parameter)
                     int *moved)
{
    const trn_warper *warper = user;
    const terrain_rect from = warper->windows[to_source != 0];
    const terrain_rect to = warper->windows[!to_source];
    (void)z;
    for (int i = 0; i < count; i++) {
        const trn_plane_point point =
            move_point(warper, !to_source,
                       (trn_plane_point){x[i] - 0.5 - TRN_EDGE_NUDGE + from.column,
                                         y[i] - 0.5 - TRN_EDGE_NUDGE + from.row});
        x[i] = point.x + 0.5 - to.column;
        y[i] = point.y + 0.5 - to.row;
        moved[i] = isfinite(x[i] + y[i]);
    }
    return TRUE;
}

/* A dataset whose samples are the window's own. */
static GDALDatasetH wrap(const trn_sample_window *window)
{
    GDALDriverH driver = GDALGetDriverByName("MEM");
    GDALDatasetH dataset = driver ? GDALCreate(driver, "", window->rect.width, window->rect.height,
                                               0, GDT_Float32, NULL)
                                  : NULL;
    const size_t pixel_bytes = sizeof(float) * (size_t)window->channels;
    for (int32_t channel = 0; dataset && channel < window->channels; channel++) {
        char options[3][64] = {"DATAPOINTER="};
        CPLPrintPointer(options[0] + strlen(options[0]), window->values + channel, 40);
        (void)snprintf(options[1], sizeof options[1], "PIXELOFFSET=%zu", pixel_bytes);
        (void)snprintf(options[2], sizeof options[2], "LINEOFFSET=%zu",
                       pixel_bytes * window->row_samples);
        GDALAddBand(dataset, GDT_Float32, (char *[]){options[0], options[1], options[2], NULL});
    }
    return dataset;
}

static bool has_voids(const trn_sample_window *window)
{
    const size_t count = trn_rect_samples(window->rect) * (size_t)window->channels;
    size_t voids = 0;
    for (size_t i = 0; i < count; i++)
        voids += isnan(window->values[i]) != 0;
    return voids > 0;
}

bool trn_warper_resample(trn_warper *warper, const trn_sample_window *source,
                         const trn_sample_window *map, terrain_error *error)
{
    trn_gdal_session session;
    trn_gdal_begin(&session);
    warper->windows[0] = source->rect;
    warper->windows[1] = map->rect;
    GDALWarpOptions *options = GDALCreateWarpOptions();
    options->hSrcDS = wrap(source);
    options->hDstDS = wrap(map);
    options->eResampleAlg = GRA_Bilinear;
    options->eWorkingDataType = GDT_Float32;
    options->pfnTransformer = GDALApproxTransform;
    options->pTransformerArg = GDALCreateApproxTransformer(transform, warper, PLACE_TOLERANCE);
    /* Or the filter's width would follow each window's shape, and differ across their borders. */
    options->papszWarpOptions =
        CSLSetNameValue(CSLSetNameValue(NULL, "XSCALE", "1"), "YSCALE", "1");
    GDALWarpInitDefaultBandMapping(options, source->channels);
    if (has_voids(source)) /* GDAL is several times faster without. */
        GDALWarpInitSrcNoDataReal(options, NAN);

    GDALWarpOperationH operation =
        options->hSrcDS && options->hDstDS ? GDALCreateWarpOperation(options) : NULL;
    const bool resampled =
        operation && GDALWarpRegion(operation, 0, 0, map->rect.width, map->rect.height, 0, 0,
                                    source->rect.width, source->rect.height) == CE_None;
    GDALDestroyWarpOperation(operation);
    GDALDestroyApproxTransformer(options->pTransformerArg);
    GDALClose(options->hSrcDS);
    GDALClose(options->hDstDS);
    GDALDestroyWarpOptions(options);
    trn_gdal_end(&session);
    return resampled ||
           IMPORT_FAIL(error, session.out_of_memory ? TERRAIN_ERROR_MEMORY : TERRAIN_ERROR_FORMAT,
                       "GDAL could not resample the files: %s", session.complaint);
}
