/* The device interface: all that drawing asks of a graphics API. draw/ decides everything, and a
 * back end such as gl/ only translates.
 *
 * Textures are written, and targets of our own are drawn into, outside the host's pass, because
 * Vulkan allows nothing else. Only buffers, and textures that are `streamed`, change inside it. */
#ifndef TRN_DRAW_DEVICE_CALLS_H
#define TRN_DRAW_DEVICE_CALLS_H

#include <terrain/render.h>

#include "base/host.h"

/* Handles mean something only to the back end. 0 is none. */
typedef uint32_t terrain_handle;

typedef enum terrain_resource_kind {
    TERRAIN_RESOURCE_TEXTURE,
    TERRAIN_RESOURCE_BUFFER,
    TERRAIN_RESOURCE_PIPELINE,
    TERRAIN_RESOURCE_TIMESTAMP
} terrain_resource_kind;

typedef enum terrain_texel_format {
    TERRAIN_TEXEL_R8,
    TERRAIN_TEXEL_RGBA8,
    TERRAIN_TEXEL_SRGB8_ALPHA8,
    TERRAIN_TEXEL_RG16F,
    TERRAIN_TEXEL_RGBA16F,
    TERRAIN_TEXEL_R32F,
    TERRAIN_TEXEL_RGBA32F,
    TERRAIN_TEXEL_RG32UI,
    TERRAIN_TEXEL_RGBA32UI
} terrain_texel_format;

typedef struct terrain_texture {
    terrain_texel_format format;
    int32_t width, height;
    int32_t slices; /* 0 unless it is an array. */
    bool mipmapped, streamed;
    terrain_handle handle;
} terrain_texture;

/* A rectangle of one mip level of one slice. */
typedef struct terrain_texture_area {
    terrain_rect rect;
    int32_t level, slice;
} terrain_texture_area;

typedef enum terrain_buffer_use {
    TERRAIN_BUFFER_VERTEX,
    TERRAIN_BUFFER_INDEX, /* Of uint32_t. */
    TERRAIN_BUFFER_UNIFORM
} terrain_buffer_use;

typedef struct terrain_buffer {
    terrain_buffer_use use;
    bool streamed; /* It is written again and again. */
    size_t room;   /* Bytes that the GPU has been seen to have for it. */
    terrain_handle handle;
} terrain_buffer;

typedef enum terrain_stage {
    TERRAIN_STAGE_VERTEX,
    TERRAIN_STAGE_CONTROL,
    TERRAIN_STAGE_EVALUATION,
    TERRAIN_STAGE_FRAGMENT,
    TERRAIN_STAGE_COUNT
} terrain_stage;

enum {
    TERRAIN_TEXTURE_SLOTS = TERRAIN_LAST_TEXTURE_UNIT - TERRAIN_FIRST_TEXTURE_UNIT + 1,
    TERRAIN_BLOCK_SLOTS = TERRAIN_LAST_UNIFORM_BINDING - TERRAIN_FIRST_UNIFORM_BINDING + 1,
    TERRAIN_MAX_TEXTS = 36,
    /* Mesa's llvmpipe draws garbage, slowly, once a tessellated draw makes 65,000 vertices. */
    TRN_SOFTWARE_DRAW_VERTICES = 8192
};

/* GLSL, less the #version and the precisions, which the back end supplies. */
typedef struct terrain_pipeline_desc {
    /* Each list ends at its first NULL. A stage with none is left out. */
    const char *texts[TERRAIN_STAGE_COUNT][TERRAIN_MAX_TEXTS];
    const char *extensions; /* Optional directives for the fragment stage. */
    const char *host_name;  /* If the fragment stage ends in the host's text: for its errors. */
    /* What the shaders call the sampler or the uniform block in each slot. */
    const char *samplers[TERRAIN_TEXTURE_SLOTS], *blocks[TERRAIN_BLOCK_SLOTS];
    bool captures; /* The output trn_position can be read back. */
} terrain_pipeline_desc;

