/* Drawing a world inside the host's frame: with OpenGL 3.3 or ES 3.0 and later, or see vulkan.h.
 * With OpenGL, make every call that takes a renderer, view or shading with its context current. */
#ifndef TERRAIN_RENDER_H
#define TERRAIN_RENDER_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Owns the GPU's tiles and programs for one world in one context or device. */
typedef struct terrain_renderer terrain_renderer;
/* The level of detail for one eye. The views of a renderer share its tiles. */
typedef struct terrain_view terrain_view;
/* Fragment shading of the host's own. */
typedef struct terrain_shading terrain_shading;

/* Terrain's texture units in OpenGL. Those below 5, and from 16 up, are the host's. */
#define TERRAIN_FIRST_TEXTURE_UNIT 5
#define TERRAIN_LAST_TEXTURE_UNIT 15
/* Terrain's binding points for uniform blocks. All others are the host's. */
#define TERRAIN_FIRST_UNIFORM_BINDING 20
#define TERRAIN_LAST_UNIFORM_BINDING 23

typedef void (*terrain_gl_function)(void);
/* eglGetProcAddress, glfwGetProcAddress and the like. */
typedef terrain_gl_function (*terrain_gl_loader)(const char *name);

typedef struct terrain_renderer_desc {
    size_t size;
    terrain_world *world; /* Must outlive the renderer. */
    terrain_gl_loader get_proc_address;
    /* Faster, for hosts that set all their state before each draw: terrain then leaves changed
     * what docs/opengl-state.md lists. Default: it puts everything back. */
    bool skip_state_restore;
} terrain_renderer_desc;

TERRAIN_API terrain_renderer *terrain_renderer_create(const terrain_renderer_desc *desc,
                                                      terrain_error *error);
/* Also destroys the renderer's views, shadings, meshes and plants. */
TERRAIN_API void terrain_renderer_destroy(terrain_renderer *renderer);
/* The same for a renderer whose context is lost or gone. It makes no graphics call, so it
 * cannot delete objects of a new context that have the old ones' names. */
TERRAIN_API void terrain_renderer_abandon(terrain_renderer *renderer);

/* Where the map lies in the host's space, which is right-handed and in metres. Cameras and shading
 * use the host's space; queries and edits use the map's. */
typedef struct terrain_placement {
    size_t size;
    double origin[3]; /* The host's position of the map's (0, 0, 0). */
    bool z_up;        /* The host has x east, y north and z up. Default: the map's axes. */
} terrain_placement;

/* May change at any time, at no cost: detail does not notice a shifted origin. */
TERRAIN_API bool terrain_renderer_place(terrain_renderer *renderer,
                                        const terrain_placement *placement, terrain_error *error);
/* Convert a point; for a direction, use a placement with no origin. `in` may be `out`.
 * False, with nothing written, for NULL or a placement that was not initialised. */
TERRAIN_API bool terrain_point_to_host(const terrain_placement *placement, const double in[3],
                                       double out[3]);
TERRAIN_API bool terrain_point_from_host(const terrain_placement *placement, const double in[3],
                                         double out[3]);

/* Matrices are column-major, as OpenGL takes them. */
typedef struct terrain_camera {
    size_t size;
    double view[16];        /* From the host's space to the eye's: a rotation and a translation. */
    double projection[16];  /* Perspective or orthographic; the far plane may be at infinity. */
    int32_t width, height;  /* The viewport, in pixels. */
    bool zero_to_one_depth; /* As in Vulkan, or after glClipControl(..., GL_ZERO_TO_ONE). */
    bool reversed_depth;    /* Nearer is greater. */
} terrain_camera;

/* For hosts without matrices: fills both, for the viewport and depth convention already in
 * `camera`. `up` is {0, 0, 1} for a z-up host; NULL means {0, 1, 0}. The field of view is vertical,
 * in degrees; `far_plane` may be infinite. False, with nothing written, for any other NULL or a
 * camera that was not initialised. */
TERRAIN_API bool terrain_camera_look_at(terrain_camera *camera, const double eye[3],
                                        const double target[3], const double up[3],
                                        double field_of_view, double near_plane, double far_plane);

TERRAIN_API terrain_view *terrain_view_create(terrain_renderer *renderer, terrain_error *error);
TERRAIN_API void terrain_view_destroy(terrain_view *view);

typedef enum terrain_update_flags {
    /* The camera has jumped: change detail without easing. A large change takes several updates,
     * which begin with what is most wrong on screen. */
    TERRAIN_UPDATE_CUT = 1,
    /* A cut that also waits for storage until detail is final: for loading screens and stills. */
    TERRAIN_UPDATE_SETTLE = 2,
    TERRAIN_UPDATE_32_BITS = 0x7FFFFFFF
} terrain_update_flags;

