#include "spirv/every_program.h"

#include "draw/ground/ground_geometry.h"
#include "draw/look/material_cache.h"
#include "draw/mesh/mesh_programs.h"
#include "draw/plants/plant_programs.h"

static void visit_surface(trn_program_fn visit, const trn_geometry_stages *stages, uint32_t forms)
{
    visit(stages, forms | TRN_NATURAL, TRN_SHADING_LOOK);
    for (trn_shading_kind kind = 0; kind <= TRN_SHADING_HOST; kind++)
        visit(stages, forms, kind);
}

static void visit_plants(trn_program_fn visit, const trn_geometry_stages *stages)
{
    visit(stages, 0, TRN_SHADING_DEPTH);
    visit(stages, TRN_NATURAL, TRN_SHADING_LOOK);
    visit(stages, 0, TRN_SHADING_HOST);
}

void trn_visit_programs(trn_program_fn visit)
{
    visit_surface(visit, &trn_tessellated_stages, 0);
    visit_surface(visit, &trn_tessellated_relief_stages, TRN_RELIEF);
    visit_surface(visit, &trn_grid_stages, 0);
    visit_surface(visit, &trn_grid_relief_stages, TRN_RELIEF);
    visit_surface(visit, &trn_mesh_patch_stages, TRN_MESH);
    visit_surface(visit, &trn_mesh_coarse_stages, TRN_MESH);
    visit_plants(visit, &trn_model_stages);
    visit_plants(visit, &trn_impostor_stages);
    visit_plants(visit, &trn_blade_stages);
    /* These have no shading, as a depth pass has none. */
    visit(&trn_cache_fill_stages, 0, TRN_SHADING_DEPTH);
    visit(&trn_cache_fill_stages, TRN_FAR_CACHE, TRN_SHADING_DEPTH);
    visit(&trn_probe_stages, 0, TRN_SHADING_DEPTH);
}
