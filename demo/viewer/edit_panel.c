/* The tools and their options. */
#include "viewer/panels.h"

#include <math.h>

static const struct {
    const char *name, *hint;
} tools[] = {
    {"Look", "Drag to look round. With a tool, the right button does that."},
    {"Raise", "Drag to raise the ground, or to lower it by a negative height."},
    {"Stamp", "Click to press a picture into the ground."},
    {"Smooth", "Drag to even out bumps."},
    {"Flatten", "Drag to spread the height at which you began."},
    {"Hole", "Drag to cut the ground away."},
    {"Paint", "Drag to cover the ground with a layer."},
    {"Tint", "Drag to colour the ground."},
    {"Plants", "Drag to thin plants out, or to thicken them."},
    {"Road", "Click to add points. Drag one to move it, or a small dot to insert one."},
    {"River", "Click to add points, from the source down. Drag one to move it, or a small dot to "
              "insert one."},
    {"Pad", "Click to add corners. Drag one to move it, or a small dot to insert one."},
};

static bool show_palette(viewer *self, int32_t *chosen, bool may_be_none)
{
    enum {
        COLUMNS = 6
    };
    terrain_world *world = self->editor.world;
    const int32_t before = *chosen;
    const float side = floorf(ui_room() / COLUMNS - 0.3f * ui_em());
    self->panel.wants_layers = true;
    for (int32_t layer = 1, shown = 0; layer <= terrain_layer_count(world); layer++) {
        char name[32], material[32], label[80];
        SDL_snprintf(name, sizeof name, "layer%d.material", layer);
        terrain_settings_get(self->tuning.current, name, material, sizeof material);
        if (strcmp(material, "off") == 0)
            continue;
        if (shown++ % COLUMNS > 0)
            ui_same_line();
        SDL_snprintf(label, sizeof label, "Layer %d: %s", layer, material);
        if (ui_picture(label, self->thumbnails.layers[layer - 1], (ui_point){side, side},
                       *chosen == layer, NULL))
            *chosen = layer;
        ui_tooltip(label);
    }
    if (may_be_none && ui_choice("No layer", *chosen == 0, ui_room() / 3))
        *chosen = 0;
    return *chosen != before;
}

static void show_stamp(viewer *self)
{
    terrain_error error;
    double degrees = self->editor.brush.angle * 180 / M_PI;
    if (ui_slider("Turn", &degrees, 0, 360, "%.0f degrees", false))
        self->editor.brush.angle = degrees * M_PI / 180;
    if (ui_button("Picture...", true))
        viewer_choose_file(self, FILE_OPEN_STAMP);
    ui_same_line();
    if (ui_button("Crater", true))
        viewer_check(self, editor_load_stamp(&self->editor, "", &error), &error);
}

static void show_brush(viewer *self)
{
    editor *tool = &self->editor;
    terrain_brush *brush = &tool->brush;
    TERRAIN_DECLARE(terrain_edit_info, edits);
    terrain_get_edit_info(tool->world, &edits, NULL);
    const double step = fmin(edits.fine_spacing_x, edits.fine_spacing_z);
    const double widest = TERRAIN_MAX_PAINT_RADIUS * (tool->tool < TOOL_HOLE ? 4 * step : step);
    brush->radius = fmin(brush->radius, widest);
    ui_slider("Radius", &brush->radius, step, widest, "%.1f m", true);
    ui_slider("Soft edge", &brush->falloff, 0, 1, "%.2f", false);
    if (tool->tool <= TOOL_STAMP && !brush->erase)
        ui_slider("Height", &tool->metres, -100, 100, "%.2f m", true);
    else if (tool->tool != TOOL_HOLE)
        ui_slider("Strength", &tool->flow, 0, 1, "%.2f", false);
    ui_check("Erase", &brush->erase);
    ui_tooltip("Takes away what this kind of brush has left");

    double density = brush->density;
    if (tool->tool == TOOL_STAMP)
        show_stamp(self);
    else if (tool->tool == TOOL_PAINT)
        show_palette(self, &brush->layer, false);
    else if (tool->tool == TOOL_TINT)
        ui_colour("Colour", brush->colour);
    else if (tool->tool == TOOL_PLANTS && ui_slider("Density", &density, 0, 4, "x %.2f", false))
        brush->density = (float)density;
}

static void show_shape(viewer *self)
{
    editor *tool = &self->editor;
    terrain_shape *shape = &tool->shape;
    terrain_error error;
    if (ui_button("Finish", shape->point_count > 0))
        editor_deselect(tool);
    ui_tooltip("The next click starts another (Enter)");
    ui_same_line();
    if (ui_button("Remove", tool->selected != 0))
        viewer_check(self, editor_remove_shape(tool, &error), &error);
    ui_tooltip("Removes the whole shape (Delete)");
    ui_same_line();
    if (ui_button("Remove point", shape->point_count > 0))
        viewer_check(self, editor_remove_point(tool, &error), &error);
    ui_tooltip("Removes the point with the dark centre (Backspace)");

    bool changed = ui_slider("Shoulder", &shape->shoulder, 0, 500, "%.1f m", true);
    if (shape->kind != TERRAIN_SHAPE_PAD) {
        changed |= ui_slider("Width", &shape->width, 0.5, 500, "%.1f m", true);
        changed |= ui_slider("Depth", &shape->depth, 0, 20, "%.1f m", false);
        changed |= ui_slider("Banking", &shape->banking, 0, 1, "%.2f", false);
        changed |= ui_slider("Steepest", &shape->max_gradient, 0, 1,
                             shape->max_gradient > 0 ? "%.2f" : "no limit", false);
    }
    double quiet = shape->quiet_relief;
    changed |= ui_slider("Less relief", &quiet, 0, 1, "%.2f", false);
    shape->quiet_relief = (float)quiet;
    changed |= ui_check("Keep plants", &shape->keep_plants);
    changed |= show_palette(self, &shape->layer, true);
    if (changed && tool->selected)
        viewer_check(self, editor_reshape(tool, &error), &error);
}

void show_edit_panel(viewer *self)
{
    editor *tool = &self->editor;
    TERRAIN_DECLARE(terrain_edit_info, edits);
    terrain_get_edit_info(tool->world, &edits, NULL);
    if (ui_button("Undo", edits.undo_strokes > 0))
        viewer_undo(self, false);
    ui_same_line();
    if (ui_button("Redo", edits.redo_strokes > 0))
        viewer_undo(self, true);
    ui_same_line();
    if (ui_button("Save##edits", work_is_unsaved(&self->work)))
        viewer_save_edits(self);

    const float width = ui_room() / 4;
    for (size_t i = 0; i < SDL_arraysize(tools); i++) {
        if (i % 4 > 0)
            ui_same_line();
        if (ui_choice(tools[i].name, (size_t)tool->tool == i, width))
            editor_choose(tool, (editor_tool)i);
    }
    if ((size_t)tool->tool < SDL_arraysize(tools))
        ui_text(UI_DIM, "%s", tools[tool->tool].hint);
    if (editor_has_brush(tool))
        show_brush(self);
    else if (editor_has_shape(tool))
        show_shape(self);
}
