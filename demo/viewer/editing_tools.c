#include "viewer/editing_tools.h"

#include "system/fail.h"

#include <math.h>

#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#ifdef __GNUC__ /* It declares functions for the other formats even so. */
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#include <stb_image.h>

/* Dabs lie this share of the radius apart. */
static const double dab_spacing = 0.3;
static const double seconds_a_dab = 0.15;
/* The cursor can leap kilometres where it crosses a ridge. */
static const double longest_leap = 32;

static void make_crater(float *stamp)
{
    for (int i = 0; i < STAMP_SIDE * STAMP_SIDE; i++) {
        const int column = i % STAMP_SIDE, row = i / STAMP_SIDE;
        const double r = hypot(column * 2.0 / STAMP_SIDE - 1, row * 2.0 / STAMP_SIDE - 1);
        stamp[i] = (float)(0.4 * exp(-60 * (r - 0.65) * (r - 0.65)) - exp(-10 * r * r * r * r));
    }
}

bool editor_load_stamp(editor *self, const char *path, terrain_error *error)
{
    if (!path[0]) {
        make_crater(self->stamp);
        return true;
    }
    char start[4] = "";
    FILE *file = fopen(path, "rb");
    const bool is_png = file && fread(start, 4, 1, file) == 1 && memcmp(start, "\x89PNG", 4) == 0 &&
                        fseek(file, 0, SEEK_SET) == 0;
    int width = 0, height = 0;
    stbi_us *grey = is_png ? stbi_load_from_file_16(file, &width, &height, NULL, 1) : NULL;
    if (file)
        (void)fclose(file);
    if (!grey)
        return DEMO_FAIL(error, TERRAIN_ERROR_FORMAT, "Cannot read %s as a PNG.", path);
    for (size_t i = 0; i < (size_t)STAMP_SIDE * STAMP_SIDE; i++) {
        const size_t column = i % STAMP_SIDE * (size_t)width / STAMP_SIDE;
        const size_t row = i / STAMP_SIDE * (size_t)height / STAMP_SIDE;
        self->stamp[i] = (float)grey[row * (size_t)width + column] / 65535;
    }
    stbi_image_free(grey);
    return true;
}

void editor_use_world(editor *self, terrain_world *world)
{
    if (!self->world) {
        self->brush = (terrain_brush){.size = sizeof self->brush,
                                      .radius = 25,
                                      .falloff = 0.7,
                                      .layer = 1,
                                      .colour = {0.35f, 0.3f, 0.25f}};
        self->shape = (terrain_shape){
            .size = sizeof self->shape, .shoulder = 8, .width = 8, .layer = 1, .quiet_relief = 1};
        self->metres = 2;
        self->flow = 0.6;
        make_crater(self->stamp);
    }
    editor_choose(self, TOOL_LOOK);
    self->ruler_points = 0;
    self->world = world;
}

void editor_choose(editor *self, editor_tool tool)
{
    editor_deselect(self);
    self->tool = tool;
    if (!editor_has_shape(self))
        return;
    self->shape.kind = (terrain_shape_kind)(tool - TOOL_ROAD);
    self->shape.depth = tool == TOOL_RIVER ? 2 : 0;
}

bool editor_has_brush(const editor *self)
{
    return self->tool >= TOOL_RAISE && self->tool <= TOOL_PLANTS;
}

bool editor_has_shape(const editor *self)
{
    return self->tool >= TOOL_ROAD && self->tool <= TOOL_PAD;
}

static void begin_stroke(editor *self)
{
    if (!self->in_stroke)
        terrain_begin_stroke(self->world);
    self->in_stroke = true;
}

void editor_release(editor *self)
{
    if (self->in_stroke)
        terrain_end_stroke(self->world);
    self->in_stroke = self->pressed = self->dragging = false;
}

static bool dab(editor *self, terrain_shape_point at, terrain_error *error)
{
    terrain_brush brush = self->brush;
    brush.kind = (terrain_brush_kind)(self->tool - TOOL_RAISE);
    brush.strength = self->tool <= TOOL_STAMP && !brush.erase ? self->metres
                     : self->tool == TOOL_HOLE                ? 1
                                                              : self->flow;
    if (self->tool == TOOL_STAMP) {
        brush.picture = self->stamp;
        brush.picture_width = brush.picture_height = STAMP_SIDE;
    }
    self->last_dab = at;
    self->held_seconds = 0;
    begin_stroke(self);
    return terrain_dab(self->world, &brush, at.x, at.z, error);
}

void editor_deselect(editor *self)
{
    editor_release(self);
    self->selected = 0;
    self->shape.point_count = 0;
}

