/* Joins the mouse to the editor's tools, and shows on the ground what they will do. */
#include "viewer/panels.h"

#include <math.h>

enum {
    RING_SPANS = 48
};

const ui_point *viewer_cursor(const viewer *self)
{
    return self->input.has_cursor && !self->input.dragging && !ui_wants_mouse()
               ? &self->input.cursor
               : NULL;
}

terrain_answer viewer_pick(const viewer *self, const ui_point *at, terrain_wait wait,
                           terrain_hit *hit)
{
    const window *in = &self->window;
    double right = 0, up = 0, direction[3];
    if (at) {
        right = (2 * (at->x + 0.5) * in->pixels_per_unit - in->width) / in->height;
        up = 1 - 2 * (at->y + 0.5) * in->pixels_per_unit / in->height;
    }
    camera_ray(&self->camera, right, up, direction);
    return terrain_cast_ray(self->shown->map.world, self->camera.eye, direction, INFINITY, wait,
                            hit);
}

/* Far off the screen for a point behind the eye. */
static ui_point on_screen(const viewer *self, terrain_shape_point point)
{
    double view[3];
    camera_to_view(&self->camera, (double[]){point.x, point.y, point.z}, view);
    const ui_point screen = ui_screen();
    if (view[2] < 0.05)
        return (ui_point){-1e4f, -1e4f};
    return (ui_point){(screen.x + (float)(view[0] / view[2]) * screen.y) / 2,
                      (1 - (float)(view[1] / view[2])) * screen.y / 2};
}

typedef struct shape_walk {
    uint32_t *ids, id;
    size_t count, next;
    terrain_shape shape;
    terrain_shape_point points[TERRAIN_MAX_PATH_POINTS];
} shape_walk;

/* Start `walk` zeroed, and go on until this is false. */
static bool next_shape(terrain_world *world, shape_walk *walk)
{
    if (!walk->ids) {
        walk->count = terrain_list_shapes(world, NULL, 0);
        walk->ids = SDL_calloc(walk->count + 1, sizeof *walk->ids);
        if (!walk->ids)
            return false;
        terrain_list_shapes(world, walk->ids, walk->count);
        TERRAIN_INIT(&walk->shape);
    }
    while (walk->next < walk->count) {
        walk->id = walk->ids[walk->next++];
        if (terrain_get_shape(world, walk->id, &walk->shape, walk->points, TERRAIN_MAX_PATH_POINTS,
                              NULL))
            return true;
    }
    SDL_free(walk->ids);
    return false;
}

static terrain_shape_point nearest_between(terrain_shape_point a, terrain_shape_point b,
                                           terrain_shape_point to)
{
    const double x = b.x - a.x, z = b.z - a.z;
    const double t =
        fmin(fmax(((to.x - a.x) * x + (to.z - a.z) * z) / (x * x + z * z + 1e-12), 0), 1);
    return (terrain_shape_point){a.x + t * x, a.y + t * (b.y - a.y), a.z + t * z};
}

