#include "import_fixture.h"

#include <terrain/query.h>

int fixture_setup(void **state)
{
    import_fixture *f = calloc(1, sizeof *f);
    if (!f)
        return -1;
    *state = f;
    scratch_create(&f->scratch);
    faults_init(&f->faults);
    f->settings = terrain_settings_create(NULL, NULL);
    f->desc = (terrain_import_desc){.size = sizeof f->desc,
                                    .settings = f->settings,
                                    .hooks = &f->faults.hooks,
                                    .report = &f->report};
    f->report.size = sizeof f->report;
    return f->settings ? 0 : -1;
}

int fixture_teardown(void **state)
{
    import_fixture *f = *state;
    close_map(f);
    const bool clean = faults_clean(&f->faults);
    terrain_settings_destroy(f->settings);
    scratch_remove(&f->scratch);
    free(f);
    return clean ? 0 : -1;
}

void set(import_fixture *f, const char *key, const char *value)
{
    char name[64];
    (void)snprintf(name, sizeof name, "import.%s", key);
    assert_ok(terrain_settings_set(f->settings, name, value, &f->error), f->error);
}

void follow_advice(import_fixture *f, const char *key)
{
    char text[128];
    (void)snprintf(text, sizeof text, "import.%s=", key);
    const char *value = strstr(f->error.message, text);
    if (!value) {
        fail_msg("No %s in: %s", text, f->error.message);
        return;
    }
    value += strlen(text);
    const int length = (int)strcspn(value, " ");
    (void)snprintf(text, sizeof text, "%.*s", length - (value[length - 1] == '.'), value);
    set(f, key, text);
}

void reset_settings(import_fixture *f)
{
    terrain_settings *defaults = terrain_settings_create(NULL, NULL);
    assert_non_null(defaults);
    terrain_settings_copy(f->settings, defaults);
    terrain_settings_destroy(defaults);
}

const char *path_of(import_fixture *f, const char *name)
{
    return scratch_path(&f->scratch, name);
}

void close_map(import_fixture *f)
{
    terrain_world_destroy(f->world);
    free(f->heights);
    f->world = NULL;
    f->heights = NULL;
}

static void read_map(import_fixture *f)
{
    f->info = (terrain_world_info){.size = sizeof f->info};
    assert_ok(terrain_world_get_info(f->world, &f->info, &f->error), f->error);
    const terrain_rect all = {0, 0, f->info.width, f->info.height};
    const size_t count = (size_t)all.width * (size_t)all.height;
    f->heights = malloc(count * (sizeof(float) + 1));
    assert_non_null(f->heights);
    uint8_t *holes = (uint8_t *)(f->heights + count);
    assert_ok(terrain_read_samples(f->world, all, f->heights, holes, &f->error), f->error);
    for (size_t i = 0; i < count; i++)
        if (holes[i])
            f->heights[i] = NAN;
}

bool try_paths(import_fixture *f, const char *const *paths)
{
    close_map(f);
    assert_true(faults_clean(&f->faults));
    faults_init(&f->faults);
    f->error = (terrain_error){TERRAIN_OK, ""};
    f->desc.paths = paths;
    f->desc.path_count = 0;
    while (paths[f->desc.path_count])
        f->desc.path_count++;
    f->world = terrain_import_open(&f->desc, &f->error);
    if (f->world)
        read_map(f);
    return f->world != NULL;
}

void open_paths(import_fixture *f, const char *const *paths)
{
    assert_ok(try_paths(f, paths), f->error);
}

void open_map(import_fixture *f, const char *path)
{
    open_paths(f, LIST(path));
}

void assert_refused(import_fixture *f, const char *const *paths, terrain_code code,
                    const char *const *words)
{
    if (try_paths(f, paths))
        fail_msg("%s was accepted.", paths[0]);
    for (; *words; words++)
        if (f->error.code != code || !strstr(f->error.message, *words))
            fail_msg("Wanted code %d and \"%s\", not code %d: %s", code, *words, f->error.code,
                     f->error.message);
}

void assert_warned(import_fixture *f, const char *text)
{
    if (text ? faults_logged(&f->faults, text) != 1 : f->faults.messages[TERRAIN_LOG_WARNING] > 0)
        fail_msg("Wanted \"%s\" in the log, which has: %s", text ? text : "nothing", f->faults.log);
}

double height_of(const import_fixture *f, int32_t column, int32_t row)
{
    return f->heights[(size_t)row * (size_t)f->info.width + (size_t)column];
}

void assert_near(double found, double wanted, double tolerance)
{
    if (!(fabs(found - wanted) <= tolerance))
        fail_msg("%.12g is not within %g of %.12g.", found, tolerance, wanted);
}

void assert_map(const import_fixture *f, int32_t width, int32_t height,
                double (*wanted)(int32_t column, int32_t row), double tolerance)
{
    assert_int_equal(f->info.width, width);
    assert_int_equal(f->info.height, height);
    uint64_t voids = 0;
    for (int32_t row = 0; row < height; row++)
        for (int32_t column = 0; column < width; column++) {
            const double right = wanted(column, row);
            const double found = height_of(f, column, row);
            voids += isnan(right) != 0;
            if (isnan(right) ? !isnan(found) : !(fabs(found - right) <= tolerance))
                fail_msg("Sample (%d, %d) is %.9g, not %.9g.", column, row, found, right);
        }
    assert_int_equal(f->info.voids, voids);
}

void assert_place(const import_fixture *f, int32_t column, int32_t row, double east, double north)
{
    const double xz[2] = {column * f->info.spacing_x, row * f->info.spacing_z};
    double map[2] = {0};
    assert_true(terrain_world_to_geo(f->world, xz, map));
    assert_near(map[0], east, 1e-7);
    assert_near(map[1], north, 1e-7);
}

const char *run_command(import_fixture *f, const char *command)
{
    static char output[16384];
    char line[2048];
    (void)snprintf(line, sizeof line, "cd '%s' && %s", f->scratch.folder, command);
    FILE *shell = popen(line, "r");
    assert_non_null(shell);
    output[fread(output, 1, sizeof output - 1, shell)] = '\0';
    const int status = pclose(shell);
    if (status != 0)
        fail_msg("%s failed with status %d: %s", command, status, output);
    return output;
}
