/* What the rig needs of a graphics API. */
#ifndef TESTS_RENDER_RIG_API_H
#define TESTS_RENDER_RIG_API_H

#include "render/rig/rig.h"

struct rig_api {
    /* Of what all rigs share. */
    bool (*start)(terrain_error *error);
    void (*stop)(void);
    /* Of a rig's renderer. */
    void (*open)(rig *self);
    void (*close)(rig *self);

    void (*next_frame)(rig *self);
    void (*clear)(rig *self);
    void (*keep_equal_depth)(rig *self);
    bool (*read)(rig *self, uint8_t *rgba, terrain_error *error);
};

/* Counts a driver's complaint. Failing from inside its callback would leave its locks held. */
void rig_note_complaint(void *user, const char *message);

#endif
