/* The edge rule for meshes. mesh_rule.glsl applies it; the CPU uses it to bound and to
 * budget what the GPU will make. */
#ifndef TRN_DRAW_MESH_MESH_EDGE_RULE_H
#define TRN_DRAW_MESH_MESH_EDGE_RULE_H

#include "draw/mesh/mesh_shape.h"
#include "lod/edge_rule.h"

/* Every driver's GL_MAX_TESS_GEN_LEVEL is at least this, so all make the same triangles. */
#define TRN_MOST_SEGMENTS 64.0F

typedef struct trn_mesh_rule {
    trn_edge_rule ground;
    trn_spacing spacing;
    float cell; /* Metres that count as one sample. */
} trn_mesh_rule;

/* What an edge wants, unclamped, if its middle is `distance` away. `stretch` makes it metres. */
float trn_mesh_segments(const trn_mesh_rule *rule, const trn_edge_measure *edge,
                        trn_curve_blend blend, float stretch, float distance);
/* At most how many triangles a patch becomes, if no edge of it wants more than `segments`. */
uint32_t trn_patch_triangles(trn_spacing spacing, float segments);

enum {
    TRN_TALLY_BINS = 256
};

/* How many patches want each number of segments, in steps of an eighth of an octave. */
typedef struct trn_segment_tally {
    float patches[TRN_TALLY_BINS];
} trn_segment_tally;

void trn_tally_add(trn_segment_tally *tally, float segments, float patches);
/* The greatest density, up to 1, at which tessellation adds no more than `triangles`. */
float trn_tally_density(const trn_segment_tally *tally, trn_spacing spacing, double triangles);

#endif