typedef enum terrain_filter {
    TERRAIN_FILTER_NEAREST,
    TERRAIN_FILTER_LINEAR,      /* Clamped to the edge. */
    TERRAIN_FILTER_TILING,      /* Trilinear and repeating. */
    TERRAIN_FILTER_ANISOTROPIC, /* The same, with up to terrain_bindings.anisotropy taps. */
    TERRAIN_FILTER_SHADOW,
    TERRAIN_FILTER_REVERSED_SHADOW,
    TERRAIN_FILTER_COUNT
} terrain_filter;

typedef struct terrain_texture_binding {
    terrain_handle texture;
    bool is_array;
    terrain_filter filter;
} terrain_texture_binding;

/* What a pipeline reads. Slots that hold 0 are not touched. */
typedef struct terrain_bindings {
    terrain_texture_binding textures[TERRAIN_TEXTURE_SLOTS];
    terrain_handle blocks[TERRAIN_BLOCK_SLOTS];
    int32_t anisotropy;
    /* Optional: lets the host bind what its own shading reads. */
    void (*set_uniforms)(void *user, uint32_t program);
    void *user;
} terrain_bindings;

static inline terrain_texture_binding trn_bind_texture(const terrain_texture *texture,
                                                       terrain_filter filter)
{
    return (terrain_texture_binding){texture->handle, texture->slices > 0, filter};
}

typedef enum terrain_depth_mode {
    TERRAIN_DEPTH_HOSTS,
    TERRAIN_DEPTH_WRITE,
    TERRAIN_DEPTH_TEST_ONLY
} terrain_depth_mode;

typedef enum terrain_colour_mode {
    TERRAIN_COLOUR_NONE,
    TERRAIN_COLOUR_FIRST_TARGET, /* One output would leave the rest of a G-buffer undefined. */
    TERRAIN_COLOUR_ALL_TARGETS
} terrain_colour_mode;

typedef struct terrain_raster_state {
    terrain_depth_mode depth;
    terrain_colour_mode colour;
    bool reversed_depth, two_sided, clockwise, keeps_blending;
    bool wireframe; /* Only if the device `draws_wireframe`. */
} terrain_raster_state;

typedef struct terrain_device_pass {
    bool restore_state;
    bool off_screen; /* It draws into textures of our own: see set_target. */
    /* If not NULL, nothing is drawn: each draw, of at most `most_triangles`, is read back. */
    terrain_triangles_fn receive;
    void *user;
    const double *origin;
    int32_t most_triangles;
} terrain_device_pass;

typedef enum terrain_number_type {
    TERRAIN_FLOATS,
    TERRAIN_UINTS,
    TERRAIN_UBYTES
} terrain_number_type;

typedef struct terrain_attribute {
    terrain_number_type type;
    int32_t count;
    size_t offset;
} terrain_attribute;

/* Attributes take consecutive locations, from the first stream's to the second's. */
typedef struct terrain_vertex_layout {
    size_t stride;
    int32_t count;
    terrain_attribute attributes[8];
} terrain_vertex_layout;

typedef struct terrain_vertex_stream {
    const terrain_vertex_layout *layout; /* NULL if there is no such stream. */
    terrain_handle buffer;
    int32_t first;
} terrain_vertex_stream;

typedef enum terrain_primitive {
    TERRAIN_TRIANGLES,
    TERRAIN_LINES,
    TERRAIN_PATCHES
} terrain_primitive;

typedef struct terrain_draw_call {
    terrain_primitive primitive;
    int32_t patch_points;
    terrain_vertex_stream vertices, instances;
    terrain_handle indices;
    int32_t first, count; /* Indices, or else vertices. */
    int32_t instance_count;
} terrain_draw_call;

