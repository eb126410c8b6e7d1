#include "bench/sections/queries.h"

#include "bench/bench.h"
#include "bench/maps.h"
#include "support/random.h"

#include <terrain/material.h>
#include <terrain/scatter.h>

#include <math.h>
#include <stdlib.h>

/* A steep ray picks from 100 cells up; a grazing one is a line of sight from 3 cells up. */
static probe_ray make_ray(terrain_world *world, const double place[2], double cell, bool grazing,
                          test_random *random)
{
    float ground = 0;
    terrain_height_at(world, place[0], place[1], TERRAIN_WAIT, &ground, NULL);
    const double heading = random_between(random, 0, 2 * M_PI);
    const double dip = grazing ? random_between(random, 0, 0.03) : random_between(random, 0.8, 1.5);
    return (probe_ray){{place[0], ground + (grazing ? 3 : 100) * cell, place[1]},
                       {cos(dip) * cos(heading), -sin(dip), cos(dip) * sin(heading)}};
}

probes *queries_make(terrain_world *world)
{
    TERRAIN_DECLARE(terrain_world_info, info);
    MUST(terrain_world_get_info(world, &info, &error));
    probes *made = NEW(probes, 1);
    made->point_count = (size_t)fmin((double)info.width * info.height, PROBE_POINTS);
    made->ray_count = 1 + (made->point_count - 1) * PROBE_RAYS / PROBE_POINTS;
    test_random random = {1};
    for (size_t i = 0; i < made->point_count; i++) {
        made->points[i][0] = random_between(&random, 0, (info.width - 1) * info.spacing_x);
        made->points[i][1] = random_between(&random, 0, (info.height - 1) * info.spacing_z);
    }
    for (int kind = 0; kind < RAY_KINDS; kind++)
        for (size_t i = 0; i < made->ray_count; i++)
            made->rays[kind][i] = make_ray(world, made->points[i], info.spacing_x, kind, &random);
    return made;
}

static void keep_fastest(double *best_ns, double start_ms, size_t count)
{
    const double ns = (thread_ms() - start_ms) * 1e6 / (double)count;
    *best_ns = *best_ns > 0 && *best_ns < ns ? *best_ns : ns;
}

static void cast_rays(terrain_world *world, const probe_ray *rays, size_t count, float *distances)
{
    for (size_t i = 0; i < count; i++) {
        terrain_hit hit;
        const terrain_answer answer = terrain_cast_ray(world, rays[i].origin, rays[i].direction,
                                                       INFINITY, TERRAIN_WAIT, &hit);
        distances[i] = answer == TERRAIN_GROUND ? (float)hit.distance : -1;
    }
}

probe_answers *queries_answer(terrain_world *world, const probes *asked)
{
    probe_answers *answers = NEW(probe_answers, 1);
    for (int pass = 0; pass < PROBE_PASSES; pass++) {
        double start = thread_ms();
        for (size_t i = 0; i < asked->point_count; i++)
            terrain_height_at(world, asked->points[i][0], asked->points[i][1], TERRAIN_WAIT,
                              &answers->heights[i], NULL);
        keep_fastest(&answers->single_ns, start, asked->point_count);

        start = thread_ms();
        terrain_heights_at(world, (const double *)asked->points, asked->point_count, TERRAIN_WAIT,
                           answers->heights, NULL, NULL);
        keep_fastest(&answers->batched_ns, start, asked->point_count);

        for (int kind = 0; kind < RAY_KINDS; kind++) {
            start = thread_ms();
            cast_rays(world, asked->rays[kind], asked->ray_count, answers->distances[kind]);
            keep_fastest(&answers->ray_ns[kind], start, asked->ray_count);
        }
    }
    return answers;
}

void queries_report(report *out, const char *name, const probe_answers *answers)
{
    report_row(out, name,
               FIGURES({"height_ns", answers->single_ns}, {"batched_ns", answers->batched_ns},
                       {"steep_ray_ns", answers->ray_ns[0]},
                       {"grazing_ray_ns", answers->ray_ns[1]}));
}

