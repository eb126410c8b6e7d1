/* What drawing costs, and what it costs the other way. */
#include "viewer/panels.h"

#include "scene/scene_settings.h"

#include <math.h>

static bool has_relief(const terrain_settings *settings)
{
    return scene_setting_is(settings, "look.style", "natural") &&
           !scene_setting_is(settings, "surface.relief", "0");
}

void viewer_record_cost(viewer *self, double seconds)
{
    cost_history *costs = &self->costs;
    const terrain_view_stats stats = viewer_view_stats(self);
    const float now[COST_KINDS] = {[COST_FRAME] = (float)(1000 * seconds),
                                   [COST_GPU] = (float)scene_gpu_ms(self->scene),
                                   [COST_TRIANGLES] = (float)stats.triangles / 1000,
                                   [COST_RAM] = (float)viewer_map_info(self).ram_bytes / 0x1p20f,
                                   [COST_GPU_MEMORY] =
                                       (float)(stats.gpu_bytes + stats.cache_bytes) / 0x1p20f};
    for (int kind = 0; kind < COST_KINDS; kind++)
        costs->frames[kind][costs->next] = now[kind];
    costs->next = (costs->next + 1) % COST_FRAMES;
    /* The first frames after a switch also compile shaders. */
    if (self->quiet_frames > 2)
        memcpy(
            costs->ways[stats.backend == TERRAIN_BACKEND_VERTEX][has_relief(self->tuning.current)],
            now, sizeof now);
}

static void show_graphs(const cost_history *costs)
{
    static const char *const names[COST_KINDS] = {"Frame, ms", "GPU, ms", "Triangles, thousands",
                                                  "RAM, MiB", "GPU memory, MiB"};
    for (int kind = 0; kind < COST_KINDS; kind++) {
        const float *values = costs->frames[kind];
        float most = 0;
        for (int i = 0; i < COST_FRAMES; i++)
            most = fmaxf(most, values[i]);
        ui_text(UI_BRIGHT, "%s: %.1f", names[kind],
                values[(costs->next + COST_FRAMES - 1) % COST_FRAMES]);
        ui_same_line();
        ui_text(UI_DIM, "top %.0f", most);
        ui_begin_group(names[kind]);
        ui_graph("##graph", values, COST_FRAMES, costs->next, 0, 1.05f * most);
        ui_end_group();
    }
}

static void show_comparison(viewer *self, bool vertex)
{
    bool tessellated = !vertex, relief = has_relief(self->tuning.current);
    if (ui_check("Tessellation", &tessellated))
        viewer_set(self, "tessellation.backend", tessellated ? "tessellation" : "vertex");
    ui_tooltip("Off, the vertex shader makes the triangles alone (B)");
    ui_same_line();
    if (ui_check("Relief", &relief)) {
        char *kept = self->panel.relief;
        if (!relief)
            terrain_settings_get(self->tuning.current, "surface.relief", kept,
                                 sizeof self->panel.relief);
        viewer_set(self, "surface.relief", !relief ? "0" : kept[0] ? kept : "auto");
    }
    ui_tooltip("Only the natural style has relief");
    for (int way = 0; way < 4; way++) {
        const float *cost = self->costs.ways[way / 2][way % 2];
        if (cost[COST_FRAME] == 0)
            continue;
        const uint32_t colour = way == 2 * vertex + relief ? UI_ACCENT : UI_DIM;
        ui_text(colour, "%s%s", way / 2 ? "Vertex" : "Tessellation", way % 2 ? ", relief" : "");
        ui_column(9 * ui_em());
        ui_text(colour, "%.1f ms, %.0fk tri", cost[COST_GPU], cost[COST_TRIANGLES]);
    }
}

void show_cost_panel(viewer *self)
{
    const terrain_view_stats stats = viewer_view_stats(self);
    show_comparison(self, stats.backend == TERRAIN_BACKEND_VERTEX);
    const uint32_t budgets = stats.binding_budgets | viewer_map_info(self).binding_budgets;
    if (!budgets)
        ui_text(UI_DIM, "No budget is holding detail back.");
    for (uint32_t bit = 1; bit && bit <= budgets; bit <<= 1)
        if (budgets & bit)
            ui_text(UI_ACCENT, "Held by %s", terrain_budget_name((terrain_budget)bit));
    show_graphs(&self->costs);
}
