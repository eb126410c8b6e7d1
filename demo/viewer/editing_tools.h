/* The tools that the left mouse button works. They know the ground, but nothing of windows. */
#ifndef DEMO_VIEWER_EDITING_TOOLS_H
#define DEMO_VIEWER_EDITING_TOOLS_H

#include <terrain/brush.h>
#include <terrain/shape.h>

typedef enum editor_tool {
    TOOL_LOOK,
    /* The brushes, in the order of terrain_brush_kind. */
    TOOL_RAISE,
    TOOL_STAMP,
    TOOL_SMOOTH,
    TOOL_FLATTEN,
    TOOL_HOLE,
    TOOL_PAINT,
    TOOL_TINT,
    TOOL_PLANTS,
    /* The shapes, in the order of terrain_shape_kind. */
    TOOL_ROAD,
    TOOL_RIVER,
    TOOL_PAD,
    TOOL_RULER
} editor_tool;

enum {
    STAMP_SIDE = 256
};

typedef struct editor {
    terrain_world *world;
    editor_tool tool;
    bool pressed, in_stroke;

    terrain_brush brush; /* Its kind and strength are set for each dab. */
    double metres, flow; /* The strength of the brushes that add height, and of the others. */
    terrain_shape_point last_dab;
    double held_seconds;
    float stamp[STAMP_SIDE * STAMP_SIDE];

    terrain_shape shape; /* The selected one, or the one to come. */
    terrain_shape_point points[TERRAIN_MAX_PATH_POINTS];
    uint32_t selected; /* 0 until the shape has enough points to exist. */
    bool dragging;
    size_t point; /* The one that was last added or grabbed. */

    terrain_shape_point ruler[2];
    int ruler_points;
} editor;

/* `self` starts zeroed. The tools' options last from one world to the next. */
void editor_use_world(editor *self, terrain_world *world);
void editor_choose(editor *self, editor_tool tool);
bool editor_has_brush(const editor *self);
bool editor_has_shape(const editor *self);
/* A PNG, in which white is highest. An empty path gives the built-in crater. */
bool editor_load_stamp(editor *self, const char *path, terrain_error *error);

/* The button goes down on the ground, moves over it, and is held there. */
bool editor_press(editor *self, terrain_shape_point at, terrain_error *error);
bool editor_move(editor *self, terrain_shape_point at, terrain_error *error);
bool editor_hold(editor *self, double seconds, terrain_error *error);
/* In place of editor_press: the button goes down on a point of a shape. */
void editor_grab(editor *self, uint32_t shape, size_t point);
/* Likewise, but it first puts a new point into the selected shape, with the index `point`. */
bool editor_insert_point(editor *self, size_t point, terrain_shape_point at, terrain_error *error);
/* Ends the stroke, which is what one undo takes back. */
void editor_release(editor *self);

/* Applies a change in `shape` to the selected one, as part of a stroke. */
bool editor_reshape(editor *self, terrain_error *error);
/* The next click starts a new shape. */
void editor_deselect(editor *self);
/* The shape goes too, if that leaves it too few points. */
bool editor_remove_point(editor *self, terrain_error *error);
bool editor_remove_shape(editor *self, terrain_error *error);
bool editor_undo(editor *self, bool redo, terrain_error *error);

#endif
