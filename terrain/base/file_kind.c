#include "base/file_kind.h"

#include "base/error.h"
#include "base/path.h"

#define SIGNATURE(text)                                                                            \
    {                                                                                              \
        text, sizeof(text) - 1                                                                     \
    }

typedef struct file_signature {
    const char *bytes;
    size_t count;
} file_signature;

typedef struct known_kind {
    const char *name;
    const char *extensions; /* In lower case, each between dots. */
    file_signature signatures[4];
} known_kind;

/* The kinds that we write come first, in the enum's order. The rest are what people keep nearby. */
static const known_kind kinds[] = {
    {"a text file", "", {{0}}},
    {"a .terrain file", ".terrain.", {SIGNATURE("\x89TERRAIN")}},
    {"a file of saved edits", ".edits.", {SIGNATURE("TRNEDITS")}},
    {"a settings file", ".ini.", {{0}}},
    {"a TIFF file",
     ".tif.tiff.",
     {SIGNATURE("II*\0"), SIGNATURE("MM\0*"), SIGNATURE("II+\0"), SIGNATURE("MM\0+")}},
    {"a PNG picture", ".png.", {SIGNATURE("\x89PNG")}},
    {"a PLY mesh", ".ply.", {SIGNATURE("ply\n"), SIGNATURE("ply\r")}},
    {"a JSON file", ".json.geojson.gltf.", {{0}}},
    {"a picture",
     ".jpg.jpeg.jp2.gif.exr.hdr.bmp.tga.pgm.dds.ktx.ktx2.",
     {SIGNATURE("\xFF\xD8\xFF"), SIGNATURE("GIF8"), SIGNATURE("v/1\x01"), SIGNATURE("8BPS")}},
    {"a WebP picture or a recording", ".webp.", {SIGNATURE("RIFF")}},
    {"a file of heights",
     ".hgt.raw.r8.r16.r32.f32.bil.bip.bsq.flt.asc.xyz.dem.dt0.dt1.dt2.ter.bt.img.",
     {SIGNATURE("TERRAGEN"), SIGNATURE("UHL1"), SIGNATURE("ncols"), SIGNATURE("NCOLS")}},
    {"a file of geographic data",
     ".vrt.prj.tfw.pgw.jgw.wld.ovr.nc.h5.gpkg.shp.dbf.las.laz.",
     {SIGNATURE("<VRTDataset"), SIGNATURE("\x89HDF"), SIGNATURE("EHFA_"), SIGNATURE("LASF")}},
    {"an archive",
     ".zip.gz.tgz.tar.xz.zst.7z.",
     {SIGNATURE("PK\3\4"), SIGNATURE("\x1F\x8B\x08"), SIGNATURE("\xFD\x37zXZ"),
      SIGNATURE("7z\xBC\xAF")}},
    {"a database", ".db.sqlite.", {SIGNATURE("SQLite format")}},
    {"a document", ".pdf.xml.md.", {SIGNATURE("%PDF"), SIGNATURE("<?xml")}},
    {"a model", ".glb.obj.fbx.blend.", {SIGNATURE("glTF"), SIGNATURE("BLENDER")}},
    {"a program",
     ".exe.dll.so.c.h.cpp.py.sh.",
     {SIGNATURE("\177ELF"), SIGNATURE("MZ\x90"), SIGNATURE("#!/")}}};

const char *trn_file_kind_name(terrain_file_kind kind)
{
    return (unsigned)kind <= TERRAIN_FILE_JSON ? kinds[kind].name : NULL;
}

static const known_kind *kind_by_signature(const uint8_t *start, size_t count)
{
    for (const known_kind *kind = kinds; kind < kinds + TRN_COUNT(kinds); kind++)
        for (size_t i = 0; i < TRN_COUNT(kind->signatures); i++) {
            const file_signature *mark = &kind->signatures[i];
            if (mark->bytes && mark->count <= count && !memcmp(start, mark->bytes, mark->count))
                return kind;
        }
    return NULL;
}

static const known_kind *kind_by_extension(const char *path)
{
    const char *extension = strrchr(trn_path_name(path), '.');
    char wanted[16] = {0};
    if (!extension || strlen(extension) + 2 > sizeof wanted)
        return NULL;
    for (size_t i = 0; extension[i]; i++)
        wanted[i] = (char)(extension[i] | (extension[i] >= 'A' && extension[i] <= 'Z' ? 0x20 : 0));
    wanted[strlen(wanted)] = '.';
    for (const known_kind *kind = kinds; kind < kinds + TRN_COUNT(kinds); kind++)
        if (strstr(kind->extensions, wanted))
            return kind;
    return NULL;
}

/* Keeps the ASCII characters, which is enough to see the syntax in UTF-8 and UTF-16 alike.
 * False if the bytes are not text. */
static bool take_ascii(const uint8_t *start, size_t count, char *ascii)
{
    const bool little = count >= 2 && start[0] == 0xFF && start[1] == 0xFE;
    const bool big = count >= 2 && start[0] == 0xFE && start[1] == 0xFF;
    const size_t step = little || big ? 2 : 1;
    for (size_t i = 0; i + step <= count; i += step) {
        const int letter = step == 1 ? start[i] : start[i + big] | start[i + little] << 8;
        if (letter < '\t' || (letter > '\r' && letter < 0x1A))
            return false;
        if (letter < 0x80)
            *ascii++ = (char)letter;
    }
    *ascii = '\0';
    return true;
}

/* Judges by the first line that is not blank or a comment. */
static const known_kind *kind_of_text(const char *text)
{
    static const char blanks[] = " \t\r\n";
    for (text += strspn(text, blanks); *text == ';' || *text == '#'; text += strspn(text, blanks))
        text += strcspn(text, "\r\n");
    const size_t name = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_.");
    if (name > 0 && text[name + strspn(text + name, " \t")] == '=')
        return &kinds[TERRAIN_FILE_SETTINGS];
    if (*text != '[' && *text != '{')
        return NULL;
    const char first = (char)(text[1 + strspn(text + 1, blanks)] | 0x20);
    const bool section = *text == '[' && first >= 'a' && first <= 'z';
    return &kinds[section ? TERRAIN_FILE_SETTINGS : TERRAIN_FILE_JSON];
}

const char *trn_other_file_kind(terrain_file_kind kind, const char *path, const uint8_t *start,
                                size_t count)
{
    if (count == 0)
        return NULL;
    const known_kind *own = &kinds[kind];
    char ascii[TRN_KIND_SAMPLE_BYTES + 1];
    const bool is_text = take_ascii(start, count, ascii);
    const bool writes_text = !own->signatures[0].bytes;
    const known_kind *found = kind_by_signature(start, count);
    if (!found && is_text)
        found = kind_of_text(ascii);
    /* Raw heights have no signature, and neither has a damaged file. */
    if (!found)
        found = kind_by_extension(path);
    if (found)
        return found == own ? NULL : found->name;
    if (is_text == writes_text)
        return NULL;
    return is_text ? kinds[TERRAIN_FILE_TEXT].name : "a binary file";
}
