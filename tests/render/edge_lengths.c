/* The captured segments follow the endpoint formula, and it is the rule that closes the mesh. */
#include "render/rig/rig.h"

#include <math.h>
#include <stdlib.h>

#include "lod/select.h"
#include "support/seams.h"

enum {
    SIDE = 513,
    EDGE_PIXELS = 24
};

static landform land = {LANDFORM_HILLS, SIDE, SIDE, 10, 10, 9};
static const double eye[3] = {1730, 1150, 2210};

/* The screen length of a sphere through the endpoints, over the pixels allowed a segment. */
static double formula(const terrain_camera *camera, const int32_t from[2], const int32_t to[2])
{
    const double a[3] = {from[0] * 10, landform_height(&land, from[0], from[1]), from[1] * 10};
    const double b[3] = {to[0] * 10, landform_height(&land, to[0], to[1]), to[1] * 10};
    const double length = hypot(hypot(a[0] - b[0], a[2] - b[2]), a[1] - b[1]);
    const double distance = hypot(hypot((a[0] + b[0]) / 2 - eye[0], (a[2] + b[2]) / 2 - eye[2]),
                                  (a[1] + b[1]) / 2 - eye[1]);
    const double focal = camera->projection[5] * camera->height / 2;
    return length * focal / fmax(distance - length / 2, 1e-9) / EDGE_PIXELS;
}

typedef struct tally {
    int edges, exact;
} tally;

static void check_edge(const terrain_camera *camera, const bool *vertices, const int32_t from[2],
                       int axis, int32_t length, tally *counts)
{
    int32_t to[2] = {from[0], from[1]};
    int segments = 0;
    for (int32_t step = 0; step < length; step++) {
        to[axis]++;
        segments += vertices[to[1] * SIDE + to[0]];
    }
    /* With fewer, it is no patch's edge. */
    if (segments < 4)
        return;
    const double wanted = formula(camera, from, to);
    if (wanted > 4.001)
        assert_true(segments >= 8);
    /* An edge is finer than it asks only to keep within a level of a finer neighbour. */
    if (segments > 4)
        assert_true(wanted > 2);
    counts->edges++;
    counts->exact += (wanted > 4) == (segments > 4);
}

static void segments_match_the_formula(void **state)
{
    (void)state;
    rig self;
    rig_open_land(&self, land, "tessellation.max_error_pixels=0");
    rig_look(&self, eye, (const double[]){4000, 500, 3000}, 60);
    for (int backend = 0; backend < 2; backend++) {
        rig_set(&self, "tessellation.edge_pixels=%d tessellation.backend=%s", EDGE_PIXELS,
                backend ? "vertex" : "auto");
        rig_settle(&self);
        const captured *mesh = rig_capture(&self, true);
        bool *vertices = calloc((size_t)SIDE * SIDE, sizeof *vertices);
        assert_non_null(vertices);
        for (size_t corner = 0; corner < 3 * mesh->count; corner++) {
            double point[3];
            captured_corner(mesh, corner, point);
            vertices[lround(point[2] / 10) * SIDE + lround(point[0] / 10)] = true;
        }
        tally counts = {0, 0};
        for (int32_t length = 4; length < SIDE; length *= 2)
            for (int32_t line = 0; line < SIDE; line += length)
                for (int32_t start = 0; start + length < SIDE; start += length)
                    for (int axis = 0; axis < 2; axis++)
                        check_edge(&self.camera, vertices,
                                   (const int32_t[]){axis ? line : start, axis ? start : line},
                                   axis, length, &counts);
        free(vertices);
        print_message("%d of %d edges are just as the formula says\n", counts.exact, counts.edges);
        assert_true(counts.edges > 200 && counts.exact > 0.97 * counts.edges);
    }
    rig_close(&self);
}

/* Gives every edge its own patch's weight, whatever lies beyond it. */
static void GLAD_API_PTR break_edges(GLenum target, GLsizeiptr bytes, const void *data,
                                     GLenum usage)
{
    if (target != GL_ARRAY_BUFFER || usage != GL_STREAM_DRAW || !data) {
        glBufferData(target, bytes, data, usage);
        return;
    }
    trn_patch *patches = malloc((size_t)bytes);
    assert_non_null(patches);
    memcpy(patches, data, (size_t)bytes);
    for (size_t i = 0; i < (size_t)bytes / sizeof *patches; i++)
        memset(patches[i].edges, patches[i].weight, sizeof patches[i].edges);
    glBufferData(target, bytes, patches, usage);
    free(patches);
}

static terrain_gl_function breaking_loader(const char *name)
{
    return strcmp(name, "glBufferData") ? gl_context_loader(name)
                                        : (terrain_gl_function)break_edges;
}

static void without_the_rule_the_mesh_cracks(void **state)
{
    (void)state;
    rig self;
    rig_open_land(&self, land, "");
    rig_look(&self, eye, (const double[]){4000, 500, 3000}, 60);
    rig_settle(&self);
    assert_int_equal(seams_check(rig_capture(&self, true), self.world).open_edges, 0);

    rig_use_loader(&self, breaking_loader);
    for (int backend = 0; backend < 2; backend++) {
        rig_set(&self, "tessellation.backend=%s", backend ? "vertex" : "auto");
        rig_settle(&self);
        assert_true(seams_check(rig_capture(&self, true), self.world).open_edges > 100);
    }
    rig_close(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(segments_match_the_formula),
        cmocka_unit_test(without_the_rule_the_mesh_cracks),
    };
    return cmocka_run_group_tests(tests, rig_setup, rig_teardown);
}
