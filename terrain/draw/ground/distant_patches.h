/* Sets apart the patches that are too far away to show the look's textures. They get a program
 * without that code, which needs fewer registers and so runs faster. */
#ifndef TRN_DRAW_GROUND_DISTANT_PATCHES_H
#define TRN_DRAW_GROUND_DISTANT_PATCHES_H

#include "draw/render_pass.h"

/* Metres from the eye beyond which ground is distant; 0 if the pass makes no such difference. */
double trn_distant_reach(const trn_render_pass *pass);

/* Moves patches beyond `reach` to the end, and counts them. Both parts keep their order. */
int32_t trn_distant_sort(const trn_render_pass *pass, double reach, trn_patch *patches,
                         int32_t count);

#endif
