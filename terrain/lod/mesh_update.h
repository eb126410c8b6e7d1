/* The mesh's part of an update: its rules, its budgets, and how much work it may do. */
#ifndef TRN_LOD_MESH_UPDATE_H
#define TRN_LOD_MESH_UPDATE_H

#include "lod/lod_state.h"

/* What one update carries from step to step. */
typedef struct trn_lod_frame {
    float seconds;
    bool instant, settling, moved;
    bool whole;        /* No work may be left for later. */
    bool sight_awaits; /* The last update lacked a tile in sight. */
    bool renew_all, search_pages;
    bool restart_budget, measuring;
} trn_lod_frame;

/* The most families that fit the budget for triangles. */
int32_t trn_family_limit(const trn_tessellation_values *values);

/* Needs the world frozen. Returns whether the mesh is still changing. */
bool trn_update_mesh(trn_lod *lod, trn_lod_frame *now);

#endif
