/* The one renderer that the tests of meshes share, as compiling its programs is slow. */
#ifndef TESTS_MESH_STAGE_H
#define TESTS_MESH_STAGE_H

#include "render/rig/rig.h"

#include <math.h>
#include <stdlib.h>

#include "mesh/reference.h"

extern rig stage;
extern const char *const stage_spacings[3];
/* The second turns, shears, stretches and mirrors. */
extern const double stage_identity[16], stage_askew[16];

/* On a plain whose samples are 1 m apart. */
void stage_open(const terrain_hooks *hooks);
/* cmocka's set-up of a test: default settings and placement, and an eye 6 m from the origin. */
int stage_reset(void **state);
void stage_look(vector eye, vector target);
/* Changes settings, and brings the view up to date. */
#define stage_set(...) (rig_set(&stage, __VA_ARGS__), rig_settle(&stage))
bool stage_tessellates(void);

terrain_mesh *stage_mesh(const model *shape);
terrain_mesh_group stage_group(const terrain_mesh *mesh, const double *transforms, size_t count);
/* Replaces the triangles. A NULL pass culls nothing. */
void stage_capture(captured *triangles, const terrain_mesh_group *group, const terrain_pass *pass);
/* The same for one instance of a mesh that lasts no longer. `pose` may be NULL. */
void stage_capture_model(captured *triangles, const model *shape, const double transform[16],
                         const float *pose);
void stage_draw(const terrain_mesh_group *group, const terrain_pass *pass);
/* Free the pixels. */
uint8_t *stage_picture(const terrain_mesh_group *group, const terrain_pass *pass);
size_t stage_covered(const uint8_t *pixels);

vector corner_at(const captured *triangles, size_t corner);
/* Edges with no twin that has the same bits and runs the other way. */
size_t count_open_edges(const captured *triangles);

int test_surfaces(void);
int test_shading(void);
int test_detail(void);
int test_passes(void);
int test_refusals(void);

#endif
