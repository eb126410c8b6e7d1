#ifndef TRN_EDIT_EDIT_PROPAGATION_H
#define TRN_EDIT_EDIT_PROPAGATION_H

#include "edit/staged_samples.h"

/* Carries the staged samples into the blocks of level 0, and into all coarser levels. */
bool trn_edit_propagate(trn_staged_edit *edit);

#endif
