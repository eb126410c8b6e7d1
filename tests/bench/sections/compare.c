/* Every method at equal error, and then over a range of errors. */
#include "bench/sections/contest.h"
#include "bench/sections/plot.h"

#include <math.h>
#include <stdlib.h>

static void report_score(report *out, const char *name, const score *s)
{
    report_row(out, name,
               FIGURES({"setting", s->pixels}, {"triangles", s->triangles}, {"error", s->error},
                       {"max_error", s->max_error}, {"gpu_ms", s->gpu_ms}, {"cpu_ms", s->cpu_ms},
                       {"gpu_mib", s->gpu_mib}, {"ram_mib", s->ram_mib},
                       {"ground_percent", s->coverage}, {"culled_pixels", s->culled_pixels}));
}

static void report_scores(const contest *race)
{
    bench *owner = race->bench;
    report_table(&owner->report, "compare", "Equal quality, means of the views");
    for (size_t i = 0; i < race->count; i++)
        report_score(&owner->report, race->chosen[i]->name, &race->chosen[i]->overall);
    if (!owner->options.per_view)
        return;
    report_table(&owner->report, "views", "Each view");
    for (size_t view = 0; view < owner->views.count; view++)
        for (size_t i = 0; i < race->count; i++) {
            char *name = format_text("%s, view %zu", race->chosen[i]->name, view + 1);
            report_score(&owner->report, name, &race->chosen[i]->views[view]);
            free(name);
        }
}

static void report_targets(const contest *race, shading shaded)
{
    double triangles[FAMILIES], times[FAMILIES];
    for (family kind = 0; kind < FAMILIES; kind++) {
        const entrant *who = &race->entrants[ENTRANT(shaded, kind)];
        triangles[kind] = who->method ? who->overall.triangles : NAN;
        times[kind] = who->method ? who->overall.gpu_ms : NAN;
    }
    report *out = &race->bench->report;
    const char *normals = shading_names[shaded];
    const entrant *row = &race->entrants[ENTRANT(shaded, 0)];
    for (family kind = 0; kind < FAMILIES; kind++)
        if (row[kind].method)
            report_target(out, row[kind].overall.culled_pixels, AT_MOST, 0,
                          "Pixels changed by skipping hidden ground, %s", row[kind].name);
    const double ours = times[FAMILY_TESSELLATION];
    report_target(out,
                  triangles[FAMILY_TESSELLATION] /
                      fmin(triangles[FAMILY_GRID], triangles[FAMILY_QUADTREE]),
                  AT_MOST, 0.25, "Triangles over the better baseline's, %s normals", normals);
    report_target(out, ours / fmin(times[FAMILY_GRID], times[FAMILY_QUADTREE]), AT_MOST_ON_GPU, 0.6,
                  "GPU time over the better baseline's, %s normals", normals);
    report_target(out, ours / times[FAMILY_FLOOR], AT_MOST_ON_GPU, 1.5,
                  "GPU time over the floor (a further aim), %s normals", normals);
    report_target(out, times[FAMILY_VERTEX] / ours, AT_MOST_ON_GPU, 1.25,
                  "Vertex-only GPU time over tessellated, %s normals", normals);
}

/* Methods that meet the same error show nearly the same ground. One that does not is drawing
 * something other than what it captured, and its time means nothing. */
static void check_pictures(const contest *race)
{
    const entrant *first = NULL;
    for (size_t i = 0; i < ENTRANTS; i++) {
        const entrant *who = &race->entrants[i];
        if (!who->method || i % FAMILIES == FAMILY_FLOOR)
            continue;
        first = first ? first : who;
        const double rows = 1 + fmax(who->overall.max_error, first->overall.max_error);
        if (who->overall.coverage == 0 || fabs(who->overall.coverage - first->overall.coverage) >
                                              100 * rows / race->bench->options.height)
            give_up("%s shows ground in %.1f%% of its pixels, and %s in %.1f%%.", who->name,
                    who->overall.coverage, first->name, first->overall.coverage);
    }
}

static void keep_step(sweep *results, const contest *race, int step)
{
    for (size_t i = 0; i < ENTRANTS; i++)
        results->scores[i / FAMILIES][i % FAMILIES][step] = race->entrants[i].overall;
}

static void run_sweep(contest *race)
{
    bench *owner = race->bench;
    sweep results;
    keep_step(&results, race, SWEEP_STEPS / 2);
    for (int step = 0; step < SWEEP_STEPS; step++) {
        const int from_middle = step - SWEEP_STEPS / 2;
        if (from_middle == 0)
            continue;
        contest_run(race, exp2(from_middle / 2.0), (owner->options.rounds + 2) / 3);
        keep_step(&results, race, step);
    }

    report_table(&owner->report, "sweep", "Error against time");
    for (size_t i = 0; i < ENTRANTS; i++)
        for (int step = 0; step < SWEEP_STEPS; step++)
            if (race->entrants[i].method && i % FAMILIES != FAMILY_FLOOR)
                report_score(&owner->report, race->entrants[i].name,
                             &results.scores[i / FAMILIES][i % FAMILIES][step]);
    char *path = format_text("%s/sweep.svg", owner->options.out);
    plot_write(&results, path);
    free(path);
}

void section_compare(bench *self)
{
    contest *race = contest_create(self);
    contest_equalise(race);
    contest_run(race, 1, self->options.rounds);
    report_scores(race);
    check_pictures(race);
    for (shading shaded = 0; shaded < SHADINGS; shaded++)
        report_targets(race, shaded);
    if (options_choose(self->options.sections, "sweep"))
        run_sweep(race);
    contest_destroy(race);
}
