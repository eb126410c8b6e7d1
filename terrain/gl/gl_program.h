/* Compiles and links a pipeline's GLSL. */
#ifndef TRN_GL_GL_PROGRAM_H
#define TRN_GL_GL_PROGRAM_H

#include "draw/device.h"

enum {
    TRN_GL_MOST_TEXTS = TRN_MOST_TEXTS + 3
};

/* One stage's whole source, in order. Returns how many texts that is: 0 if there is no stage. */
int trn_gl_stage_source(const trn_pipeline_desc *desc, bool es, trn_stage stage,
                        const char *texts[TRN_GL_MOST_TEXTS]);

trn_handle trn_gl_make_pipeline(trn_device *device, const trn_pipeline_desc *desc,
                                terrain_error *error);

#endif
