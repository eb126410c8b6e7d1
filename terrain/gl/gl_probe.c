/* Draws test patches, as some drivers compile tessellation and then draw nothing, and studies how
 * they were cut into triangles. */
#include <math.h>
#include <stdlib.h>

#include "gl/gl_device.h"
#include "gl/gl_program.h"
#include "trn_shader.h"

/* The first patch has 4 segments on every side, and the second 2. Each has 4 x 4 cells inside. */
enum {
    PROBE_CELLS = 4,
    FULL_TRIANGLES = 32,
    STITCHED_TRIANGLES = 24
};

typedef struct probe_findings {
    trn_tessellator tessellator;
    size_t triangles;
} probe_findings;

/* Captured vertices have their patch's number as their height. */
static void study_edge(trn_tessellator *found, const float *from, const float *to)
{
    const int x = (int)lroundf(from[0]);
    const int z = (int)lroundf(from[2]);
    const int dx = (int)lroundf(to[0]) - x;
    const int dz = (int)lroundf(to[2]) - z;
    if (from[1] == 0 && dx == 1 && dz == 1)
        found->diagonals |= 1 << ((PROBE_CELLS * z + x) & 15);
    if (from[1] != 0 && abs(dx * dz) > 1)
        found->stitches = false;
}

static void study_triangles(void *user, const double origin[3], const float *triangles,
                            size_t count)
{
    (void)origin;
    probe_findings *findings = user;
    findings->triangles = count;
    for (size_t corner = 0; corner < 3 * count; corner++)
        study_edge(&findings->tessellator, &triangles[3 * corner],
                   &triangles[3 * (corner - corner % 3 + (corner + 1) % 3)]);
}

/* Returns whether a pixel was drawn. */
static bool draw_test_patches(terrain_device *device, terrain_handle pipeline)
{
    const GladGLContext *api = &trn_gl_of(device)->gl.api;
    const terrain_draw_call call = {.primitive = TERRAIN_PATCHES, .patch_points = 1, .count = 2};
    trn_gl_use_pipeline(device, pipeline, &(terrain_raster_state){.two_sided = true},
                        &(terrain_bindings){0});
    GLuint query = 0, drawn = GL_FALSE;
    api->Disable(GL_RASTERIZER_DISCARD);
    api->GenQueries(1, &query);
    api->BeginQuery(GL_ANY_SAMPLES_PASSED, query);
    trn_gl_draw(device, &call, NULL);
    api->EndQuery(GL_ANY_SAMPLES_PASSED);
    api->GetQueryObjectuiv(query, GL_QUERY_RESULT, &drawn);
    api->DeleteQueries(1, &query);
    return drawn;
}

bool trn_gl_probe_tessellator(terrain_device *device, trn_tessellator *found,
                              terrain_error *why_not)
{
    if (!device->tessellates)
        return TRN_FAIL(why_not, TERRAIN_ERROR_GRAPHICS,
                        "Tessellation needs OpenGL 4.0 or ES 3.2, but this context is \"%s\".",
                        (const char *)trn_gl_of(device)->gl.api.GetString(GL_VERSION));
    const terrain_pipeline_desc desc = {.texts = {{trn_shader_probe_vert},
                                                  {trn_shader_probe_tesc},
                                                  {trn_shader_probe_tese},
                                                  {trn_shader_probe_frag}},
                                        .captures = true};
    const terrain_handle pipeline = trn_gl_make_pipeline(device, &desc, why_not);
    if (!pipeline)
        return false;
    probe_findings findings = {.tessellator.stitches = true};
    const terrain_device_pass pass = {.restore_state = true,
                                      .receive = study_triangles,
                                      .user = &findings,
                                      .most_triangles = 2 * FULL_TRIANGLES};
    const bool works =
        trn_gl_begin_pass(device, &pass, why_not) &&
        ((draw_test_patches(device, pipeline) &&
          findings.triangles == FULL_TRIANGLES + STITCHED_TRIANGLES) ||
         TRN_FAIL(why_not, TERRAIN_ERROR_GRAPHICS,
                  "This driver compiles tessellation, but did not draw a test patch."));
    trn_gl_end_pass(device);
    trn_gl_free(device, TERRAIN_RESOURCE_PIPELINE, pipeline);
    *found = findings.tessellator;
    return works;
}
