#include "scene/cascades.h"

#include <math.h>

#include "system/fail.h"

static const double SMALLEST_RADIUS = 16, SHORTEST_REACH = 32768;
/* A cascade is drawn again when it is left behind by this share of its radius. */
static const double MOST_DRIFT = 0.2;

enum {
    STRIPS = 8,
    EDIT_MARGIN = 16, /* Texels. */
    /* Frames that a cascade waits while the mesh goes on changing, which moves shadows very little.
     */
    PATIENCE = 240,
    LIGHT_REST = 16
};

static void bind_layer(const scene_cascades *cascades, int32_t layer)
{
    glBindFramebuffer(GL_FRAMEBUFFER, cascades->framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, cascades->texture, 0, layer);
}

bool scene_cascades_create(scene_cascades *cascades, bool light, terrain_error *error)
{
    *cascades = (scene_cascades){
        .count = light ? 2 : TERRAIN_MAX_CASCADES, .side = light ? 1024 : 2048, .light = light};
    glGenTextures(1, &cascades->texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, cascades->texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, cascades->side, cascades->side,
                 cascades->count + 1, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    glGenFramebuffers(1, &cascades->framebuffer);
    for (int32_t i = 0; i < cascades->count; ++i)
        cascades->drawn[i].layer = i;
    cascades->next.layer = cascades->count;
    bind_layer(cascades, cascades->next.layer);
    glDrawBuffers(1, &(GLenum){GL_NONE});
    glReadBuffer(GL_NONE);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    scene_cascades_destroy(cascades);
    return DEMO_FAIL(error, TERRAIN_ERROR_GRAPHICS,
                     "The driver cannot make the shadow maps; set scene.shadows = off.");
}

void scene_cascades_destroy(scene_cascades *cascades)
{
    glDeleteFramebuffers(1, &cascades->framebuffer);
    glDeleteTextures(1, &cascades->texture);
    *cascades = (scene_cascades){0};
}

/* Sizes change only in steps, so that texels stay where they are. */
static double round_radius(double radius)
{
    return exp2(ceil(2 * log2(radius)) / 2);
}

/* The disc of ground that a cascade covers: returns its radius. */
static double find_disc(const scene_cascades *cascades, int32_t index, const scene_outlook *outlook,
                        double centre[3])
{
    const scene_land *land = outlook->land;
    const double whole = fmax(0.53 * hypot(land->high[0], land->high[2]), 1);
    const double reach = round_radius(fmax(SHORTEST_REACH, 8 * outlook->clearance));
    const double last = reach > 0.6 * whole ? whole : reach;
    /* Few cascades cannot span the whole way from one's feet. */
    const double first =
        fmax(fmax(SMALLEST_RADIUS, last / pow(13, cascades->count - 1)), 1.5 * outlook->clearance);
    const double along = (double)index / (cascades->count - 1);
    const double step = round_radius(first) * pow(last / round_radius(first), along);
    const double radius = along == 1 ? last : fmin(step, whole);
    for (int axis = 0; axis < 3; ++axis)
        centre[axis] =
            radius == whole
                ? (land->low[axis] + land->high[axis]) / 2
                : outlook->ground[axis] + (axis == 1 ? 0 : 0.6 * radius * outlook->forward[axis]);
    return radius;
}

/* The cascade that is most overdue, or -1. */
static int32_t find_due(const scene_cascades *cascades, const scene_outlook *outlook)
{
    int32_t due = -1;
    double worst = 1;
    for (int32_t i = 0; i < cascades->count; ++i) {
        const scene_cascade *drawn = &cascades->drawn[i];
        double centre[3];
        const double radius = find_disc(cascades, i, outlook, centre);
        const double drift = hypot(centre[0] - drawn->centre[0], centre[2] - drawn->centre[2]) +
                             fabs(radius - drawn->radius);
        const double waited = outlook->changing ? (double)drawn->age / PATIENCE : 1.01;
        /* A fine cascade that is left far behind must not keep the others waiting for ever. */
        const double urge = fmax(fmin(drift / (MOST_DRIFT * radius), 1 + drawn->age / 16.0),
                                 drawn->stale ? waited : 0);
        if (urge > worst && !(cascades->light && drawn->age < LIGHT_REST)) {
            worst = urge;
            due = i;
        }
    }
    return due;
}

static void place(terrain_camera *camera, const scene_outlook *outlook, double centre[3],
                  double radius)
{
    const scene_land *land = outlook->land;
    const double *sun = outlook->sun;
    const double level = hypot(sun[0], sun[2]), rise = fmax(sun[1], 0.01);
    const double east = level > 0 ? sun[0] / level : 1, south = level > 0 ? sun[2] / level : 0;
    const double axes[3][3] = {
        {south, 0, -east}, {-east * sun[1], level, -south * sun[1]}, {sun[0], sun[1], sun[2]}};

    const double relief = land->high[1] - land->low[1];
    const double half_height = fmin(relief / 2, 0.6 * radius);
    centre[1] = fmin(fmax(centre[1], land->low[1] + half_height), land->high[1] - half_height);
    const double half[2] = {radius, 1.05 * (radius * rise + half_height * level)};
    /* Towards the sun, far enough to hold whatever can cast a shadow here. */
    const double behind = radius + half_height;
    const double before =
        behind + fmin(relief / rise, hypot(land->high[0], land->high[2]) + relief);

    memset(camera->view, 0, sizeof camera->view);
    memset(camera->projection, 0, sizeof camera->projection);
    for (int row = 0; row < 3; ++row) {
        double along = 0;
        for (int column = 0; column < 3; ++column) {
            camera->view[4 * column + row] = axes[row][column];
            along += axes[row][column] * centre[column];
        }
        if (row < 2) {
            const double texel = 2 * half[row] / camera->width;
            camera->view[12 + row] = -texel * round(along / texel);
            camera->projection[5 * row] = 1 / half[row];
        } else {
            camera->view[14] = -(along + before);
        }
    }
    camera->projection[10] = -2 / (before + behind);
    camera->projection[14] = -1;
    camera->view[15] = camera->projection[15] = 1;
}

static scene_cascade begin_cascade(const scene_cascades *cascades, int32_t index, int32_t layer,
                                   const scene_outlook *outlook)
{
    scene_cascade made = {
        .camera = {.size = sizeof made.camera, .width = cascades->side, .height = cascades->side},
        .layer = layer};
    made.radius = find_disc(cascades, index, outlook, made.centre);
    double centre[3] = {made.centre[0], made.centre[1], made.centre[2]};
    place(&made.camera, outlook, centre, made.radius);
    return made;
}

/* Draws `width` columns of a cascade, from `left`. */
static bool draw_strip(const scene_cascades *cascades, const scene_cascade *cascade, int32_t left,
                       int32_t width, scene_casters_fn draw, void *user, terrain_error *error)
{
    terrain_camera camera = cascade->camera;
    camera.width = width;
    camera.projection[0] *= (double)cascades->side / width;
    camera.projection[12] = (double)(cascades->side - 2 * left - width) / width;
    bind_layer(cascades, cascade->layer);
    glScissor(left, 0, width, camera.height);
    glEnable(GL_SCISSOR_TEST);
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){1});
    glDisable(GL_SCISSOR_TEST);
    glViewport(left, 0, width, camera.height);
    TERRAIN_DECLARE(terrain_pass, pass);
    pass.camera = &camera;
    pass.depth_only = true;
    pass.two_sided = true; /* Or a low sun would shine in under the map's rim. */
    pass.least_relief_segment = 3 * 2 * cascade->radius / cascades->side;
    return draw(user, &pass, error);
}

