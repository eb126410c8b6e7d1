/* The generated textures. They tile, and are the same on every platform. */
#ifndef TRN_MATERIAL_GENERATED_MATERIALS_H
#define TRN_MATERIAL_GENERATED_MATERIALS_H

#include "base/host.h"
#include "material/tiling_field.h"
#include "settings/look_values.h"

/* A layer's four maps, packed into two square pictures. */
typedef struct trn_layer_pixels {
    uint8_t *colour;  /* sRGB colour, then displacement. */
    uint8_t *surface; /* The normal along a row and down a column, roughness, then openness. */
} trn_layer_pixels;

typedef struct trn_material_scale {
    float size;   /* The metres that one repeat covers. */
    float relief; /* The metres from the displacement picture's black to its white. */
} trn_material_scale;

/* The scale at which a generated material's normals are true. Any material may be asked about. */
trn_material_scale trn_scale_of_material(trn_material material);

/* Working memory. No picture depends on those that were made in it before. */
typedef struct trn_workshop trn_workshop;

/* Free it with trn_free. */
trn_workshop *trn_workshop_create(const trn_host *host, terrain_error *error);

/* Each fills RGBA pictures of TRN_FIELD_SIDE a side. `material` is neither off nor custom. */
void trn_make_material(trn_workshop *shop, trn_material material, trn_layer_pixels pixels);
/* Relief too small for a map and too large for a material: normal, height and tone. The crags'
 * normals are true where a repeat covers 51.2 m and the height runs over 3.5 m. */
void trn_make_crags(trn_workshop *shop, uint8_t *rgba);
void trn_make_hummocks(trn_workshop *shop, uint8_t *rgba);

/* Writes the normal of a surface that rises so much along a row and down a column. */
void trn_pack_normal(float rise_x, float rise_y, uint8_t normal[2]);

#endif