/* Where a point can be inserted after each of the selected shape's. Returns how many there are. */
static size_t find_midpoints(const editor *tool, terrain_shape_point *middles)
{
    if (!tool->selected || tool->shape.point_count == 0)
        return 0;
    const bool is_pad = tool->shape.kind == TERRAIN_SHAPE_PAD;
    const size_t count = tool->shape.point_count - (is_pad ? 0 : 1);
    const size_t traced = is_pad ? 0 : terrain_trace_shape(tool->world, tool->selected, NULL, 0);
    terrain_shape_point *line = traced ? SDL_calloc(traced, sizeof *line) : NULL;
    if (line)
        terrain_trace_shape(tool->world, tool->selected, line, traced);
    for (size_t i = 0; i < count; i++) {
        const terrain_shape_point a = tool->points[i];
        const terrain_shape_point b = tool->points[(i + 1) % tool->shape.point_count];
        const terrain_shape_point half = {(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2};
        middles[i] = half;
        /* A road bends away from the straight line. */
        double least = INFINITY;
        for (size_t j = 1; line && j < traced; j++) {
            const terrain_shape_point on = nearest_between(line[j - 1], line[j], half);
            const double x = on.x - half.x, z = on.z - half.z;
            if (x * x + z * z < least) {
                least = x * x + z * z;
                middles[i] = on;
            }
        }
    }
    SDL_free(line);
    return count;
}

/* True if `point` is nearer to the cursor than `nearest`, which then becomes its distance. */
static bool is_nearer(const viewer *self, terrain_shape_point point, ui_point cursor,
                      float *nearest)
{
    const ui_point handle = on_screen(self, point);
    const float distance = hypotf(handle.x - cursor.x, handle.y - cursor.y);
    const bool nearer = distance < *nearest;
    if (nearer)
        *nearest = distance;
    return nearer;
}

static bool grab_midpoint(viewer *self, ui_point cursor)
{
    terrain_shape_point middles[TERRAIN_MAX_PATH_POINTS];
    const size_t count = find_midpoints(&self->editor, middles);
    float nearest = 0.6f * ui_em();
    size_t after = count;
    for (size_t i = 0; i < count; i++)
        if (is_nearer(self, middles[i], cursor, &nearest))
            after = i;
    if (after == count)
        return false;
    terrain_error error;
    viewer_check(self, editor_insert_point(&self->editor, after + 1, middles[after], &error),
                 &error);
    return true;
}

static bool grab_handle(viewer *self, ui_point cursor)
{
    float nearest = 0.6f * ui_em();
    uint32_t shape = 0;
    size_t point = 0;
    for (shape_walk walk = {0}; next_shape(self->editor.world, &walk);)
        for (size_t i = 0; i < walk.shape.point_count; i++)
            if (is_nearer(self, walk.points[i], cursor, &nearest)) {
                shape = walk.id;
                point = i;
            }
    if (shape)
        editor_grab(&self->editor, shape, point);
    return shape != 0 || grab_midpoint(self, cursor);
}

static bool ground_at(const viewer *self, const ui_point *cursor, terrain_wait wait,
                      terrain_shape_point *at)
{
    terrain_hit hit;
    viewer_pick(self, cursor, wait, &hit);
    *at = (terrain_shape_point){hit.position[0], hit.position[1], hit.position[2]};
    if (isfinite(hit.distance) || self->editor.tool != TOOL_HOLE)
        return isfinite(hit.distance);
    /* A ray goes through a hole, which could then never be erased. Take it as level. */
    const double below = self->camera.eye[1] - self->editor.brush.height;
    const ui_point screen = ui_screen();
    double ray[3];
    camera_ray(&self->camera, (2 * cursor->x - screen.x) / screen.y, 1 - 2 * cursor->y / screen.y,
               ray);
    *at = (terrain_shape_point){self->camera.eye[0] - ray[0] * below / ray[1],
                                self->editor.brush.height,
                                self->camera.eye[2] - ray[2] * below / ray[1]};
    return below > 0 && ray[1] < -0.01;
}

/* An edit waits for the tiles under it, so on a server's map those are first asked for. */
static bool find_ground_to_edit(viewer *self, const ui_point *cursor, terrain_shape_point *at)
{
    const terrain_wait wait = viewer_patience(self);
    if (!ground_at(self, cursor, wait, at))
        return false;
    if (wait == TERRAIN_WAIT || self->editor.tool == TOOL_RULER)
        return true;
    terrain_world *world = self->editor.world;
    const double radius = 2 * self->editor.brush.radius;
    terrain_world_set_focus(world, 0, at->x, at->z, radius, NULL);
    const terrain_readiness readiness = terrain_world_readiness(world, at->x, at->z, radius);
    if (readiness != TERRAIN_PLACE_LOADING && readiness != TERRAIN_PLACE_UNREADABLE)
        return true;
    overlay_notice(&self->overlay, "The ground there has not arrived yet.");
    return false;
}

void viewer_use_tool(viewer *self, const SDL_Event *event)
{
    editor *tool = &self->editor;
    const ui_point place = self->input.cursor, *cursor = &place;
    terrain_shape_point at;
    terrain_error error;
    bool done = true;
    self->work.may_have_holes |= tool->tool == TOOL_HOLE;
    if (event->type == SDL_MOUSEBUTTONUP) {
        editor_release(tool);
    } else if (event->type == SDL_MOUSEMOTION) {
        done = !find_ground_to_edit(self, cursor, &at) || editor_move(tool, at, &error);
    } else if (!(editor_has_shape(tool) && grab_handle(self, *cursor)) &&
               find_ground_to_edit(self, cursor, &at)) {
        done = editor_press(tool, at, &error);
        if (tool->tool == TOOL_RULER && tool->ruler_points == 2)
            viewer_measure(self);
    }
    if (!viewer_check(self, done, &error))
        editor_release(tool);
}

void viewer_undo(viewer *self, bool redo)
{
    terrain_error error;
    viewer_check(self, editor_undo(&self->editor, redo, &error), &error);
}

void show_handles(const viewer *self)
{
    const editor *tool = &self->editor;
    const float radius = ui_em() / 3.5f;
    for (int i = 0; tool->tool == TOOL_RULER && i < tool->ruler_points; i++)
        ui_draw_disc(on_screen(self, tool->ruler[i]), radius, UI_ACCENT, false);
    if (!editor_has_shape(tool))
        return;
    for (shape_walk walk = {0}; next_shape(tool->world, &walk);)
        for (size_t i = 0; walk.id != tool->selected && i < walk.shape.point_count; i++)
            ui_draw_disc(on_screen(self, walk.points[i]), radius, UI_BRIGHT, false);
    for (size_t i = 0; i < tool->shape.point_count; i++)
        ui_draw_disc(on_screen(self, tool->points[i]), radius, UI_ACCENT, false);
    if (tool->shape.point_count > 0)
        ui_draw_disc(on_screen(self, tool->points[tool->point]), radius / 2, UI_PAGE, false);
    terrain_shape_point middles[TERRAIN_MAX_PATH_POINTS];
    for (size_t i = 0, count = find_midpoints(tool, middles); i < count; i++)
        ui_draw_disc(on_screen(self, middles[i]), 0.6f * radius, UI_BRIGHT, false);
}

static void draw_shape(const curve_canvas *onto, const shape_walk *walk, uint32_t colour)
{
    const size_t count = terrain_trace_shape(onto->world, walk->id, NULL, 0);
    terrain_shape_point *line = SDL_calloc(count + 1, sizeof *line);
    if (!line)
        return;
    terrain_trace_shape(onto->world, walk->id, line, count);
    if (walk->shape.kind != TERRAIN_SHAPE_PAD)
        curves_draw(onto, line, count, colour);
    for (size_t i = 0; walk->shape.kind == TERRAIN_SHAPE_PAD && i < count; i++)
        curves_draw_straight(onto, line[i], line[(i + 1) % count], colour);
    SDL_free(line);
}

static void draw_ring(const curve_canvas *onto, terrain_shape_point centre, double radius,
                      uint32_t colour)
{
    terrain_shape_point ring[RING_SPANS + 1];
    for (int i = 0; i <= RING_SPANS; i++) {
        const double angle = 2 * M_PI * i / RING_SPANS;
        ring[i] = (terrain_shape_point){centre.x + radius * cos(angle), centre.y,
                                        centre.z + radius * sin(angle)};
    }
    curves_draw(onto, ring, RING_SPANS + 1, colour);
}

static void draw_brush(const curve_canvas *onto, const editor *tool, terrain_shape_point at)
{
    const terrain_brush *brush = &tool->brush;
    if (tool->tool != TOOL_STAMP) {
        draw_ring(onto, at, brush->radius, UI_ACCENT);
        draw_ring(onto, at, brush->radius * (1 - brush->falloff), UI_BRIGHT);
        return;
    }
    const double x = brush->radius * M_SQRT2 * cos(brush->angle + M_PI / 4);
    const double z = brush->radius * M_SQRT2 * sin(brush->angle + M_PI / 4);
    const terrain_shape_point corners[4] = {{at.x + x, at.y, at.z + z},
                                            {at.x - z, at.y, at.z + x},
                                            {at.x - x, at.y, at.z - z},
                                            {at.x + z, at.y, at.z - x}};
    for (int i = 0; i < 4; i++)
        curves_draw_straight(onto, corners[i], corners[(i + 1) % 4], UI_ACCENT);
}

void viewer_draw_outlines(const viewer *self)
{
    const editor *tool = &self->editor;
    if (tool->tool == TOOL_LOOK)
        return;
    const curve_canvas onto = {
        &self->curves,       tool->world,
        &self->camera,       self->window.width,
        self->window.height, viewer_view_stats(self).backend == TERRAIN_BACKEND_TESSELLATION};
    terrain_shape_point at = {0};
    const ui_point *cursor = self->in_dialog ? NULL : viewer_cursor(self);
    const bool pointing = cursor && ground_at(self, cursor, TERRAIN_NO_WAIT, &at);
    if (editor_has_shape(tool)) {
        for (shape_walk walk = {0}; next_shape(tool->world, &walk);)
            draw_shape(&onto, &walk, walk.id == tool->selected ? UI_ACCENT : UI_BRIGHT);
        if (pointing && !tool->pressed && tool->shape.point_count > 0)
            curves_draw_straight(&onto, tool->points[tool->shape.point_count - 1], at, UI_DIM);
    } else if (editor_has_brush(tool)) {
        if (pointing)
            draw_brush(&onto, tool, at);
    } else if (tool->ruler_points == 2 || (tool->ruler_points == 1 && pointing)) {
        curves_draw_straight(&onto, tool->ruler[0], tool->ruler_points == 2 ? tool->ruler[1] : at,
                             UI_ACCENT);
    }
}