static bool draw_whole(scene_cascades *cascades, int32_t index, const scene_outlook *outlook,
                       scene_casters_fn draw, void *user, terrain_error *error)
{
    cascades->drawn[index] = begin_cascade(cascades, index, cascades->drawn[index].layer, outlook);
    return draw_strip(cascades, &cascades->drawn[index], 0, cascades->side, draw, user, error);
}

/* A cascade's columns are upright, so those over an area hold all of its shadow. */
static bool draw_edits(const scene_cascades *cascades, const scene_cascade *cascade,
                       const scene_outlook *outlook, scene_casters_fn draw, void *user,
                       terrain_error *error)
{
    const double *view = cascade->camera.view, side = cascades->side;
    double left = side, right = 0;
    for (const terrain_area *area = outlook->edits; area < outlook->edits + outlook->edit_count;
         ++area) {
        const double middle =
            (view[0] * (area->x0 + area->x1) + view[8] * (area->z0 + area->z1)) / 2 + view[12];
        const double half =
            (fabs(view[0]) * (area->x1 - area->x0) + fabs(view[8]) * (area->z1 - area->z0)) / 2;
        /* An edit moves whole triangles, which reach beyond it. */
        const double reach = 1.5 * half + 2 * cascade->radius * EDIT_MARGIN / side;
        if (fabs(middle) - reach < cascade->radius) {
            left = fmin(left, fmax(floor(((middle - reach) / cascade->radius + 1) * side / 2), 0));
            right =
                fmax(right, fmin(ceil(((middle + reach) / cascade->radius + 1) * side / 2), side));
        }
    }
    return right <= left ||
           draw_strip(cascades, cascade, (int32_t)left, (int32_t)(right - left), draw, user, error);
}