/* Once a frame, and for all of a renderer's views before any of them draws: chooses detail, asks
 * for tiles and uploads those that have come. It waits for storage only when told to settle.
 * `elapsed` is seconds since the last update. A camera that is not finite is refused, and the
 * view stays as it was; with an empty viewport the view stays too, and draws nothing. */
TERRAIN_API bool terrain_view_update(terrain_view *view, const terrain_camera *camera,
                                     double elapsed, uint32_t flags, terrain_error *error);

typedef struct terrain_pass {
    size_t size;
    /* What to cull by and project with; detail stays the view's. Default: the view's camera. */
    const terrain_camera *camera;
    const terrain_shading *shading; /* Default: the built-in look. */
    /* Sets your uniforms: called with each program of `shading` in use, and never for the built-in
     * look. Bind your textures before the pass or in here, and change no other state. */
    void (*set_uniforms)(void *user, uint32_t program);
    void *user;
    bool depth_only;       /* No shading and no colour: for pre-passes and shadow maps. */
    bool keep_depth_state; /* Use the host's depth test, function and mask, such as GL_EQUAL. */
    bool keep_blend_state; /* Use the host's blending. Default: the ground is opaque. */
    bool two_sided;        /* Draw the ground from below too. */
    bool no_cull;          /* Draw the whole map, whatever the frustum. */
    /* The built-in look writes linear light, for an sRGB or floating-point target. Default: it
     * encodes sRGB itself. */
    bool linear_output;
    /* Relief is cut into segments of at least this many metres. A shadow map can afford about two
     * of its texels. Default: the same triangles as in every other pass. */
    double least_relief_segment;
} terrain_pass;

/* Draws into the bound framebuffer and viewport, or see terrain_vulkan_draw_into. The host's
 * scissor, stencil, polygon offset and multisampling apply. `pass` may be NULL. */
TERRAIN_API bool terrain_view_draw(terrain_view *view, const terrain_pass *pass,
                                   terrain_error *error);

/* Receives `count` triangles of 9 floats: offsets from `origin`, both in the map's axes. */
typedef void (*terrain_triangles_fn)(void *user, const double origin[3], const float *triangles,
                                     size_t count);
/* Reads back the triangles that the GPU makes for a pass. Holes are not cut. It stalls the
 * pipeline, so it is for tools and tests. */
TERRAIN_API bool terrain_view_capture(terrain_view *view, const terrain_pass *pass,
                                      terrain_triangles_fn receive, void *user,
                                      terrain_error *error);

/* Your GLSL, with no #version, declares its own uniforms and outputs and defines
 *     void terrain_shade(TerrainSurface surface)
 * docs/shading.md lists the inputs. Errors cite `name` and your lines. For Vulkan, see vulkan.h. */
TERRAIN_API terrain_shading *terrain_shading_create(terrain_renderer *renderer, const char *name,
                                                    const char *glsl, terrain_error *error);
/* If the new text does not compile, the last good one stays in use. */
TERRAIN_API bool terrain_shading_replace(terrain_shading *shading, const char *glsl,
                                         terrain_error *error);
TERRAIN_API void terrain_shading_destroy(terrain_shading *shading);

typedef enum terrain_backend {
    TERRAIN_BACKEND_TESSELLATION = 0,
    TERRAIN_BACKEND_VERTEX = 1,
    TERRAIN_BACKEND_32_BITS = 0x7FFFFFFF
} terrain_backend;

typedef struct terrain_view_stats {
    size_t size;
    terrain_backend backend;
    bool settled;             /* No tile is awaited or missing, and nothing is easing. */
    bool budget_bound;        /* A triangle or memory budget is costing detail. */
    uint32_t binding_budgets; /* Which: terrain_budget flags. */
    /* Tiles that the view needs and that cannot be read just now. Their ground is drawn coarser
     * until a later try succeeds. */
    uint32_t tiles_missing;
    /* Of the last pass drawn with the view's own camera. */
    uint32_t patches;
    uint64_t triangles;
    uint32_t max_level;          /* The most segments along a side of a patch. */
    double mean_triangle_pixels; /* Estimated from the patches' size and distance. */
    /* Of the renderer. */
    uint32_t tiles_resident, tiles_pending;
    uint64_t gpu_bytes; /* Set aside for tiles; never above streaming.gpu_mb. */
    /* Of the view. */
    uint64_t cache_bytes;      /* For materials and relief; never above look.cache_mb. */
    uint32_t tiles_uploaded;   /* By the last update. */
    double update_ms, draw_ms; /* CPU time of the last update, and of the passes since. */
    /* GPU time of the latest frame's passes to have finished; reading it never stalls. 0 until
     * one has, and always on OpenGL ES and macOS. */
    double gpu_ms;
} terrain_view_stats;

TERRAIN_API bool terrain_view_get_stats(terrain_view *view, terrain_view_stats *stats,
                                        terrain_error *error);

#ifdef __cplusplus
}
#endif
#endif
