/* The device interface: all that drawing asks of a graphics API. draw/ decides everything, and a
 * back end such as gl/ only translates.
 *
 * Textures are written, and targets of our own are drawn into, outside the host's pass, because
 * Vulkan allows nothing else. Only buffers, and textures that are `streamed`, change inside it. */
#ifndef TRN_DRAW_DEVICE_H
#define TRN_DRAW_DEVICE_H

#include <terrain/render.h>

#include "base/host.h"

/* Handles mean something only to the back end. 0 is none. */
typedef uint32_t trn_handle;

typedef enum trn_resource_kind {
    TRN_RESOURCE_TEXTURE,
    TRN_RESOURCE_BUFFER,
    TRN_RESOURCE_PIPELINE,
    TRN_RESOURCE_TIMESTAMP
} trn_resource_kind;

typedef enum trn_texel_format {
    TRN_R8,
    TRN_RGBA8,
    TRN_SRGB8_ALPHA8,
    TRN_RG16F,
    TRN_RGBA16F,
    TRN_R32F,
    TRN_RGBA32F,
    TRN_RG32UI,
    TRN_RGBA32UI
} trn_texel_format;

typedef struct trn_texture {
    trn_texel_format format;
    int32_t width, height;
    int32_t slices; /* 0 unless it is an array. */
    bool mipmapped, streamed;
    trn_handle handle;
} trn_texture;

/* A rectangle of one mip level of one slice. */
typedef struct trn_texture_area {
    terrain_rect rect;
    int32_t level, slice;
} trn_texture_area;

typedef enum trn_buffer_use {
    TRN_VERTEX_BUFFER,
    TRN_INDEX_BUFFER, /* Of uint32_t. */
    TRN_UNIFORM_BUFFER
} trn_buffer_use;

typedef struct trn_buffer {
    trn_buffer_use use;
    bool streamed; /* It is written again and again. */
    size_t room;   /* Bytes that the GPU has been seen to have for it. */
    trn_handle handle;
} trn_buffer;

typedef enum trn_stage {
    TRN_STAGE_VERTEX,
    TRN_STAGE_CONTROL,
    TRN_STAGE_EVALUATION,
    TRN_STAGE_FRAGMENT,
    TRN_STAGE_COUNT
} trn_stage;

enum {
    TRN_TEXTURE_SLOTS = TERRAIN_LAST_TEXTURE_UNIT - TERRAIN_FIRST_TEXTURE_UNIT + 1,
    TRN_BLOCK_SLOTS = TERRAIN_LAST_UNIFORM_BINDING - TERRAIN_FIRST_UNIFORM_BINDING + 1,
    TRN_MOST_TEXTS = 36,
    /* Mesa's llvmpipe draws garbage, slowly, once a tessellated draw makes 65,000 vertices. */
    TRN_SOFTWARE_DRAW_VERTICES = 8192
};

/* GLSL, less the #version and the precisions, which the back end supplies. */
typedef struct trn_pipeline_desc {
    /* Each list ends at its first NULL. A stage with none is left out. */
    const char *texts[TRN_STAGE_COUNT][TRN_MOST_TEXTS];
    const char *extensions; /* Optional directives for the fragment stage. */
    const char *host_name;  /* If the fragment stage ends in the host's text: for its errors. */
    /* What the shaders call the sampler or the uniform block in each slot. */
    const char *samplers[TRN_TEXTURE_SLOTS], *blocks[TRN_BLOCK_SLOTS];
    bool captures; /* The output trn_position can be read back. */
} trn_pipeline_desc;

typedef enum trn_filter {
    TRN_FILTER_NEAREST,
    TRN_FILTER_LINEAR,      /* Clamped to the edge. */
    TRN_FILTER_TILING,      /* Trilinear and repeating. */
    TRN_FILTER_ANISOTROPIC, /* The same, with up to trn_bindings.anisotropy taps. */
    TRN_FILTER_SHADOW,
    TRN_FILTER_REVERSED_SHADOW,
    TRN_FILTER_COUNT
} trn_filter;

typedef struct trn_texture_binding {
    trn_handle texture;
    bool is_array;
    trn_filter filter;
} trn_texture_binding;

/* What a pipeline reads. Slots that hold 0 are not touched. */
typedef struct trn_bindings {
    trn_texture_binding textures[TRN_TEXTURE_SLOTS];
    trn_handle blocks[TRN_BLOCK_SLOTS];
    int32_t anisotropy;
    /* Optional: lets the host bind what its own shading reads. */
    void (*set_uniforms)(void *user, uint32_t program);
    void *user;
} trn_bindings;

static inline trn_texture_binding trn_bind_texture(const trn_texture *texture, trn_filter filter)
{
    return (trn_texture_binding){texture->handle, texture->slices > 0, filter};
}

typedef enum trn_depth_mode {
    TRN_DEPTH_HOSTS,
    TRN_DEPTH_WRITE,
    TRN_DEPTH_TEST_ONLY
} trn_depth_mode;

typedef enum trn_colour_mode {
    TRN_COLOUR_NONE,
    TRN_COLOUR_FIRST_TARGET, /* One output would leave the rest of a G-buffer undefined. */
    TRN_COLOUR_ALL_TARGETS
} trn_colour_mode;

typedef struct trn_raster_state {
    trn_depth_mode depth;
    trn_colour_mode colour;
    bool reversed_depth, two_sided, clockwise, keeps_blending;
    bool wireframe; /* Only if the device `draws_wireframe`. */
} trn_raster_state;

