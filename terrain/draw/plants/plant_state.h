/* What a renderer keeps of its plants. */
#ifndef TRN_DRAW_PLANTS_PLANT_STATE_H
#define TRN_DRAW_PLANTS_PLANT_STATE_H

#include "draw/plants/plant_workers.h"
#include "draw/view.h"

/* A list that is filled anew in each pass, and keeps its memory. */
typedef struct trn_scratch_list {
    void *items;
    size_t count, room; /* The room is in bytes. */
} trn_scratch_list;

struct terrain_plants {
    terrain_renderer *renderer;
    trn_kind_cells kinds[TERRAIN_MAX_PLANT_KINDS];
    trn_cell_memory memory;
    trn_plant_workers workers;

    /* What the cells were made from. */
    trn_plants_values values;
    trn_land_survey land;
    trn_climate climate;
    bool high_quality;
    uint64_t values_revision, edit_revision, ground_revision;

    uint64_t updates;
    bool changed;   /* Some cells have been cleared or outdated since the last search. */
    float afforded; /* The share of their reach that plants.memory_mb allows. */
    double seconds, last_arrival;
    terrain_bender benders[TERRAIN_MAX_BENDERS];
    size_t bender_count;

    trn_scratch_list picked, streamed;
    terrain_buffer block, instances, card_indices, blade_indices;
    trn_pass_timer timer;
    terrain_plants_stats stats;
};

bool trn_scratch_grow(trn_scratch_list *list, const trn_host *host, size_t size,
                      terrain_error *error);

/* Room for one more at the end, or NULL. */
static inline void *trn_scratch_add(trn_scratch_list *list, const trn_host *host, size_t size,
                                    terrain_error *error)
{
    if ((list->count + 1) * size > list->room && !trn_scratch_grow(list, host, size, error))
        return NULL;
    return (char *)list->items + list->count++ * size;
}

/* The view's focal length, times the detail that is wanted. */
float trn_plant_focal(const terrain_plants *plants, const terrain_view *view);
trn_plant_ranges trn_ranges_in_view(const terrain_plants *plants, const trn_kind_cells *kind,
                                    const terrain_view *view);
/* The same for where a narrow lens does not look. */
trn_plant_ranges trn_ranges_in_surround(const terrain_plants *plants, const trn_kind_cells *kind,
                                        const terrain_view *view);
/* From 0 to 1, for something that was first shown at that time. */
float trn_eased_in(const terrain_plants *plants, double shown_at);

/* Waits for the workers, and throws away what they have made. */
void trn_plants_drop_tasks(terrain_plants *plants);
/* Frees a kind's cells. No task may be busy. */
void trn_plants_clear_kind(terrain_plants *plants, trn_kind_cells *kind);

#endif
