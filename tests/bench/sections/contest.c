#include "bench/sections/contest.h"

#include "bench/methods/baseline.h"
#include "bench/methods/product.h"

#include <math.h>
#include <stdlib.h>

const char *const family_names[FAMILIES] = {"tessellation", "vertex", "grid", "quadtree", "floor"};
const char *const shading_names[SHADINGS] = {"pixel", "vertex"};

static method *create_method(contest *self, family kind, shading shaded)
{
    static const baseline_kind baselines[FAMILIES] = {[FAMILY_GRID] = BASELINE_GRID,
                                                      [FAMILY_QUADTREE] = BASELINE_QUADTREE,
                                                      [FAMILY_FLOOR] = BASELINE_FLOOR};
    const options *chosen = &self->bench->options;
    const bool tessellates = kind == FAMILY_TESSELLATION || kind == FAMILY_GRID;
    if (!options_choose(chosen->methods, family_names[kind]) ||
        !options_choose(chosen->normals, shading_names[shaded]) ||
        (tessellates && !gl_has_tessellation()))
        return NULL;
    if (kind > FAMILY_VERTEX) {
        if (!self->map.samples)
            whole_map_create(&self->map, &self->meters.samples);
        return baseline_create(baselines[kind], &self->map, shaded == SHADING_PIXEL);
    }
    const char *const changes[] = {"tessellation.backend", family_names[kind], "surface.normals",
                                   shading_names[shaded], NULL};
    const product_desc desc = {
        .path = self->bench->map_path, .settings = chosen->settings, .changes = changes};
    return &product_create(&desc)->base;
}

contest *contest_create(bench *owner)
{
    contest *self = NEW(contest, 1);
    self->bench = owner;
    view_meters_create(&self->meters, owner);
    const double ours =
        terrain_settings_get_number(owner->options.settings, "tessellation.max_error_pixels");
    const double pixels[FAMILIES] = {ours, ours, owner->options.grid, owner->options.quadtree, 4};
    for (shading shaded = 0; shaded < SHADINGS; shaded++)
        for (family kind = 0; kind < FAMILIES; kind++) {
            entrant *added = &self->entrants[ENTRANT(shaded, kind)];
            added->method = create_method(self, kind, shaded);
            added->pixels = pixels[kind];
            if (added->method)
                self->chosen[self->count++] = added;
            snprintf(added->name, sizeof added->name, "%s-%s", family_names[kind],
                     shading_names[shaded]);
        }
    return self;
}

void contest_destroy(contest *self)
{
    for (size_t i = 0; i < self->count; i++)
        self->chosen[i]->method->destroy(self->chosen[i]->method);
    if (self->map.samples)
        whole_map_destroy(&self->map);
    view_meters_destroy(&self->meters);
    free(self);
}

static double mean_error(contest *self, const entrant *who, double pixels)
{
    view_error errors[MAX_VIEWS];
    who->method->set_pixels(who->method, pixels);
    view_meters_measure(&self->meters, who->method, who->name, errors);
    double sum = 0;
    for (size_t view = 0; view < self->meters.view_count; view++)
        sum += errors[view].found.percentile;
    return sum / (double)self->meters.view_count;
}

/* To 1%. Error grows about as the setting does, so the bracket starts from a good guess. */
static double cheapest_setting(contest *self, const entrant *who, double allowed)
{
    const double finest = 0.25, coarsest = 64;
    double good = 0, bad = INFINITY, tried = 4;
    while (bad > good * 1.01 && good < coarsest) {
        const double error = mean_error(self, who, tried);
        *(error <= allowed ? &good : &bad) = tried;
        if (bad <= finest)
            give_up("%s cannot reach an error of %.3g pixels.", who->name, allowed);
        const double guess = tried * fmin(fmax(allowed / error, 0.5), 2);
        tried = good == 0 ? guess / 1.05 : isinf(bad) ? guess * 1.05 : sqrt(good * bad);
        /* A setting that prints exactly can be given to a later run. */
        tried = round(tried * 1000) / 1000;
    }
    return good;
}

static const entrant *first_of(const contest *self, family kind)
{
    for (shading shaded = 0; shaded < SHADINGS; shaded++)
        if (self->entrants[ENTRANT(shaded, kind)].method)
            return &self->entrants[ENTRANT(shaded, kind)];
    return NULL;
}

static double allowed_error(contest *self)
{
    if (self->bench->options.error > 0)
        return self->bench->options.error;
    for (family kind = FAMILY_TESSELLATION; kind <= FAMILY_VERTEX; kind++) {
        const entrant *ours = first_of(self, kind);
        if (ours)
            return mean_error(self, ours, ours->pixels);
    }
    give_up("With no back end of terrain's to match, the baselines need --error.");
}

