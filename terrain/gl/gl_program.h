/* Compiles and links a pipeline's GLSL. */
#ifndef TRN_GL_GL_PROGRAM_H
#define TRN_GL_GL_PROGRAM_H

#include "draw/device_calls.h"

enum {
    TRN_GL_MOST_TEXTS = TERRAIN_MAX_TEXTS + 3
};

/* One stage's whole source, in order. Returns how many texts that is: 0 if there is no stage. */
int trn_gl_stage_source(const terrain_pipeline_desc *desc, bool es, terrain_stage stage,
                        const char *texts[TRN_GL_MOST_TEXTS]);

terrain_handle trn_gl_make_pipeline(terrain_device *device, const terrain_pipeline_desc *desc,
                                    terrain_error *error);

#endif