/* Takes the selected shape as the world has it. */
static void read_shape(editor *self)
{
    if (!terrain_get_shape(self->world, self->selected, &self->shape, self->points,
                           TERRAIN_MAX_PATH_POINTS, NULL)) {
        editor_deselect(self);
        return;
    }
    if (self->point >= self->shape.point_count)
        self->point = self->shape.point_count - 1;
    self->tool = (editor_tool)(TOOL_ROAD + (int)self->shape.kind);
    if (self->shape.width == 0)
        self->shape.width = 8; /* A pad has none, and the next road needs one. */
}

bool editor_reshape(editor *self, terrain_error *error)
{
    if (self->shape.point_count < (self->shape.kind == TERRAIN_SHAPE_PAD ? 3U : 2U)) {
        const uint32_t shape = self->selected;
        self->selected = 0;
        return !shape || terrain_remove_shape(self->world, shape, error);
    }
    self->shape.points = self->points;
    begin_stroke(self);
    if (!self->selected) {
        self->selected = terrain_add_shape(self->world, &self->shape, error);
        read_shape(self);
        return self->selected != 0;
    }
    const bool changed = terrain_change_shape(self->world, self->selected, &self->shape, error);
    read_shape(self);
    return changed;
}

void editor_grab(editor *self, uint32_t shape, size_t point)
{
    self->selected = shape;
    self->point = point;
    self->pressed = self->dragging = true;
    read_shape(self);
}

static bool add_point(editor *self, size_t point, terrain_shape_point at, terrain_error *error)
{
    if (self->shape.point_count == TERRAIN_MAX_PATH_POINTS)
        return DEMO_FAIL(error, TERRAIN_ERROR_LIMIT, "A shape has at most %d points.",
                         TERRAIN_MAX_PATH_POINTS);
    memmove(self->points + point + 1, self->points + point,
            (self->shape.point_count - point) * sizeof at);
    self->shape.point_count++;
    self->points[point] = at;
    self->point = point;
    return editor_reshape(self, error);
}

bool editor_insert_point(editor *self, size_t point, terrain_shape_point at, terrain_error *error)
{
    self->pressed = self->dragging = add_point(self, point, at, error);
    return self->pressed;
}

bool editor_remove_point(editor *self, terrain_error *error)
{
    if (self->shape.point_count == 0)
        return true;
    editor_release(self);
    self->shape.point_count--;
    memmove(self->points + self->point, self->points + self->point + 1,
            (self->shape.point_count - self->point) * sizeof *self->points);
    if (self->point > 0)
        self->point--;
    return editor_reshape(self, error);
}

bool editor_press(editor *self, terrain_shape_point at, terrain_error *error)
{
    self->pressed = true;
    if (editor_has_brush(self)) {
        self->brush.height = at.y;
        return dab(self, at, error);
    }
    if (self->tool == TOOL_RULER) {
        self->ruler_points %= 2;
        self->ruler[self->ruler_points++] = at;
        return true;
    }
    return add_point(self, self->shape.point_count, at, error);
}

static bool keeps_dabbing(const editor *self)
{
    return self->pressed && editor_has_brush(self) && self->tool != TOOL_STAMP;
}

bool editor_move(editor *self, terrain_shape_point at, terrain_error *error)
{
    if (self->dragging) {
        self->points[self->point] = (terrain_shape_point){at.x, NAN, at.z};
        return editor_reshape(self, error);
    }
    if (!keeps_dabbing(self))
        return true;
    const terrain_shape_point from = self->last_dab;
    const double steps = hypot(at.x - from.x, at.z - from.z) / (dab_spacing * self->brush.radius);
    if (steps > longest_leap)
        return dab(self, at, error);
    for (int i = 1; i <= steps; i++) {
        const double t = i / steps;
        if (!dab(self,
                 (terrain_shape_point){from.x + (at.x - from.x) * t, at.y,
                                       from.z + (at.z - from.z) * t},
                 error))
            return false;
    }
    return true;
}

bool editor_hold(editor *self, double seconds, terrain_error *error)
{
    /* The time counts from the frame after the last dab, so a slow frame makes no click two. */
    const bool due = self->held_seconds > seconds_a_dab;
    self->held_seconds += fmin(seconds, seconds_a_dab);
    return !due || !keeps_dabbing(self) || dab(self, self->last_dab, error);
}

bool editor_remove_shape(editor *self, terrain_error *error)
{
    const uint32_t shape = self->selected;
    editor_deselect(self);
    return !shape || terrain_remove_shape(self->world, shape, error);
}

bool editor_undo(editor *self, bool redo, terrain_error *error)
{
    editor_release(self);
    const bool done = redo ? terrain_redo(self->world, error) : terrain_undo(self->world, error);
    read_shape(self);
    return done;
}
