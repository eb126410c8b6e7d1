/* terrain-bench: docs/performance.md gives the method. */
#include "bench/bench.h"
#include "bench/maps.h"
#include "bench/sections/opening.h"
#include "gl/png.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

bool bench_has_backend(const bench *self, const char *backend)
{
    return options_choose(self->options.methods, backend) &&
           (strcmp(backend, "vertex") == 0 || gl_has_tessellation());
}

const char *bench_large_world(bench *self)
{
    if (!self->large_path)
        self->large_path = maps_bake_hills(&self->options, self->options.large_side);
    return self->large_path;
}

void bench_keep_picture(const bench *self, const char *name, size_t view, const uint8_t *picture)
{
    if (!self->options.pictures)
        return;
    char *path = format_text("%s/%s-%zu.png", self->options.out, name, view + 1);
    MUST(gl_write_png(path, self->options.width, self->options.height, picture, &error));
    free(path);
}

static void make_folder(const char *path)
{
    if (mkdir(path, 0777) != 0 && errno != EEXIST)
        give_up("Cannot make the folder \"%s\": %s.", path, strerror(errno));
}

static void run_sections(bench *self)
{
    static const struct {
        const char *name;
        void (*run)(bench *self);
    } sections[] = {
        {"compare", section_compare}, {"moving", section_moving},     {"area", section_area},
        {"open", section_open},       {"scale", section_scale},       {"queries", section_queries},
        {"ogre", section_ogre},       {"flight", section_flight},     {"soak", section_soak},
        {"link", section_link},       {"travel", section_travel},     {"edits", section_edits},
        {"scope", section_scope},     {"teleport", section_teleport}, {"crowd", section_crowd},
#ifdef BENCH_HAS_VULKAN
        {"apis", section_apis},
#endif
    };
    const char *chosen = self->options.sections;
    for (size_t i = 0; i < COUNT(sections); i++) {
        const bool implied = sections[i].run == section_compare && options_choose(chosen, "sweep");
        if (!implied && !options_choose(chosen, sections[i].name))
            continue;
        const double start = now_ms();
        sections[i].run(self);
        fprintf(stderr, "(%s took %.1f s)\n", sections[i].name, (now_ms() - start) / 1e3);
    }
}

static void run(bench *self)
{
    options *chosen = &self->options;
    make_folder(chosen->work);
    make_folder(chosen->out);
    self->map_path = maps_bake_chosen(chosen);
    terrain_world *world = maps_open(self->map_path, NULL, chosen->settings, NULL);
    self->views = views_load(chosen->views, world);
    terrain_world_destroy(world);

    stage_create(&self->stage, chosen->width, chosen->height);
    if (!chosen->rounds)
        chosen->rounds = self->stage.software ? 3 : 31;
    char *json_path = format_text("%s/results.json", chosen->out);
    report_open(&self->report, json_path, chosen->map, (const char *)glGetString(GL_RENDERER),
                self->stage.software);
    run_sections(self);
    report_close(&self->report);
    stage_destroy(&self->stage);
    free(json_path);
    free(self->map_path);
    free(self->large_path);
}

int main(int count, char **arguments)
{
    bench self = {.options = options_parse(count, arguments)};
    if (self.options.child)
        opening_child(&self.options);
    else
        run(&self);
    terrain_settings_destroy(self.options.settings);
    return 0;
}
