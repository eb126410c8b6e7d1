#include "import/source_format.h"

#include "import/formats/format_readers.h"
#include "import/gis_archives.h"
#include "import/source_text.h"

static const char TEXT_GRID_ENDINGS[] = ".asc|.xyz|.csv|.txt";

typedef struct first_bytes {
    char bytes[8];
} first_bytes;

/* Leaves the file open. */
static bool read_signature(trn_source_file *file, const terrain_hooks *hooks, const char *path,
                           first_bytes *signature, terrain_error *error)
{
    *signature = (first_bytes){{0}};
    return trn_source_open(file, hooks, path, error) &&
           trn_source_read(
               file, 0, signature->bytes,
               file->length < sizeof *signature ? (size_t)file->length : sizeof *signature, error);
}

#define STARTS_WITH(signature, text) (memcmp((signature).bytes, text, sizeof(text) - 1) == 0)

static bool is_tiff(first_bytes signature)
{
    return STARTS_WITH(signature, "II*\0") || STARTS_WITH(signature, "MM\0*") ||
           STARTS_WITH(signature, "II+\0") || STARTS_WITH(signature, "MM\0+");
}

static bool is_png(first_bytes signature)
{
    return STARTS_WITH(signature, "\x89PNG\r\n\x1a\n");
}

static bool has_byte_order_mark(first_bytes signature)
{
    return STARTS_WITH(signature, "\xEF\xBB\xBF");
}

static bool is_text_grid(first_bytes signature)
{
    return trn_ending_among(signature.bytes + (has_byte_order_mark(signature) ? 3 : 0), 5,
                            "ncols|nrows");
}

bool trn_is_baked(const terrain_hooks *hooks, const char *path)
{
    if (trn_is_among(trn_source_extension(path), ".terrain"))
        return true;
    trn_source_file file = {.path = path};
    first_bytes signature;
    const bool baked = !trn_is_in_archive(path) && trn_source_exists(path) &&
                       read_signature(&file, hooks, path, &signature, NULL) &&
                       STARTS_WITH(signature, "\x89TERRAIN");
    trn_source_close(&file);
    return baked;
}

bool trn_check_contents(trn_importer *importer, const char *path, terrain_error *error)
{
    if (trn_is_archive(path) && !trn_is_in_archive(path))
        return trn_gis_check_archive(importer, path, error);
    trn_source_file file;
    first_bytes signature;
    const bool sound = read_signature(&file, &importer->hooks, path, &signature, error) &&
                       (!is_png(signature) || trn_png_check(importer, &file, error)) &&
                       (!is_text_grid(signature) || trn_text_grid_check(importer, &file, error)) &&
                       (!is_tiff(signature) || trn_tiff_check_blocks(importer, path, error));
    trn_source_close(&file);
    return sound;
}

/* Leaves to GDAL what none of our own readers takes. */
static bool describe_samples(trn_importer *importer, const trn_source_file *file,
                             first_bytes signature, trn_source_raster *raster, terrain_error *error)
{
    const char *path = raster->path;
    const trn_import_options *options = &importer->options;
    char header[TERRAIN_PATH_BYTES];
    const bool typed = !raster->picture && *options->raw_type;
    if (file->length == 0)
        return IMPORT_REFUSE(error, "%s is empty.", path);

    /* Headerless samples can spell any short signature, so there the name decides. */
    if (trn_is_named(path, ".hgt"))
        return trn_hgt_describe(importer, file->length, raster, error);
    if (trn_is_named(path, ".r8|.r16|.r32|.raw"))
        return (!typed && options->raw_size[0] == 0 &&
                trn_find_sidecar(path, TRN_SIDECAR_HDR, header)) ||
               trn_raw_describe(importer, file, raster, error);
    if (is_tiff(signature))
        return trn_tiff_describe(importer, raster, error);
    if (is_png(signature))
        return trn_png_describe(file, raster, error);
    if (STARTS_WITH(signature, "v/1\1"))
        return trn_exr_describe(&importer->hooks, raster, error);
    if (STARTS_WITH(signature, "\x89TERRAIN"))
        return IMPORT_REFUSE(
            error, "%s is baked already. Open it on its own, or import its sources.", path);
    if (STARTS_WITH(signature, "PK\3\4") || STARTS_WITH(signature, "\x1f\x8b\x08"))
        return IMPORT_REFUSE(error, "%s is an archive. Unpack it, or end its name with %s.", path,
                             signature.bytes[0] == 'P' ? ".zip" : ".gz");
    if (trn_is_named(path, TEXT_GRID_ENDINGS) &&
        (STARTS_WITH(signature, "\xFF\xFE") || STARTS_WITH(signature, "\xFE\xFF")))
        return IMPORT_REFUSE(error, "%s is UTF-16 text. Save it as UTF-8 or ASCII.", path);
    raster->marked_text = trn_is_named(path, TEXT_GRID_ENDINGS) && has_byte_order_mark(signature);
    if (trn_is_named(path, ".bz2|.xz|.zst|.7z|.rar"))
        return IMPORT_REFUSE(error, "%s is an archive other than zip, gzip and tar. Unpack it.",
                             path);
    if (!typed && !raster->picture && !is_text_grid(signature) &&
        trn_is_named(path, ".xyz|.csv|.txt"))
        return trn_points_describe(importer, file, raster, error);
    return !typed || trn_is_named(path, ".tif|.tiff|.png|.exr|.jpg|.jpeg|.webp") ||
           trn_raw_describe(importer, file, raster, error);
}

static bool check_numbers(const trn_source_raster *raster, terrain_error *error)
{
    const double *t = raster->transform;
    if (raster->placed && !(isnormal(trn_affine_determinant(t)) && isfinite(t[0] + t[3])))
        return IMPORT_REFUSE(
            error, "The georeferencing of %s is damaged: its cells have no size, or no place.",
            raster->path);
    return (isfinite(raster->scale) && raster->scale != 0 && isfinite(raster->offset)) ||
           IMPORT_REFUSE(error, "%s declares a scale or offset that leaves no heights.",
                         raster->path);
}

bool trn_raster_describe(trn_importer *importer, trn_source_raster *raster, terrain_error *error)
{
    trn_source_file file;
    first_bytes signature;
    raster->scale = 1;
    const bool described =
        read_signature(&file, &importer->hooks, raster->path, &signature, error) &&
        describe_samples(importer, &file, signature, raster, error);
    trn_source_close(&file);
    if (!described || !trn_add_input(importer, raster->path, error) ||
        !trn_gis_describe(importer, raster, error) || !check_numbers(raster, error))
        return false;
    /* Without a nodata value, the blocks that a sparse TIFF leaves out are zeros. */
    if (is_tiff(signature) && !raster->has_nodata && raster->area_count > 0 &&
        raster->areas[0].width > 0)
        raster->area_count = 0;
    const bool checked_when_decoded =
        raster->library == TRN_DECODED_BY_LIBTIFF && !raster->layout.in_order;
    return checked_when_decoded ||
           !(is_png(signature) || is_tiff(signature) || is_text_grid(signature)) ||
           raster->library == TRN_NOT_CODED ||
           trn_path_list_add(&importer->hooks, &importer->unchecked, raster->path, error);
}