static bool draw_next_strip(scene_cascades *cascades, scene_casters_fn draw, void *user,
                            terrain_error *error)
{
    if (!draw_strip(cascades, &cascades->next, --cascades->strips_left * (cascades->side / STRIPS),
                    cascades->side / STRIPS, draw, user, error))
        return false;
    if (cascades->strips_left == 0) {
        const int32_t freed = cascades->drawn[cascades->next_index].layer;
        cascades->drawn[cascades->next_index] = cascades->next;
        cascades->next.layer = freed;
    }
    return true;
}

bool scene_cascades_update(scene_cascades *cascades, const scene_outlook *outlook,
                           scene_casters_fn draw, void *user, terrain_error *error)
{
    bool drawn = true;
    cascades->next.stale |= outlook->changing;
    for (int32_t i = 0; i < cascades->count; ++i) {
        cascades->drawn[i].stale |= outlook->changing;
        cascades->drawn[i].age++;
        if (outlook->cut) {
            cascades->strips_left = 0;
            drawn = drawn && draw_whole(cascades, i, outlook, draw, user, error);
        } else if (outlook->edit_count > 0) {
            drawn = drawn && draw_edits(cascades, &cascades->drawn[i], outlook, draw, user, error);
        }
    }
    if (cascades->strips_left > 0 && outlook->edit_count > 0)
        drawn = drawn && draw_edits(cascades, &cascades->next, outlook, draw, user, error);
    if (outlook->cut || !drawn)
        return drawn;
    if (cascades->strips_left == 0) {
        const int32_t due = find_due(cascades, outlook);
        if (due < 0 || cascades->light)
            return due < 0 || draw_whole(cascades, due, outlook, draw, user, error);
        cascades->next = begin_cascade(cascades, due, cascades->next.layer, outlook);
        cascades->next_index = due;
        cascades->strips_left = STRIPS;
    }
    return draw_next_strip(cascades, draw, user, error);
}

terrain_shadows scene_cascades_shadows(const scene_cascades *cascades)
{
    TERRAIN_DECLARE(terrain_shadows, shadows);
    shadows.texture = cascades->texture;
    shadows.count = cascades->count;
    for (int32_t i = 0; i < cascades->count; ++i) {
        shadows.cameras[i] = &cascades->drawn[i].camera;
        shadows.layers[i] = cascades->drawn[i].layer;
    }
    return shadows;
}
