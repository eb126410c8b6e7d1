/* The picture behind surface.detail_height, on the GPU: values and slopes, with mipmaps. */
#ifndef TRN_RENDER_DETAIL_H
#define TRN_RENDER_DETAIL_H

#include "render/gl.h"
#include "world/for_renderers.h"

typedef struct trn_detail_texture {
    GLuint texture;
    int32_t side;
    uint64_t revision;
} trn_detail_texture;

/* Call it within trn_upload_begin. It keeps the last texture if it fails. */
bool trn_detail_texture_make(trn_detail_texture *made, const GladGLContext *gl,
                             const trn_host *host, const trn_detail *detail, terrain_error *error);

#endif