/* Each size of area covers the same ground, so that only the cost of a call differs. */
static double time_plants(bench *self, terrain_world *world, const probes *asked, int cuts,
                          double height_ns)
{
    enum {
        PLACES = 24,
        MOST_PLANTS = 16384
    };
    const double side = 256.0 / cuts;
    const size_t places = asked->point_count < PLACES ? asked->point_count : PLACES;
    terrain_plant *plants = NEW(terrain_plant, MOST_PLANTS);
    double plant_ns = 0;
    size_t total = 0;
    for (int pass = 0; pass < PROBE_PASSES; pass++) {
        const double start = thread_ms();
        total = 0;
        for (size_t i = 0; i < places; i++)
            for (int part = 0; part < cuts * cuts; part++) {
                const int row = part / cuts, column = part % cuts;
                const double x = asked->points[i][0] + side * column;
                const double z = asked->points[i][1] + side * row;
                size_t count = 0;
                terrain_plants_in_area(world, (terrain_area){x, z, x + side, z + side},
                                       TERRAIN_ALL_KINDS_BUT_GRASS, TERRAIN_WAIT, plants,
                                       MOST_PLANTS, &count);
                total += count;
            }
        keep_fastest(&plant_ns, start, total > 0 ? total : 1);
    }
    free(plants);
    const double each = (double)total / (double)places / (cuts * cuts);
    char name[32];
    (void)snprintf(name, sizeof name, "%g m a side", side);
    report_row(&self->report, name,
               FIGURES({"plants", each}, {"query_us", plant_ns * each / 1000},
                       {"plant_ns", plant_ns}, {"heights_a_plant", plant_ns / height_ns}));
    return plant_ns;
}

static void report_plants(bench *self, terrain_world *world, const probes *asked, double height_ns)
{
    terrain_settings *settings = terrain_settings_create(NULL, NULL);
    terrain_settings_copy(settings, self->options.settings);
    MUST(terrain_settings_set(settings, "plants.grow", "on", &error));
    MUST(terrain_world_configure(world, settings, &error));
    terrain_settings_destroy(settings);
    report_table(&self->report, "plant_queries", "The plants of an area, grass aside");
    const double small = time_plants(self, world, asked, 8, height_ns);
    time_plants(self, world, asked, 4, height_ns);
    const double large = time_plants(self, world, asked, 1, height_ns);
    report_target(&self->report, large / small, AT_MOST, 1.25,
                  "Time a plant, in an area 64 times as large");
}

/* At the first of the places, as these take longer. Relief is on for them alone. */
static void time_materials(bench *self, terrain_world *world, const probes *asked, double height_ns)
{
    terrain_settings *settings = NULL;
    MUST(settings = terrain_settings_create(NULL, &error));
    terrain_settings_copy(settings, self->options.settings);
    MUST(terrain_settings_set(settings, "surface.relief", "1", &error) &&
         terrain_world_configure(world, settings, &error));
    terrain_settings_destroy(settings);
    const size_t count = asked->ray_count;
    float *weights = NEW(float, (size_t)PROBE_RAYS *TERRAIN_MAX_LAYERS);
    double single_ns = 0, batched_ns = 0, relief_ns = 0;
    for (int pass = 0; pass < PROBE_PASSES; pass++) {
        double start = thread_ms();
        for (size_t i = 0; i < count; i++)
            terrain_material_at(world, asked->points[i][0], asked->points[i][1], TERRAIN_WAIT,
                                weights);
        keep_fastest(&single_ns, start, count);

        start = thread_ms();
        terrain_materials_at(world, (const double *)asked->points, count, TERRAIN_WAIT, weights,
                             NULL);
        keep_fastest(&batched_ns, start, count);

        double position[3];
        float normal[3];
        start = thread_ms();
        for (size_t i = 0; i < count; i++)
            terrain_relief_at(world, asked->points[i][0], asked->points[i][1], TERRAIN_WAIT,
                              position, normal);
        keep_fastest(&relief_ns, start, count);
    }
    free(weights);
    report_table(&self->report, "material_queries",
                 "Materials and relief at random places, with the default layers");
    report_row(&self->report, "terrain",
               FIGURES({"material_ns", single_ns}, {"batched_ns", batched_ns},
                       {"relief_ns", relief_ns}, {"material_over_height", single_ns / height_ns},
                       {"relief_over_height", relief_ns / height_ns}));
}

void section_queries(bench *self)
{
    terrain_world *world = maps_open(self->map_path, NULL, self->options.settings, NULL);
    probes *asked = queries_make(world);
    probe_answers *answers = queries_answer(world, asked);
    report_table(&self->report, "queries", "Queries at random places, on one thread");
    queries_report(&self->report, "terrain", answers);
    time_materials(self, world, asked, answers->single_ns);
    report_plants(self, world, asked, answers->single_ns);
    free(answers);
    free(asked);
    terrain_world_destroy(world);
}