void contest_equalise(contest *self)
{
    double allowed = NAN;
    for (family kind = FAMILY_GRID; kind <= FAMILY_QUADTREE; kind++) {
        const entrant *who = first_of(self, kind);
        if (!who || who->pixels > 0)
            continue;
        allowed = isnan(allowed) ? allowed_error(self) : allowed;
        const double pixels = cheapest_setting(self, who, allowed);
        for (shading shaded = 0; shaded < SHADINGS; shaded++)
            self->entrants[ENTRANT(shaded, kind)].pixels = pixels;
        fprintf(stderr, "An error of %.3f pixels needs --%s %g\n", allowed, family_names[kind],
                pixels);
    }
}

static uint8_t *draw_picture(contest *self, method *drawn, size_t view)
{
    stage_frame(&self->bench->stage, drawn, &self->meters.cameras[view], 0);
    return stage_picture(&self->bench->stage);
}

static double count_culled_pixels(contest *self, method *drawn, size_t view, const uint8_t *culled)
{
    drawn->no_cull = true;
    uint8_t *whole = draw_picture(self, drawn, view);
    drawn->no_cull = false;
    size_t changed = 0;
    const size_t count =
        (size_t)self->meters.cameras[view].width * (size_t)self->meters.cameras[view].height;
    for (size_t i = 0; i < count; i++)
        changed += memcmp(whole + 4 * i, culled + 4 * i, 4) != 0;
    free(whole);
    return (double)changed;
}

static void settle_and_score(contest *self, entrant *who, size_t view, double factor)
{
    const mesh_error_result found = who->errors[view].found;
    const bool skips_ground = who->errors[view].skips_ground;
    who->method->update(who->method, &self->meters.cameras[view], TERRAIN_UPDATE_SETTLE);
    const method_memory memory = who->method->memory(who->method);
    uint8_t *picture = draw_picture(self, who->method, view);
    if (factor == 1)
        bench_keep_picture(self->bench, who->name, view, picture);
    who->views[view] =
        (score){.pixels = who->pixels * factor,
                .triangles = (double)found.triangles,
                .error = found.percentile,
                .max_error = found.maximum,
                .gpu_mib = memory.gpu_mib,
                .ram_mib = memory.ram_mib,
                .coverage = stage_coverage(&self->bench->stage, picture),
                .culled_pixels =
                    skips_ground ? count_culled_pixels(self, who->method, view, picture) : NAN};
    free(picture);
}

/* The methods take turns, so that a change in the machine's speed falls on all alike. */
static void time_frames(contest *self, size_t view, size_t rounds)
{
    stage *scene = &self->bench->stage;
    const terrain_camera *camera = &self->meters.cameras[view];
    /* A GPU raises its clocks only under load, and a driver recompiles what it sees used. */
    const double warm_until = now_ms() + (scene->software ? 0 : self->warm ? 100 : 1500);
    while (now_ms() < warm_until)
        for (size_t i = 0; i < self->count; i++)
            stage_busy_frame(scene, self->chosen[i]->method, camera);
    self->warm = true;

    frame_cost *costs = NEW(frame_cost, rounds * self->count);
    for (size_t round = 0; round < rounds; round++)
        for (size_t i = 0; i < self->count; i++)
            costs[i * rounds + round] = stage_busy_frame(scene, self->chosen[i]->method, camera);
    for (size_t i = 0; i < self->count; i++) {
        const frame_cost usual = cost_quantile(costs + i * rounds, rounds, 0.5);
        self->chosen[i]->views[view].gpu_ms = usual.gpu;
        self->chosen[i]->views[view].cpu_ms = usual.update + (scene->software ? 0 : usual.submit);
    }
    free(costs);
}

static score combine(const score *views, size_t count)
{
    score all = {.pixels = views[0].pixels, .culled_pixels = NAN};
    const double share = 1 / (double)count;
    for (const score *view = views; view < views + count; view++) {
        all.triangles += share * view->triangles;
        all.error += share * view->error;
        all.gpu_ms += share * view->gpu_ms;
        all.cpu_ms += share * view->cpu_ms;
        all.coverage += share * view->coverage;
        all.max_error = fmax(all.max_error, view->max_error);
        all.gpu_mib = fmax(all.gpu_mib, view->gpu_mib);
        all.ram_mib = fmax(all.ram_mib, view->ram_mib);
        all.culled_pixels = fmax(all.culled_pixels, view->culled_pixels);
    }
    return all;
}

void contest_run(contest *self, double factor, int32_t rounds)
{
    for (size_t i = 0; i < self->count; i++) {
        entrant *who = self->chosen[i];
        who->method->set_pixels(who->method, who->pixels * factor);
        view_meters_measure(&self->meters, who->method, who->name, who->errors);
    }
    for (size_t view = 0; view < self->bench->views.count; view++) {
        for (size_t i = 0; i < self->count; i++)
            settle_and_score(self, self->chosen[i], view, factor);
        time_frames(self, view, (size_t)rounds);
    }
    for (size_t i = 0; i < self->count; i++)
        self->chosen[i]->overall = combine(self->chosen[i]->views, self->bench->views.count);
}
