#include "viewer/thumbnails.h"

#include "gl/target.h"
#include "viewer_shaders.h"

#include <math.h>

enum {
    OVERVIEW_SIDE = 192,
    LAYER_SIDE = 96,
    QUIET_UPDATES = 3
};

void thumbnails_clear(thumbnails *self)
{
    glDeleteTextures(1, &self->overview);
    glDeleteTextures(TERRAIN_MAX_LAYERS, self->layers);
    terrain_view_destroy(self->view);
    *self = (thumbnails){0};
}

static void upload(GLuint *texture, int32_t side, const uint8_t *rgba)
{
    if (!*texture)
        glGenTextures(1, texture);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, *texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static void set_height_range(void *user, uint32_t program)
{
    const scene_land *land = user;
    glUniform2f(glGetUniformLocation(program, "height_range"), (float)land->low[1],
                (float)land->high[1]);
}

static terrain_camera camera_above(const scene_land *land)
{
    const double width = fmax(land->high[0], 1), length = fmax(land->high[2], 1);
    const double room = land->high[1] - land->low[1] + 1000, top = land->high[1] + room;
    TERRAIN_DECLARE(terrain_camera, above);
    above.width = above.height = OVERVIEW_SIDE;
    terrain_camera_look_at(&above, (double[]){width / 2, top, length / 2},
                           (double[]){width / 2, top - 1, length / 2}, (double[]){0, 0, -1}, 60, 1,
                           2);
    const double projection[16] = {
        [0] = 2 / width, [5] = 2 / length, [10] = -2 / (3 * room), [14] = -1, [15] = 1};
    memcpy(above.projection, projection, sizeof projection);
    return above;
}

static bool draw_overview(thumbnails *self, scene_land land, terrain_error *error)
{
    const terrain_pass pass = {.size = sizeof pass,
                               .shading = self->shading,
                               .set_uniforms = set_height_range,
                               .user = &land};
    gl_target target = {0};
    bool drawn = gl_target_create(
        &target, &(gl_target_desc){.width = OVERVIEW_SIDE, .height = OVERVIEW_SIDE}, error);
    if (drawn) {
        uint8_t rgba[OVERVIEW_SIDE * OVERVIEW_SIDE * 4];
        gl_target_bind(&target);
        glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0.45f, 0.15f, 0.4f, 1});
        glClearBufferfv(GL_DEPTH, 0, &(GLfloat){1});
        drawn = terrain_view_draw(self->view, &pass, error) && gl_target_read(&target, rgba, error);
        if (drawn)
            upload(&self->overview, OVERVIEW_SIDE, rgba);
    }
    gl_target_destroy(&target);
    return drawn;
}

/* With a view of its own, which loads only the map's coarsest tiles. */
static bool advance_overview(thumbnails *self, scene *from, terrain_wait wait, terrain_error *error)
{
    const terrain_camera above = camera_above(scene_get_land(from));
    const uint32_t flags = wait == TERRAIN_WAIT ? TERRAIN_UPDATE_SETTLE : 0;
    TERRAIN_DECLARE(terrain_view_stats, stats);
    if (!self->view)
        self->view = terrain_view_create(scene_renderer(from), error);
    bool good = self->view && terrain_view_update(self->view, &above, 1, flags, error) &&
                terrain_view_get_stats(self->view, &stats, error);
    /* It does not wait for the mesh to stop easing, which would not show at this size. */
    const bool loading = stats.tiles_uploaded + stats.tiles_pending + stats.tiles_missing > 0;
    self->quiet_updates = loading ? 0 : self->quiet_updates + 1;
    const bool last = !good || wait == TERRAIN_WAIT || self->quiet_updates == QUIET_UPDATES;
    if (last || !self->overview || stats.tiles_uploaded > 0)
        good = good && draw_overview(self, *scene_get_land(from), error);
    if (last) {
        terrain_view_destroy(self->view);
        self->view = NULL;
        self->quiet_updates = 0;
    }
    return good;
}

bool thumbnails_update_overview(thumbnails *self, scene *from, terrain_wait wait,
                                terrain_error *error)
{
    const scene_land *land = scene_get_land(from);
    terrain_area area = {0};
    terrain_poll_changed_areas(land->world, &self->overview_revision, TERRAIN_CHANGE_SURFACE, &area,
                               1);
    const bool would_show = area.x1 - area.x0 > 2 * land->high[0] / OVERVIEW_SIDE;
    if (self->shading && !would_show && !self->view)
        return true;
    if (!self->shading)
        self->shading = terrain_shading_create(scene_renderer(from), "overview",
                                               viewer_shaders_overview_glsl, error);
    return self->shading && advance_overview(self, from, wait, error);
}

void thumbnails_update_layers(thumbnails *self, terrain_world *world)
{
    for (int32_t i = 0; i < terrain_layer_count(world); i++) {
        if (self->fresh_layers >> i & 1)
            continue;
        uint8_t rgba[LAYER_SIDE * LAYER_SIDE * 4];
        /* The scene has already reported a picture that cannot be read. */
        if (terrain_layer_picture(world, i + 1, LAYER_SIDE, rgba, NULL))
            upload(&self->layers[i], LAYER_SIDE, rgba);
        self->fresh_layers |= 1U << i;
        return;
    }
}