/* The APIs leave it to the driver how a quad is cut into triangles, and morphing needs to know. */
typedef struct trn_tessellator {
    int32_t diagonals; /* A bit for each of 4 x 4 cells, row by row: 1 from north-west. */
    bool stitches;     /* An edge of 2 segments meets the inside as a fan round its middle. */
} trn_tessellator;

typedef struct terrain_device terrain_device;

/* `what` completes "could not make ...". */
typedef struct terrain_device_functions {
    void (*destroy)(terrain_device *device);
    void (*release)(terrain_device *device, terrain_resource_kind kind, terrain_handle handle);

    /* Textures are made and written between these two, which do not nest. */
    void (*begin_uploads)(terrain_device *device, bool restore_state);
    void (*end_uploads)(terrain_device *device);
    /* Fills in the handle, which stays 0 on failure. */
    bool (*make_texture)(terrain_device *device, terrain_texture *texture, const char *what,
                         terrain_error *error);
    void (*write_texture)(terrain_device *device, const terrain_texture *texture,
                          terrain_texture_area area, const void *texels);
    /* Makes the buffer, or replaces all that it holds. Earlier draws keep what they had. */
    bool (*write_buffer)(terrain_device *device, terrain_buffer *buffer, const void *bytes,
                         size_t count, const char *what, terrain_error *error);
    terrain_handle (*make_pipeline)(terrain_device *device, const terrain_pipeline_desc *desc,
                                    terrain_error *error);
    /* False, with the reason, unless tessellation is seen to work. */
    bool (*probe_tessellator)(terrain_device *device, trn_tessellator *found,
                              terrain_error *why_not);

    /* Whether the host's pass draws what lies beyond its near and far planes. */
    bool (*clamps_depth)(terrain_device *device);
    /* End the pass even if this fails. */
    bool (*begin_pass)(terrain_device *device, const terrain_device_pass *desc,
                       terrain_error *error);
    void (*end_pass)(terrain_device *device);
    void (*set_target)(terrain_device *device, const terrain_texture *array, int32_t slice);
    void (*use_pipeline)(terrain_device *device, terrain_handle pipeline,
                         const terrain_raster_state *raster, const terrain_bindings *bindings);
    bool (*draw)(terrain_device *device, const terrain_draw_call *call, terrain_error *error);

    /* Notes when the GPU gets here, in `*stamp`, which is made if it is 0. */
    void (*write_timestamp)(terrain_device *device, terrain_handle *stamp);
    /* Never waits: false until the GPU has got there. */
    bool (*read_timestamp)(terrain_device *device, terrain_handle stamp, uint64_t *nanoseconds);
} terrain_device_functions;

/* A back end's own struct starts with this. */
struct terrain_device {
    const terrain_device_functions *call;
    char name[128];
    int32_t max_texture_size;
    bool software, tessellates, draws_wireframe, captures_indexed_draws, has_timestamps;
    bool lost; /* Its context is gone, so freeing and destroying must call nothing in it. */
};

/* Takes over the device, even if it fails. */
terrain_renderer *trn_renderer_create(terrain_world *world, terrain_device *device,
                                      bool restore_state, terrain_error *error);

/* These accept what was never made, and leave the handle 0. */
static inline void trn_texture_free(terrain_device *device, terrain_texture *texture)
{
    device->call->release(device, TERRAIN_RESOURCE_TEXTURE, texture->handle);
    texture->handle = 0;
}

static inline void trn_buffer_free(terrain_device *device, terrain_buffer *buffer)
{
    device->call->release(device, TERRAIN_RESOURCE_BUFFER, buffer->handle);
    buffer->handle = 0;
}

/* Writes the whole of one mip level of one slice. */
static inline void trn_texture_fill(terrain_device *device, const terrain_texture *texture,
                                    int32_t level, int32_t slice, const void *texels)
{
    const int32_t width = texture->width >> level, height = texture->height >> level;
    const terrain_texture_area area = {{0, 0, width + !width, height + !height}, level, slice};
    device->call->write_texture(device, texture, area, texels);
}

#endif
