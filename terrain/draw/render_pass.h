/* What every kind of pass does first and last, whatever geometry it draws. */
#ifndef TRN_DRAW_RENDER_PASS_H
#define TRN_DRAW_RENDER_PASS_H

#include "draw/shading.h"
#include "draw/view.h"

typedef struct trn_render_pass {
    terrain_view *view;
    terrain_pass given;
    trn_camera camera;
    bool own_camera;
    bool empty; /* The viewport has no pixels: draw nothing. */
    trn_frustum frustum;
    terrain_shading *shading;
    trn_view_uniforms uniforms;
    bool uniforms_sent;
    terrain_raster_state raster;
    terrain_bindings bindings;
    double start;
} trn_render_pass;

/* Where a pass's triangles go if they are read back and not drawn. */
typedef struct trn_capture {
    terrain_triangles_fn receive;
    void *user;
    int32_t most_triangles; /* In one draw. */
} trn_capture;

/* Checks the arguments and, unless the pass is empty, begins it on the device. `given` may be NULL,
 * and `capture` is NULL to draw. End the pass if this succeeds. */
bool trn_pass_begin(trn_render_pass *pass, terrain_view *view, const terrain_pass *given,
                    const trn_capture *capture, terrain_error *error);
void trn_pass_end(trn_render_pass *pass);

/* Finds or compiles a program of the pass's shading; 0 on failure. */
terrain_handle trn_pass_pipeline(const trn_render_pass *pass, const trn_geometry_stages *stages,
                                 uint32_t switches, terrain_error *error);
/* Puts a program of the pass's shading in use, with the pass's bindings and uniforms. */
bool trn_pass_use(trn_render_pass *pass, const trn_geometry_stages *stages, uint32_t switches,
                  terrain_error *error);

/* If debug.wireframe is on and the pass has colour, sets it up to draw its lines over what it has
 * drawn, and returns true. If the device draws no wireframe, the caller must draw lines itself. */
bool trn_pass_turn_to_wire(trn_render_pass *pass);

#endif
