/* The edge rule: how finely an edge is cut is a function of that edge alone. */
#ifndef TRN_LOD_EDGE_RULE_H
#define TRN_LOD_EDGE_RULE_H

#include "lod/eye.h"
#include "settings/values.h"

enum {
    TRN_FULL = 255 /* The weight at which a patch edge's 4 segments have wholly become 8. */
};

typedef struct trn_edge_rule {
    trn_mode mode;
    bool fractional;
    float focal;
    float edge_pixels, max_error_pixels;
    float near_distance, far_distance;
    float min_factor, max_factor, edge_length;
    /* Within `relief_reach` metres, no cell spans more pixels than the tessellator can cut up. */
    float relief_reach, relief_cell_pixels;
    float density; /* 1, or less while a budget binds. */
} trn_edge_rule;

/* Something that may call for detail: an edge, or else the error of a patch. */
typedef struct trn_segment_demand {
    float length;  /* Metres between the endpoints; 0 for an error. */
    float plan;    /* Metres, seen from above. */
    float samples; /* The source's cells along the edge. */
    float error;   /* Metres. */
} trn_segment_demand;

/* `cell` and `diagonal` are those of the map, in metres. */
trn_edge_rule trn_edge_rule_make(const trn_tessellation_values *values, float focal, float density,
                                 double cell, double diagonal);

/* The segments wanted along an edge, for the distance of its middle, or across a patch, for the
 * distance of its nearest point. Never grows with distance. */
float trn_edge_rule_segments(const trn_edge_rule *rule, const trn_segment_demand *demand,
                             float distance);

/* The same as a weight from 0 (4 segments will do) to TRN_FULL. Lowers `*slack` to a change of
 * distance within which the answer is sure to stay. */
uint8_t trn_edge_rule_weight(const trn_edge_rule *rule, const trn_segment_demand *demand,
                             float distance, float *slack);

#endif
