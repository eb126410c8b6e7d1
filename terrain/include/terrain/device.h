/* The device interface: all that terrain asks of a graphics API. Implement it to draw with
 * Direct3D, Metal or an engine's own layer; docs/devices.md is the guide. Terrain decides
 * everything about a frame, and a device only translates. The built-in OpenGL renderer and
 * terrain::vulkan are two such devices.
 *
 * Unlike the other headers, this one may change in any minor release, as drawing gains features.
 * Its structs have no `size`: TERRAIN_DEVICE_VERSION stands for them all. */
#ifndef TERRAIN_DEVICE_H
#define TERRAIN_DEVICE_H

#include "render.h"

#define TERRAIN_DEVICE_VERSION 1
/* What one pipeline can read: textures, and uniform blocks. */
#define TERRAIN_TEXTURE_SLOTS 11
#define TERRAIN_BLOCK_SLOTS 4
#define TERRAIN_MAX_TEXTS 40
#define TERRAIN_MAX_ATTRIBUTES 8

#ifdef __cplusplus
extern "C" {
#endif

/* Means something only to the device. 0 is none. */
typedef uint32_t terrain_handle;

typedef enum terrain_resource_kind {
    TERRAIN_RESOURCE_TEXTURE,
    TERRAIN_RESOURCE_BUFFER,
    TERRAIN_RESOURCE_PIPELINE,
    TERRAIN_RESOURCE_TIMESTAMP,
    TERRAIN_RESOURCE_SHADING /* See terrain_device_shading_create. */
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
    bool mipmapped; /* It has every level down to one texel. */
    /* It is written between the draws of a pass. Each write starts at its first texel and replaces
     * all that it holds, and earlier draws keep what they had. */
    bool streamed;
    bool drawn_into; /* By off-screen passes. It is then an array of RGBA8 or RG32UI. */
    terrain_handle handle;
} terrain_texture;

/* A rectangle of one mip level of one slice. */
typedef struct terrain_texture_area {
    terrain_rect rect;
    int32_t level, slice;
} terrain_texture_area;

typedef enum terrain_buffer_use {
    TERRAIN_BUFFER_VERTEX,
    TERRAIN_BUFFER_INDEX,  /* Of uint32_t. */
    TERRAIN_BUFFER_UNIFORM /* Always streamed, and at most 16 KiB. */
} terrain_buffer_use;

typedef struct terrain_buffer {
    terrain_buffer_use use;
    /* It is written again and again, often several times a frame. What it holds lasts until the
     * next write, however many frames later. Any other buffer is written once. */
    bool streamed;
    size_t room; /* The device sets this to the bytes that it has room for, once it has any. */
    terrain_handle handle;
} terrain_buffer;

typedef enum terrain_number_type {
    TERRAIN_FLOATS,
    TERRAIN_UINTS,
    TERRAIN_UBYTES /* The shader reads them as whole numbers. */
} terrain_number_type;

typedef struct terrain_attribute {
    terrain_number_type type;
    int32_t count;
    size_t offset;
} terrain_attribute;

/* Attributes take consecutive locations: first the vertices', then the instances'. Every layout
 * lasts as long as the program. */
typedef struct terrain_vertex_layout {
    size_t stride;
    int32_t count;
    terrain_attribute attributes[TERRAIN_MAX_ATTRIBUTES];
} terrain_vertex_layout;

typedef enum terrain_stage {
    TERRAIN_STAGE_VERTEX,
    TERRAIN_STAGE_CONTROL,
    TERRAIN_STAGE_EVALUATION,
    TERRAIN_STAGE_FRAGMENT,
    TERRAIN_STAGE_COUNT
} terrain_stage;

typedef enum terrain_sampler_type {
    TERRAIN_SAMPLER_2D,
    TERRAIN_SAMPLER_ARRAY,
    TERRAIN_SAMPLER_UINT_2D,
    TERRAIN_SAMPLER_UINT_ARRAY,
    TERRAIN_SAMPLER_SHADOW_ARRAY,
    TERRAIN_SAMPLER_TYPE_COUNT
} terrain_sampler_type;

typedef struct terrain_sampler_slot {
    const char *name; /* In the GLSL; NULL if the slot is unused. */
    terrain_sampler_type type;
} terrain_sampler_slot;

typedef enum terrain_tessellator_spacing {
    TERRAIN_SPACING_EQUAL,
    TERRAIN_SPACING_FRACTIONAL_EVEN,
    TERRAIN_SPACING_FRACTIONAL_ODD
} terrain_tessellator_spacing;

/* One program. It lasts only for the call that it is given to. */
typedef struct terrain_pipeline_desc {
    /* Each list ends at its first NULL, and a stage with none is left out. Joined, they are GLSL,
     * less the #version and the precisions. */
    const char *texts[TERRAIN_STAGE_COUNT][TERRAIN_MAX_TEXTS];
    const char *extensions; /* Optional directives for the fragment stage, to follow #version. */
    const char *host_name;  /* If the fragment stage has the host's shading: for its errors. */

    /* For a device that `takes_spirv`: the key of each stage's module, or 0. */
    uint64_t modules[TERRAIN_STAGE_COUNT];
    uint32_t switches; /* Bit i is the boolean specialisation constant i. */
    /* The evaluation module says that spacing is equal. This overrides it. */
    terrain_tessellator_spacing spacing;
    terrain_handle shading; /* The fragment module is one of this shading's, unless it is 0. */

    terrain_sampler_slot samplers[TERRAIN_TEXTURE_SLOTS];
    const char *blocks[TERRAIN_BLOCK_SLOTS];           /* Their names in the GLSL. */
    const terrain_vertex_layout *vertices, *instances; /* Either may be NULL. */
    int32_t patch_points;                              /* 0 without tessellation. */
    bool captures; /* The output trn_position, at location 0, is read back. */
} terrain_pipeline_desc;

typedef enum terrain_filter {
    TERRAIN_FILTER_NEAREST,
    TERRAIN_FILTER_LINEAR,          /* Of the first level. Both these clamp to the edge. */
    TERRAIN_FILTER_TILING,          /* Trilinear and repeating. */
    TERRAIN_FILTER_ANISOTROPIC,     /* The same, with up to terrain_bindings.anisotropy taps. */
    TERRAIN_FILTER_SHADOW,          /* Linear and clamped, and compares by less or equal; */
    TERRAIN_FILTER_REVERSED_SHADOW, /* or by greater or equal. */
    TERRAIN_FILTER_COUNT
} terrain_filter;

typedef struct terrain_texture_binding {
    terrain_handle texture; /* For shadows, it is terrain_shadows.texture. */
    bool is_array;
    terrain_filter filter;
} terrain_texture_binding;

/* What a pipeline reads. A slot that holds 0, or a texture of another type than the pipeline's
 * sampler, is never read. */
typedef struct terrain_bindings {
    terrain_texture_binding textures[TERRAIN_TEXTURE_SLOTS];
    terrain_handle blocks[TERRAIN_BLOCK_SLOTS];
    int32_t anisotropy;
    /* Optional: the pass's own. Call it last, for the host to bind what its shading reads. */
    void (*set_uniforms)(void *user, uint32_t program);
    void *user;
} terrain_bindings;

typedef enum terrain_depth_mode {
    TERRAIN_DEPTH_HOSTS, /* As the host has it. Off-screen passes have no depth. */
    TERRAIN_DEPTH_WRITE, /* Both these pass what is nearer or equal. */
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
    bool reversed_depth, two_sided;
    bool clockwise;      /* Front faces are, in clip space with y drawn upwards. */
    bool keeps_blending; /* The host's applies. Else there is none. */
    bool wireframe;      /* Only if the device `draws_wireframe`. */
} terrain_raster_state;

/* By default it draws into the host's render pass, with the host's viewport. */
typedef struct terrain_device_pass {
    bool restore_state; /* For an API with global state: put back what the host had. */
    bool off_screen;    /* It draws into terrain's own textures: see set_target. */
    /* If not NULL, nothing is drawn: each draw's triangles, which are at most `most_triangles`,
     * go to this before it returns. A device that cannot do so fails the pass. */
    terrain_triangles_fn receive;
    void *user;
    const double *origin;
    int32_t most_triangles;
} terrain_device_pass;

typedef struct terrain_vertex_stream {
    const terrain_vertex_layout *layout; /* The pipeline's; NULL if there is no such stream. */
    terrain_handle buffer;
    int32_t first; /* Elements to skip. The shader's vertex number does not count them. */
} terrain_vertex_stream;

typedef enum terrain_primitive {
    TERRAIN_TRIANGLES,
    TERRAIN_LINES,
    TERRAIN_PATCHES
} terrain_primitive;

typedef struct terrain_draw_call {
    terrain_primitive primitive;
    int32_t patch_points; /* The pipeline's. */
    terrain_vertex_stream vertices, instances;
    terrain_handle indices;
    int32_t first, count;   /* Indices, or else vertices. */
    int32_t instance_count; /* Counts as 1 if there is no stream of instances. */
} terrain_draw_call;

typedef struct terrain_device terrain_device;

/* All are called on the thread that called terrain, and `error` may be NULL. `what` completes the
 * sentence "could not make ...". Texels are tightly packed, and are yours only during the call. */
typedef struct terrain_device_functions {
    /* Everything that was made has been released by then. */
    void (*destroy)(terrain_device *device);
    /* The handle may be 0. Draws that are already recorded may still use the resource. */
    void (*release)(terrain_device *device, terrain_resource_kind kind, terrain_handle handle);

    /* Textures are made and written between these two, which do not nest. Only `streamed` ones
     * are during a pass. */
    void (*begin_uploads)(terrain_device *device, bool restore_state);
    void (*end_uploads)(terrain_device *device);
    /* Fills in the handle, which stays 0 on failure. */
    bool (*make_texture)(terrain_device *device, terrain_texture *texture, const char *what,
                         terrain_error *error);
    void (*write_texture)(terrain_device *device, const terrain_texture *texture,
                          terrain_texture_area area, const void *texels);
    /* Outside any pass, reads back a small RGBA8 texture of one slice that was drawn into. If the
     * device `reads_late`, this is called in each update until it returns true. */
    bool (*read_texture)(terrain_device *device, const terrain_texture *texture, void *texels);
    /* At any time: makes the buffer, or replaces all that it holds. Earlier draws keep what they
     * had. A uniform block is written before the use_pipeline that binds it. */
    bool (*write_buffer)(terrain_device *device, terrain_buffer *buffer, const void *bytes,
                         size_t count, const char *what, terrain_error *error);
    /* At any time. After TERRAIN_ERROR_GRAPHICS with tessellation, terrain goes on without. */
    terrain_handle (*make_pipeline)(terrain_device *device, const terrain_pipeline_desc *desc,
                                    terrain_error *error);

    /* Whether the host's pass draws what lies beyond its near and far planes. */
    bool (*clamps_depth)(terrain_device *device);
    /* Passes do not nest. end_pass is called even if begin_pass fails. */
    bool (*begin_pass)(terrain_device *device, const terrain_device_pass *pass,
                       terrain_error *error);
    void (*end_pass)(terrain_device *device);
    /* In an off-screen pass: draw into the whole of this slice, and keep what it holds. Clip
     * space's y = -1 is its first row. It may come before or after use_pipeline. A pass
     * has each slice as its target at most once, and makes one draw there. */
    void (*set_target)(terrain_device *device, const terrain_texture *array, int32_t slice);
    /* Optional, in a pass: it may come to draw so, now or in a later frame. */
    bool (*ready_pipeline)(terrain_device *device, terrain_handle pipeline,
                           const terrain_raster_state *raster, terrain_error *error);
    void (*use_pipeline)(terrain_device *device, terrain_handle pipeline,
                         const terrain_raster_state *raster, const terrain_bindings *bindings);
    bool (*draw)(terrain_device *device, const terrain_draw_call *call, terrain_error *error);

    /* If it `has_timestamps`, in a pass: notes when the GPU gets here, in `*stamp`, which is made
     * if it is 0. */
    void (*write_timestamp)(terrain_device *device, terrain_handle *stamp);
    /* Never waits: false until the GPU has got there. */
    bool (*read_timestamp)(terrain_device *device, terrain_handle stamp, uint64_t *nanoseconds);
} terrain_device_functions;

/* A device's own struct starts with this. */
struct terrain_device {
    const terrain_device_functions *call;
    uint32_t version; /* TERRAIN_DEVICE_VERSION. */
    char name[128];
    int32_t max_texture_size;
    bool tessellates;
    char why_no_tessellation[256]; /* A sentence for the log. */
    bool takes_spirv;              /* And not GLSL. */
    bool needs_zero_to_one_depth;  /* Passes with any other camera are refused. */
    bool reads_late;               /* It draws nothing until the first update, and never waits. */
    bool software; /* The CPU draws: terrain makes smaller draws, and a cheaper look. */
    bool draws_wireframe, captures_indexed_draws, has_timestamps;

    /* The device may change these three at any time. */
    bool refuses_updates; /* No frame is open, or uploads would overtake its recorded draws. */
    bool rehearsing;      /* Passes are to ready every pipeline that they could come to need. */
    /* For a write that was lost, or a device that was. Every later update and pass fails so. */
    terrain_error failure;
    /* Set by terrain_renderer_abandon: releasing and destroying must not call the graphics API. */
    bool abandoned;
};

/* Makes a renderer that draws through the device, and destroys the device with itself. It does
 * so too if this fails, unless the version is wrong. `restore_state` is handed on to the device's
 * uploads and passes. */
TERRAIN_API terrain_renderer *terrain_device_renderer_create(terrain_world *world,
                                                             terrain_device *device,
                                                             bool restore_state,
                                                             terrain_error *error);
/* NULL for NULL. Compare its `call` with yours to know that it is one of your own. */
TERRAIN_API terrain_device *terrain_device_of(const terrain_renderer *renderer);
/* The world's hooks, for a device to allocate and log through. The allocator is always set. */
TERRAIN_API const terrain_hooks *terrain_device_hooks(const terrain_world *world);

typedef struct terrain_spirv_module {
    uint64_t key; /* A hash of its GLSL, so modules of another version of terrain are not found. */
    const uint32_t *words;
    size_t word_count;
} terrain_spirv_module;

/* What CMake's terrain_add_shading makes of a host's shading: a fragment module for each kind of
 * geometry. */
struct terrain_spirv {
    const char *name, *glsl;
    const terrain_spirv_module *modules;
    size_t module_count;
};

/* For a device that `takes_spirv`: makes a shading whose pipelines are given `code`. That is
 * released with the shading, or if this fails. Terrain reads `glsl` only to see what it uses. */
TERRAIN_API terrain_shading *terrain_device_shading_create(terrain_renderer *renderer,
                                                           const char *name, const char *glsl,
                                                           terrain_handle code,
                                                           terrain_error *error);
/* 0 unless the call above made it, for this renderer. */
TERRAIN_API terrain_handle terrain_device_shading_code(const terrain_renderer *renderer,
                                                       const terrain_shading *shading);

#ifdef __cplusplus
}
#endif
#endif
