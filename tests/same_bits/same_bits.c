/* Every platform and compiler must give the answers whose hashes are recorded here.
 *
 *     test-same-bits write FOLDER   makes a map, settings and edits, saves them, and reads them
 *     test-same-bits read FOLDER    reads those that another platform saved
 *
 * Other tests show that the answers are right. A change that is meant to alter them alters these
 * hashes too: copy the new ones from the failure, and tell users in the changelog. */
#include <inttypes.h>
#include <stdio.h>

#include "answer_digests.h"
#include "witness_world.h"

typedef struct recorded_case {
    const char *name;
    uint64_t hashes[QUESTION_COUNT];
} recorded_case;

static const recorded_case generated = {"generated",
                                        {0xD6C1AA1EA1EE6E86, 0xEB4454672BB7418A, 0x23645CECA3658D3D,
                                         0x000793F3AC12A77C, 0x4124C8D93A1C4F9C,
                                         0xFC3D3A9D5A5AD3A2}};
static const recorded_case baked = {"baked",
                                    {0xAC878B963B22C7C1, 0x8612AD42AA67D891, 0x0A43BB25BA948409,
                                     0x9D888D6284383AEC, 0xB5238CE9B8947C31, 0x3D6DA591F0F7D2BE}};
static const recorded_case edited = {"edited",
                                     {0xDADFD82E821BC4C8, 0x6200A45A3E7A59DF, 0xC424F0A884331929,
                                      0x4811F92AE8EF9483, 0x843D130A0635EC45, 0x1E9D9D52435B7DC9}};
static const recorded_case arid = {"arid and linear",
                                   {0xA9A2910472449657, 0x2A2857CB50F9741F, 0xEC1EDB26A035F1B0,
                                    0x0D56E05D229CAC18, 0x52D0C3A6900C601D, 0x03165728BA48518B}};

typedef struct saved_files {
    char map[TERRAIN_PATH_BYTES], settings[TERRAIN_PATH_BYTES], edits[TERRAIN_PATH_BYTES];
} saved_files;

/* Returns the number of questions that were answered otherwise. */
static int compare(terrain_world *world, terrain_area area, const recorded_case *recorded)
{
    int differing = 0;
    for (int asked = 0; asked < QUESTION_COUNT; asked++) {
        const answer_digest digest = digest_answers(world, area, (question)asked);
        const bool same = digest.found > 0 && digest.hash == recorded->hashes[asked];
        printf("%-16s %-10s %6u found  0x%016" PRIX64 "  %s\n", recorded->name,
               question_name((question)asked), (unsigned)digest.found, digest.hash,
               same ? "same" : "DIFFERENT");
        differing += !same;
    }
    return differing;
}

static bool try_generator(const terrain_settings *settings, int *differing, terrain_error *error)
{
    TERRAIN_DECLARE(terrain_source, source);
    terrain_generator *generator =
        terrain_generator_create(TERRAIN_MAX_SIDE, 3, NULL, &source, error);
    const terrain_world_desc desc = {.size = sizeof desc, .source = &source, .settings = settings};
    terrain_world *world = generator ? terrain_world_create(&desc, error) : NULL;
    const bool made = world != NULL;
    if (made)
        *differing += compare(world, witness_area(), &generated);
    terrain_world_destroy(world);
    terrain_generator_destroy(generator);
    return made;
}

static terrain_world *open_map(const saved_files *files, const terrain_settings *settings,
                               terrain_error *error)
{
    const terrain_world_desc desc = {.size = sizeof desc, .path = files->map, .settings = settings};
    return terrain_world_create(&desc, error);
}

static bool write_files(const saved_files *files, int *differing, terrain_error *error)
{
    terrain_settings *settings = terrain_settings_create(NULL, error);
    const bool ready = settings && witness_configure(settings, error) &&
                       try_generator(settings, differing, error) &&
                       terrain_settings_save(settings, files->settings, error) &&
                       witness_bake(files->map, settings, error);
    terrain_world *world = ready ? open_map(files, settings, error) : NULL;
    const bool written =
        world && witness_edit(world, error) && terrain_save_edits(world, files->edits, error);
    if (written)
        *differing += compare(world, witness_area(), &edited);
    terrain_world_destroy(world);
    terrain_settings_destroy(settings);
    return written;
}

static bool try_saved_world(terrain_world *world, terrain_settings *settings, const char *edits,
                            int *differing, terrain_error *error)
{
    *differing += compare(world, witness_area(), &baked);
    if (!terrain_load_edits(world, edits, error))
        return false;
    *differing += compare(world, witness_area(), &edited);
    if (!terrain_settings_set(settings, "look.climate", "arid", error) ||
        !terrain_settings_set(settings, "surface.smoothing", "linear", error) ||
        !terrain_world_configure(world, settings, error))
        return false;
    *differing += compare(world, witness_area(), &arid);
    return true;
}

static bool read_files(const saved_files *files, int *differing, terrain_error *error)
{
    terrain_settings *settings = terrain_settings_create(NULL, error);
    const bool ready = settings && terrain_settings_load(settings, files->settings, error);
    terrain_world *world = ready ? open_map(files, settings, error) : NULL;
    const bool read = world && try_saved_world(world, settings, files->edits, differing, error);
    terrain_world_destroy(world);
    terrain_settings_destroy(settings);
    return read;
}

int main(int count, char **arguments)
{
    const bool writes = count == 3 && strcmp(arguments[1], "write") == 0;
    if (!writes && (count != 3 || strcmp(arguments[1], "read") != 0)) {
        printf("Usage: test-same-bits write|read FOLDER\n");
        return 2;
    }
    saved_files files;
    (void)snprintf(files.map, sizeof files.map, "%s/witness.terrain", arguments[2]);
    (void)snprintf(files.settings, sizeof files.settings, "%s/witness.ini", arguments[2]);
    (void)snprintf(files.edits, sizeof files.edits, "%s/witness.edits", arguments[2]);

    terrain_error error;
    int differing = 0;
    if ((writes && !(terrain_folder_create(arguments[2], &error) &&
                     write_files(&files, &differing, &error))) ||
        !read_files(&files, &differing, &error)) {
        printf("%s\n", error.message);
        return 1;
    }
    return differing > 0;
}
