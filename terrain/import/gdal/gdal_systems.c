/* Coordinate systems. */
#include <stdio.h>

#include "import/gdal/gdal_session.h"

static const double DEGREES_IN_A_RADIAN = 57.29577951308232;
static const double EARTH_RADIUS = 6371000;

OGRSpatialReferenceH trn_gdal_parse_system(const char *text)
{
    OGRSpatialReferenceH reference = OSRNewSpatialReference(NULL);
    const bool codes =
        strncmp(text, "EPSG:", 5) == 0 && text[5 + strspn(text + 5, "0123456789+")] == '\0';
    char *wkt = (char *)text;
    const bool bracketed = text[strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_ ")] == '[';
    if (codes ? OSRSetFromUserInput(reference, text) != OGRERR_NONE
              : !bracketed || OSRImportFromWkt(reference, &wkt) != OGRERR_NONE) {
        OSRRelease(reference);
        return NULL;
    }
    OSRSetAxisMappingStrategy(reference, OAMS_TRADITIONAL_GIS_ORDER);
    return reference;
}

/* Free it with CPLFree. */
static char *to_wkt(OGRSpatialReferenceH reference)
{
    static const char *const OPTIONS[] = {"FORMAT=WKT2_2018", "MULTILINE=NO", NULL};
    char *wkt = NULL;
    OSRExportToWktEx(reference, &wkt, OPTIONS);
    return wkt ? wkt : CPLStrdup("");
}

static OGRSpatialReferenceH horizontal_part(OGRSpatialReferenceH reference)
{
    OGRSpatialReferenceH part = OSRClone(reference);
    OSRDemoteTo2D(part, NULL);
    OSRSetAxisMappingStrategy(part, OAMS_TRADITIONAL_GIS_ORDER);
    return part;
}

static bool points_down(OGRSpatialReferenceH reference)
{
    OGRAxisOrientation direction = OAO_Other;
    return OSRIsCompound(reference) && OSRGetAxis(reference, "VERT_CS", 0, &direction) &&
           direction == OAO_Down;
}

/* The same datum as the file's vertical system, but in metres and upwards, as baked heights are. */
static OGRSpatialReferenceH with_heights_in_metres(OGRSpatialReferenceH reference)
{
    const char *datum = OSRGetAttrValue(reference, "VERT_DATUM", 0);
    char name[200];
    (void)snprintf(name, sizeof name, "%s height", datum ? datum : "unknown");
    OGRSpatialReferenceH vertical = OSRNewSpatialReference(NULL);
    OSRSetVertCS(vertical, name, datum ? datum : "unknown", 2005);
    int count = 0;
    int *confidences = NULL;
    OGRSpatialReferenceH *matches = OSRFindMatches(vertical, NULL, &count, &confidences);
    OGRSpatialReferenceH named = count > 0 && confidences[0] >= 70 ? matches[0] : vertical;

    OGRSpatialReferenceH horizontal = horizontal_part(reference);
    OGRSpatialReferenceH whole = OSRNewSpatialReference(NULL);
    (void)snprintf(name, sizeof name, "%.90s + %.90s", OSRGetName(horizontal), OSRGetName(named));
    const bool joined = OSRSetCompoundCS(whole, name, horizontal, named) == OGRERR_NONE;
    OSRFreeSRSArray(matches);
    CPLFree(confidences);
    OSRRelease(vertical);
    OSRRelease(joined ? horizontal : whole);
    return joined ? whole : horizontal;
}

static const char *epsg_code(OGRSpatialReferenceH reference, const char *part)
{
    const char *authority = OSRGetAuthorityName(reference, part);
    return authority && EQUAL(authority, "EPSG") ? OSRGetAuthorityCode(reference, part) : NULL;
}

/* As EPSG codes if they say all of it, and else as WKT. Free it with CPLFree. */
static char *to_text(OGRSpatialReferenceH reference)
{
    char codes[64] = "";
    const char *part = OSRIsProjected(reference) ? "PROJCS" : "GEOGCS";
    const bool compound = OSRIsCompound(reference);
    if (epsg_code(reference, compound ? part : NULL))
        (void)snprintf(codes, sizeof codes, "EPSG:%s",
                       epsg_code(reference, compound ? part : NULL));
    if (compound && epsg_code(reference, "VERT_CS"))
        (void)snprintf(codes + strlen(codes), 32, "+%s", epsg_code(reference, "VERT_CS"));
    OGRSpatialReferenceH coded = trn_gdal_parse_system(codes);
    double shift[7];
    OSRSetAxisMappingStrategy(reference, OAMS_TRADITIONAL_GIS_ORDER);
    const bool same =
        coded && OSRIsSame(coded, reference) && OSRGetTOWGS84(reference, shift, 7) != OGRERR_NONE;
    if (coded)
        OSRRelease(coded);
    return same ? CPLStrdup(codes) : to_wkt(reference);
}

static void find_equal(trn_coordinate_system *system, OGRSpatialReferenceH reference)
{
    static const char *const OPTIONS[] = {"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES",
                                          "CRITERION=EQUIVALENT_EXCEPT_AXIS_ORDER_GEOGCRS", NULL};
    OGRSpatialReferenceH ours = horizontal_part(reference);
    for (const trn_coordinate_system *other = system->next; other && system->horizontal == system;
         other = other->next) {
        OGRSpatialReferenceH whole =
            other->horizontal == other ? trn_gdal_parse_system(other->text) : NULL;
        if (!whole)
            continue;
        OGRSpatialReferenceH theirs = horizontal_part(whole);
        if (OSRIsSameEx(ours, theirs, OPTIONS) ||
            (system->local && other->local && system->unit == other->unit))
            system->horizontal = other;
        OSRRelease(theirs);
        OSRRelease(whole);
    }
    OSRRelease(ours);
}

static const trn_coordinate_system *add_system(trn_importer *importer, const char *as_declared,
                                               OGRSpatialReferenceH reference, terrain_error *error)
{
    const bool depth = points_down(reference);
    const double height_unit =
        OSRIsCompound(reference) ? OSRGetTargetLinearUnits(reference, "VERT_CS", NULL) : NAN;
    OGRSpatialReferenceH baked = depth || fabs(height_unit - 1) > 0
                                     ? with_heights_in_metres(reference)
                                     : OSRClone(reference);
    char *text = to_text(baked);
    trn_coordinate_system *system = trn_add_system(importer, as_declared, text, error);
    CPLFree(text);
    OSRRelease(baked);
    if (!system)
        return NULL;

    const char *name = OSRGetName(reference);
    const char *code = epsg_code(reference, NULL);
    (void)snprintf(system->name, sizeof system->name, code ? "%.130s (EPSG:%s)" : "%.130s%s",
                   name ? name : "unnamed", code ? code : "");
    system->geographic = OSRIsGeographic(reference);
    system->local = !system->geographic && !OSRIsProjected(reference);
    system->unit = system->geographic ? OSRGetAngularUnits(reference, NULL) * DEGREES_IN_A_RADIAN
                                      : OSRGetLinearUnits(reference, NULL);
    if (!(system->unit > 0) || fabs(system->unit - 1) < 1e-12)
        system->unit = 1;
    system->extraterrestrial =
        !system->local && fabs(OSRGetSemiMajor(reference, NULL) / EARTH_RADIUS - 1) > 0.01;
    system->height_unit = height_unit;
    system->depth = depth;
    find_equal(system, reference);
    return system;
}

const trn_coordinate_system *
trn_gdal_take_system(trn_importer *importer, OGRSpatialReferenceH reference, terrain_error *error)
{
    char *wkt = to_wkt(reference);
    const trn_coordinate_system *system = trn_known_system(importer, wkt);
    system = system ? system : add_system(importer, wkt, reference, error);
    CPLFree(wkt);
    return system;
}

const trn_coordinate_system *trn_gis_degrees(trn_importer *importer, terrain_error *error)
{
    const trn_coordinate_system *system = trn_known_system(importer, "EPSG:4326");
    if (system)
        return system;
    trn_gdal_session session;
    trn_gdal_begin(&session);
    OGRSpatialReferenceH reference = trn_gdal_parse_system("EPSG:4326");
    if (reference) {
        system = add_system(importer, "EPSG:4326", reference, error);
        OSRRelease(reference);
    } else {
        trn_import_set_error(error, TERRAIN_ERROR_IO,
                             "Coordinate systems cannot be looked up, because PROJ cannot find "
                             "proj.db. Install PROJ's data, or set PROJ_DATA to the folder that "
                             "holds it.");
    }
    trn_gdal_end(&session);
    return system;
}

static bool project_to_angles(OGRSpatialReferenceH reference, trn_plane_point *points, size_t count)
{
    OGRSpatialReferenceH angles = OSRCloneGeogCS(reference);
    if (!angles)
        return false;
    OSRSetAxisMappingStrategy(angles, OAMS_TRADITIONAL_GIS_ORDER);
    const double unit = OSRGetAngularUnits(angles, NULL) * DEGREES_IN_A_RADIAN;
    const bool projected = OSRIsProjected(reference);
    OGRCoordinateTransformationH way =
        projected ? OCTNewCoordinateTransformation(reference, angles) : NULL;
    bool moved = way || !projected;
    for (trn_plane_point *point = points; moved && point < points + count; point++) {
        moved = !way || OCTTransform(way, 1, &point->x, &point->y, NULL);
        *point = (trn_plane_point){point->x * unit, point->y * unit};
    }
    OCTDestroyCoordinateTransformation(way);
    OSRRelease(angles);
    return moved;
}

bool trn_gis_to_degrees(const trn_coordinate_system *system, trn_plane_point *points, size_t count,
                        double radii[2])
{
    trn_gdal_session session;
    trn_gdal_begin(&session);
    OGRSpatialReferenceH whole = system->local ? NULL : trn_gdal_parse_system(system->text);
    bool moved = false;
    if (whole) {
        OGRSpatialReferenceH reference = horizontal_part(whole);
        radii[0] = OSRGetSemiMajor(reference, NULL);
        radii[1] = OSRGetSemiMinor(reference, NULL);
        moved = project_to_angles(reference, points, count);
        OSRRelease(reference);
        OSRRelease(whole);
    }
    trn_gdal_end(&session);
    return moved;
}
