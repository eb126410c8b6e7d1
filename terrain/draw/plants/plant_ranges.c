#include "draw/plants/plant_ranges.h"

/* The pixels that a plant spans where it becomes an impostor, starts to be thinned, and has gone.
 */
static const float impostor_pixels = 140, thinning_pixels = 9, last_pixels = 2.5F;
/* A tessellated mesh has no impostor, and so goes sooner. */
static const float last_mesh_pixels = 10;
/* A kind is not thinned while its plants are this many pixels apart. */
static const float sparse_pixels = 16;
/* The pixels that a metre spans where blades start to be thinned, and where they have gone. */
static const float thinning_blades_pixels = 150, last_blades_pixels = 9;
/* A longer lens sees plants no farther off, as the cells lie all round the eye. */
static const float longest_focal = 2400;

enum {
    MOST_PLANTS_A_CELL = 5000,
    PLANTS_A_CELL_A_MB = 64,
    MOST_CELLS_TO_THINNING = 12
};

double trn_cell_side_for(const trn_plant_kind *kind, bool blades, int32_t memory_mb)
{
    /* Any budget must hold some dozens of cells of each kind. */
    const int32_t most = trn_least(MOST_PLANTS_A_CELL, PLANTS_A_CELL_A_MB * memory_mb);
    double side = blades ? TRN_GRASS_TILE : 1024;
    while (side > TRN_GRASS_TILE && side * side * kind->density > most)
        side /= 2;
    return side;
}

/* What decides a plant's detail, in metres at a scale of 1. Impostors are narrower than tall. */
static float extent_of(const trn_plant_art *art, terrain_plant_form form)
{
    float extent = art ? 0 : 1;
    for (int32_t i = 0; art && i < art->variant_count; i++) {
        const trn_plant_variant *variant = &art->variants[i];
        extent = trn_maxf(extent, trn_variant_factor(variant, form) *
                                      trn_maxf(variant->height, 1.4F * variant->width));
    }
    return extent;
}

trn_plant_ranges trn_ranges_for(const trn_plant_kind *kind, bool blades, const trn_plant_art *art,
                                bool given, float focal, float afforded, int32_t memory_mb)
{
    const float far_focal = trn_minf(focal, longest_focal) * afforded;
    if (blades)
        return (trn_plant_ranges){.thinning = far_focal / thinning_blades_pixels,
                                  .reach = far_focal / last_blades_pixels,
                                  .split = 2 * TRN_GRASS_TILE,
                                  .exact = INFINITY,
                                  .radius = 1.2F};
    const float extent = extent_of(art, kind->form);
    /* Generated art comes only once a plant is found, and must not then move these. */
    const float size = given ? extent : 1;
    const bool meshed = art && art->mesh;
    const float reach =
        size * kind->size[1] * far_focal / (meshed ? last_mesh_pixels : last_pixels);
    const float wanted =
        far_focal * trn_maxf(size * sqrtf(kind->size[0] * kind->size[1]) / thinning_pixels,
                             1 / (sqrtf(kind->density) * sparse_pixels));
    const float most = MOST_CELLS_TO_THINNING * (float)trn_cell_side_for(kind, false, memory_mb) *
                       (meshed ? 0.05F : 1) * afforded;
    const float thinning = trn_minf(trn_minf(wanted, reach), most);
    return (trn_plant_ranges){.thinning = thinning,
                              .reach = trn_minf(reach, 8 * thinning),
                              .split = thinning,
                              .exact = trn_minf(size * kind->size[1] * far_focal / 40, thinning),
                              .impostors =
                                  extent * trn_minf(focal, 4 * longest_focal) / impostor_pixels,
                              .radius = 1.1F * extent};
}
