#include "settings/values.h"

#include "settings/section.h"

void trn_settings_values(const terrain_settings *settings, trn_values *values)
{
    memset(values, 0, sizeof *values);
    trn_tessellation_values *tessellation = &values->tessellation;
    TRN_SECTION_VALUES(settings, trn_tessellation_section, tessellation);
    TRN_SECTION_VALUES(settings, trn_surface_section, &values->surface);
    TRN_SECTION_VALUES(settings, trn_mesh_section, &values->mesh);
    TRN_SECTION_VALUES(settings, trn_streaming_section, &values->streaming);
    TRN_SECTION_VALUES(settings, trn_debug_section, &values->debug);
    TRN_SECTION_VALUES(settings, trn_look_section, &values->look.look);
    TRN_SECTION_VALUES(settings, trn_light_section, &values->look.light);
    TRN_SECTION_VALUES(settings, trn_layer_section, values->look.layers);
    TRN_SECTION_VALUES(settings, trn_plants_section, &values->plants);
    TRN_SECTION_VALUES(settings, trn_kind_section, values->plant_kinds);

    trn_settings_hold_below(settings, &tessellation->min_factor, tessellation->max_factor,
                            "tessellation.min_factor is above max_factor, so max_factor is used "
                            "for both.");
    trn_settings_hold_below(settings, &tessellation->near_distance,
                            tessellation->far_distance * 0.999,
                            "tessellation.near_distance is not below far_distance, so full detail "
                            "ends just short of far_distance.");
}
