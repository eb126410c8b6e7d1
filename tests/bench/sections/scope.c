/* A telescopic sight: how soon its detail comes, whether that keeps up with a pan, and its cost. */
#include "bench/maps.h"
#include "bench/sections/paced_view.h"
#include "support/mesh_error.h"
#include "support/motion.h"

#include <math.h>

static const double scope_degrees = 5, pan_radians_a_second = 0.174533;

enum {
    FRAMES_A_SECOND = 60,
    /* Capturing a mesh gives the loaders time to catch up, so it is done seldom. */
    FRAMES_A_MEASURE = 40
};

/* Hidden ground counts in the error, so it has to be drawn. */
static const char *const unculled[] = {"tessellation.cull_hidden", "off", NULL};

typedef struct scope_trial {
    paced_view view;
    const surface_grid *samples;
    captured meshes[2];
    double worst_ms;
    uint32_t budgets;
} scope_trial;

static void look(scope_trial *self, const viewpoint *place)
{
    const double cpu = paced_view_update(&self->view, place, scope_degrees, 0).cpu;
    self->worst_ms = fmax(self->worst_ms, cpu);
    self->budgets |= product_stats(self->view.drawn).binding_budgets;
}

static double capture_error(scope_trial *self, captured *mesh)
{
    MUST(captured_take(mesh, self->view.drawn->view, NULL, &error));
    mesh_error *meter = mesh_error_create(self->samples, &self->view.camera);
    if (!meter)
        give_up("The map is too large to measure errors on.");
    mesh_error_add(meter, mesh->origin, mesh->corners[0], mesh->count);
    const double pixels = mesh_error_take(meter).percentile;
    mesh_error_destroy(meter);
    return pixels;
}

static viewpoint turned(const viewpoint *start, double angle)
{
    const double x = start->target[0] - start->eye[0], z = start->target[2] - start->eye[2];
    viewpoint place = *start;
    place.target[0] = start->eye[0] + x * cos(angle) - z * sin(angle);
    place.target[2] = start->eye[2] + x * sin(angle) + z * cos(angle);
    return place;
}

/* Returns the worst error, and gives the worst jump. */
static double pan(scope_trial *self, const viewpoint *start, int32_t frames, double *jump)
{
    double worst = 0;
    *jump = 0;
    for (int32_t frame = 1; frame <= frames; frame++) {
        const viewpoint place = turned(start, pan_radians_a_second * frame * FRAME_SECONDS);
        look(self, &place);
        /* The first comes early, as the start of a pan cannot be foreseen. */
        if (frame % FRAMES_A_MEASURE == FRAMES_A_MEASURE / 2) {
            worst = fmax(worst, capture_error(self, &self->meshes[0]));
        } else if (frame % FRAMES_A_MEASURE == FRAMES_A_MEASURE / 2 + 1) {
            MUST(captured_take(&self->meshes[1], self->view.drawn->view, NULL, &error));
            *jump =
                fmax(*jump, motion_pixels(&self->meshes[0], &self->meshes[1], &self->view.camera));
        }
    }
    return worst;
}

/* All the CPU time from a cut until the view has settled, in a fresh world. */
static double cost_of_cut(const bench *owner, size_t to, double field_of_view)
{
    paced_view view = paced_view_open(owner, NULL, 1);
    paced_view_update(&view, &owner->views.at[(to + 1) % owner->views.count], FIELD_OF_VIEW,
                      TERRAIN_UPDATE_SETTLE);
    double total = 0;
    uint32_t flags = TERRAIN_UPDATE_CUT;
    do {
        total += paced_view_update(&view, &owner->views.at[to], field_of_view, flags).cpu;
        flags = 0;
    } while (!product_stats(view.drawn).settled);
    product_destroy(view.drawn);
    return total;
}

void section_scope(bench *self)
{
    report_table(&self->report, "scope", "A 5 degree scope, raised from 60 degrees and panned");
    surface_grid samples;
    terrain_world *ground = maps_open(self->map_path, NULL, self->options.settings, NULL);
    MUST(surface_grid_read(&samples, ground, 1, NULL, 0, &error));
    terrain_world_destroy(ground);
    double worst_raised = 0, worst_panned = 0, worst_cut = 0;
    for (size_t i = 0; i < self->views.count; i++) {
        const viewpoint *place = &self->views.at[i];
        scope_trial trial = {.view = paced_view_open(self, unculled, 1), .samples = &samples};
        paced_view_update(&trial.view, place, FIELD_OF_VIEW, TERRAIN_UPDATE_SETTLE);
        for (int frame = 0; frame < FRAMES_A_SECOND; frame++)
            look(&trial, place);
        const double raised = capture_error(&trial, &trial.meshes[0]);
        const double triangles = (double)trial.meshes[0].count;
        double jump;
        const double panned = pan(&trial, place, self->options.moving_frames, &jump);
        product_destroy(trial.view.drawn);
        captured_free(&trial.meshes[0]);
        captured_free(&trial.meshes[1]);

        const double narrow = cost_of_cut(self, i, scope_degrees);
        const double wide = cost_of_cut(self, i, FIELD_OF_VIEW);
        char name[32];
        snprintf(name, sizeof name, "view %zu", i + 1);
        report_row(&self->report, name,
                   FIGURES({"error_after_1_s", raised}, {"error_panning", panned},
                           {"jump_panning", jump}, {"triangles", triangles},
                           {"binding_budgets", trial.budgets}, {"worst_update_ms", trial.worst_ms},
                           {"cut_ms", narrow}, {"cut_at_60_ms", wide}));
        worst_raised = fmax(worst_raised, raised);
        worst_panned = fmax(worst_panned, panned);
        worst_cut = fmax(worst_cut, narrow / wide);
    }
    report_target(&self->report, worst_raised, AT_MOST, 4, "Scope: pixels of error after a second");
    report_target(&self->report, worst_panned, AT_MOST, 4, "Scope: pixels of error while panning");
    report_target(&self->report, worst_cut, AT_MOST, 3, "Scope: a cut, over one at 60 degrees");
    surface_grid_free(&samples);
}