typedef struct trn_pass_desc {
    bool restore_state;
    bool off_screen; /* It draws into textures of our own: see set_target. */
    /* If not NULL, nothing is drawn: each draw, of at most `most_triangles`, is read back. */
    terrain_triangles_fn receive;
    void *user;
    const double *origin;
    int32_t most_triangles;
} trn_pass_desc;

typedef enum trn_number_type {
    TRN_FLOATS,
    TRN_UINTS,
    TRN_UBYTES
} trn_number_type;

typedef struct trn_attribute {
    trn_number_type type;
    int32_t count;
    size_t offset;
} trn_attribute;

/* Attributes take consecutive locations, from the first stream's to the second's. */
typedef struct trn_vertex_layout {
    size_t stride;
    int32_t count;
    trn_attribute attributes[8];
} trn_vertex_layout;

typedef struct trn_vertex_stream {
    const trn_vertex_layout *layout; /* NULL if there is no such stream. */
    trn_handle buffer;
    int32_t first;
} trn_vertex_stream;

typedef enum trn_primitive {
    TRN_TRIANGLES,
    TRN_LINES,
    TRN_PATCHES
} trn_primitive;

typedef struct trn_draw_call {
    trn_primitive primitive;
    int32_t patch_points;
    trn_vertex_stream vertices, instances;
    trn_handle indices;
    int32_t first, count; /* Indices, or else vertices. */
    int32_t instance_count;
} trn_draw_call;

/* The APIs leave it to the driver how a quad is cut into triangles, and morphing needs to know. */
typedef struct trn_tessellator {
    int32_t diagonals; /* A bit for each of 4 x 4 cells, row by row: 1 from north-west. */
    bool stitches;     /* An edge of 2 segments meets the inside as a fan round its middle. */
} trn_tessellator;

typedef struct trn_device trn_device;

/* `what` completes "could not make ...". */
typedef struct trn_device_functions {
    void (*destroy)(trn_device *device);
    void (*free)(trn_device *device, trn_resource_kind kind, trn_handle handle);

    /* Textures are made and written between these two, which do not nest. */
    void (*begin_uploads)(trn_device *device, bool restore_state);
    void (*end_uploads)(trn_device *device);
    /* Fills in the handle, which stays 0 on failure. */
    bool (*make_texture)(trn_device *device, trn_texture *texture, const char *what,
                         terrain_error *error);
    void (*write_texture)(trn_device *device, const trn_texture *texture, trn_texture_area area,
                          const void *texels);
    /* Makes the buffer, or replaces all that it holds. Earlier draws keep what they had. */
    bool (*write_buffer)(trn_device *device, trn_buffer *buffer, const void *bytes, size_t count,
                         const char *what, terrain_error *error);
    trn_handle (*make_pipeline)(trn_device *device, const trn_pipeline_desc *desc,
                                terrain_error *error);
    /* False, with the reason, unless tessellation is seen to work. */
    bool (*probe_tessellator)(trn_device *device, trn_tessellator *found, terrain_error *why_not);

    /* Whether the host's pass draws what lies beyond its near and far planes. */
    bool (*clamps_depth)(trn_device *device);
    /* End the pass even if this fails. */
    bool (*begin_pass)(trn_device *device, const trn_pass_desc *desc, terrain_error *error);
    void (*end_pass)(trn_device *device);
    void (*set_target)(trn_device *device, const trn_texture *array, int32_t slice);
    void (*use_pipeline)(trn_device *device, trn_handle pipeline, const trn_raster_state *raster,
                         const trn_bindings *bindings);
    bool (*draw)(trn_device *device, const trn_draw_call *call, terrain_error *error);

    /* Notes when the GPU gets here, in `*stamp`, which is made if it is 0. */
    void (*write_timestamp)(trn_device *device, trn_handle *stamp);
    /* Never waits: false until the GPU has got there. */
    bool (*read_timestamp)(trn_device *device, trn_handle stamp, uint64_t *nanoseconds);
} trn_device_functions;

/* A back end's own struct starts with this. */
struct trn_device {
    const trn_device_functions *call;
    char name[128];
    int32_t max_texture_size;
    bool software, tessellates, draws_wireframe, captures_indexed_draws, has_timestamps;
    bool lost; /* Its context is gone, so freeing and destroying must call nothing in it. */
};

/* Takes over the device, even if it fails. */
terrain_renderer *trn_renderer_create(terrain_world *world, trn_device *device, bool restore_state,
                                      terrain_error *error);

/* These accept what was never made, and leave the handle 0. */
static inline void trn_texture_free(trn_device *device, trn_texture *texture)
{
    device->call->free(device, TRN_RESOURCE_TEXTURE, texture->handle);
    texture->handle = 0;
}

static inline void trn_buffer_free(trn_device *device, trn_buffer *buffer)
{
    device->call->free(device, TRN_RESOURCE_BUFFER, buffer->handle);
    buffer->handle = 0;
}

/* Writes the whole of one mip level of one slice. */
static inline void trn_texture_fill(trn_device *device, const trn_texture *texture, int32_t level,
                                    int32_t slice, const void *texels)
{
    const int32_t width = texture->width >> level, height = texture->height >> level;
    const trn_texture_area area = {{0, 0, width + !width, height + !height}, level, slice};
    device->call->write_texture(device, texture, area, texels);
}

#endif
