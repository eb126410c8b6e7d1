/* What the map is, where on it we are, and the ruler. */
#include "viewer/panels.h"

#include <SDL_clipboard.h>
#include <math.h>

void viewer_copy_coordinate(viewer *self, bool under_cursor)
{
    terrain_hit hit;
    viewer_pick(self, under_cursor ? viewer_cursor(self) : NULL, viewer_patience(self), &hit);
    if (!isfinite(hit.distance)) {
        overlay_notice(&self->overlay, "There is no ground there.");
        return;
    }
    char text[128];
    double place[2];
    const int decimals = viewer_coordinates(self, hit.position, place) + 1;
    SDL_snprintf(text, sizeof text, "%.*f, %.*f", decimals, place[0], decimals, place[1]);
    SDL_SetClipboardText(text);
    overlay_notice(&self->overlay, "Copied %s", text);
}

static void go_to(viewer *self, double x, double z)
{
    const camera_ground ground = viewer_ground(self);
    float height = 0;
    terrain_height_at(ground.world, x, z, viewer_patience(self), &height, NULL);
    const double above = fmax(camera_altitude(&self->camera, &ground), 30);
    const double heading = self->camera.heading;
    const double eye[3] = {x - above * sin(heading), height + above, z + above * cos(heading)};
    camera_place(&self->camera, eye, (double[]){x, height, z});
    self->cut = true;
}

static void go_to_typed(viewer *self)
{
    const camera_ground ground = viewer_ground(self);
    terrain_error error;
    double typed[2], xz[2];
    if (!viewer_check(self, terrain_parse_numbers(self->panel.place, typed, 2, &error), &error))
        return;
    if (!terrain_world_from_geo(ground.world, typed, xz))
        memcpy(xz, typed, sizeof xz);
    if (xz[0] >= 0 && xz[0] <= ground.size_x && xz[1] >= 0 && xz[1] <= ground.size_z) {
        go_to(self, xz[0], xz[1]);
        overlay_notice(&self->overlay, "Went to %s", self->panel.place);
    } else {
        overlay_notice(&self->overlay, "%s is off the map. East, or x, comes first.",
                       self->panel.place);
    }
}

void viewer_measure(viewer *self)
{
    const terrain_shape_point from = self->editor.ruler[0], to = self->editor.ruler[1];
    ground_profile *line = &self->profile;
    *line = (ground_profile){
        .distance = hypot(to.x - from.x, to.z - from.z), .lowest = INFINITY, .highest = -INFINITY};
    bool estimated = false;
    for (int i = 0; i < PROFILE_POINTS; i++) {
        const double t = (double)i / (PROFILE_POINTS - 1);
        float height = 0;
        const terrain_answer answer =
            terrain_height_at(self->editor.world, from.x + (to.x - from.x) * t,
                              from.z + (to.z - from.z) * t, viewer_patience(self), &height, NULL);
        const bool known = answer == TERRAIN_GROUND || answer == TERRAIN_NOT_LOADED;
        estimated |= answer == TERRAIN_NOT_LOADED;
        line->has_gaps |= !known;
        line->heights[i] =
            known || i == 0 ? (float)viewer_map_height(self, height) : line->heights[i - 1];
        line->lowest = fminf(line->lowest, line->heights[i]);
        line->highest = fmaxf(line->highest, line->heights[i]);
        if (i > 0)
            line->over_ground += hypot(line->distance / (PROFILE_POINTS - 1),
                                       line->heights[i] - line->heights[i - 1]);
    }
    overlay_notice(&self->overlay, "Distance %.1f m, rise %.1f m%s", line->distance,
                   line->heights[PROFILE_POINTS - 1] - line->heights[0],
                   estimated ? ", by the coarse ground that has arrived so far" : "");
}

static void show_ruler(viewer *self)
{
    const bool measuring = self->editor.tool == TOOL_RULER;
    if (ui_choice("Measure", measuring, ui_room() / 3))
        editor_choose(&self->editor, measuring ? TOOL_LOOK : TOOL_RULER);
    if (self->editor.ruler_points < 2) {
        if (measuring)
            ui_text(UI_DIM, "Click two places on the ground.");
        return;
    }
    const ground_profile *line = &self->profile;
    ui_text(UI_BRIGHT, "%.1f m apart; about %.0f m on the ground", line->distance,
            line->over_ground);
    if (!isfinite(line->lowest))
        return;
    ui_graph("##profile", line->heights, PROFILE_POINTS, 0, line->lowest, line->highest);
    ui_text(UI_DIM, "From %.1f m to %.1f m; lowest %.1f, highest %.1f.%s", line->heights[0],
            line->heights[PROFILE_POINTS - 1], line->lowest, line->highest,
            line->has_gaps ? " Where data is missing, the line runs level." : "");
}

/* A .terrain file keeps only the definition, whose first quoted text is the name. */
static void show_system(const terrain_import_report *report, const terrain_georeference *place)
{
    const char *name = report->system[0]        ? report->system
                       : place && place->system ? place->system
                                                : "";
    const char *quote = report->system[0] ? NULL : strchr(name, '"');
    if (quote)
        name = quote + 1;
    ui_text(UI_BRIGHT, "%.*s%s", (int)(quote ? strcspn(name, "\"") : strlen(name)), name,
            name[0] ? "" : "No coordinate system");
}

void show_map_panel(viewer *self)
{
    const terrain_world_info info = viewer_map_info(self);
    const terrain_import_report *report = &self->shown->report;
    ui_heading(self->shown->name);
    show_system(report, info.georeference);
    ui_text(UI_DIM,
            "%d x %d samples, %.4g x %.4g m apart\nHeights %.1f to %.1f m, %llu voids\nThe "
            "source's unit: %s",
            info.width, info.height, info.spacing_x, info.spacing_z, info.min_height,
            info.max_height, (unsigned long long)info.voids,
            report->unit[0] ? report->unit : "not stated");
    if (report->assumptions[0] && ui_section("What was assumed", false))
        ui_text(UI_DIM, "%s", report->assumptions);
    bool imagery = terrain_settings_get_number(self->tuning.current, "look.imagery") > 0;
    if (info.image_roles & 1U << TERRAIN_IMAGE_COLOUR && ui_check("Imagery", &imagery))
        viewer_set(self, "look.imagery", imagery ? "1" : "0");

    ui_heading("Coordinates");
    ui_width(-6.5f * ui_em());
    const bool entered = ui_field("##place", info.georeference ? "east, north" : "x, z",
                                  self->panel.place, sizeof self->panel.place);
    ui_same_line();
    if (ui_button("Go", self->panel.place[0] != '\0') || entered)
        go_to_typed(self);
    ui_same_line();
    if (ui_button("Copy", true))
        viewer_copy_coordinate(self, false);
    ui_tooltip("Copies the middle of the picture. Ctrl+C copies what is under the cursor.");
    ui_heading("Distance and profile");
    show_ruler(self);
}

/* Radians clockwise from the map's top to the north of its coordinates. */
static double north_of(const viewer *self)
{
    const terrain_world_info info = viewer_map_info(self);
    if (!info.georeference)
        return 0;
    const double *t = info.georeference->transform, area = t[1] * t[5] - t[2] * t[4];
    return atan2(-t[2] / area * info.spacing_x, -t[1] / area * info.spacing_z);
}

static ui_point towards(ui_point from, double radians, float length)
{
    return (ui_point){from.x + length * (float)sin(radians), from.y - length * (float)cos(radians)};
}

static void show_compass(const viewer *self, ui_point centre)
{
    const double north = north_of(self) - self->camera.heading;
    const float radius = 1.2f * ui_em();
    ui_draw_disc(centre, radius, 0x0c121840U, false);
    ui_draw_line(centre, towards(centre, north, -radius), UI_BRIGHT, false);
    ui_draw_line(centre, towards(centre, north, radius), 0xff5040ffU, false);
    ui_draw_label(towards(centre, north, 1.45f * radius), "N", UI_BRIGHT);
}

/* True of the ground in the middle of the picture, and from left to right. */
static void show_scale_bar(const viewer *self, ui_point end)
{
    terrain_hit hit;
    viewer_pick(self, NULL, TERRAIN_NO_WAIT, &hit);
    if (!isfinite(hit.distance) || hit.distance <= 0)
        return;
    const double per_unit =
        2 * hit.distance * tan(CAMERA_FIELD_OF_VIEW * M_PI / 360) / ui_screen().y;
    const double most = 7 * ui_em() * per_unit, power = pow(10, floor(log10(most)));
    const double metres = power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
    const float length = (float)(metres / per_unit);
    char text[32];
    SDL_snprintf(text, sizeof text, "%g %s", metres < 1000 ? metres : metres / 1000,
                 metres < 1000 ? "m" : "km");
    ui_draw_line((ui_point){end.x - length, end.y}, end, UI_BRIGHT, false);
    ui_draw_label((ui_point){end.x - length / 2, end.y + ui_em()}, text, UI_BRIGHT);
}

static void show_overview(viewer *self, float right)
{
    const camera_ground ground = viewer_ground(self);
    const double width = fmax(ground.size_x, 1), length = fmax(ground.size_z, 1);
    const double scale = 6.5 * ui_em() / fmax(width, length);
    const ui_point size = {(float)fmax(width * scale, 8), (float)fmax(length * scale, 8)};
    ui_begin_box("overview", &(ui_box){.at = {right, 0}, .pivot = {1, 0}, .colour = UI_SHADE});
    ui_point clicked;
    if (ui_picture("Overview", self->thumbnails.overview, size, false, &clicked))
        go_to(self, clicked.x * ground.size_x, clicked.y * ground.size_z);
    const ui_point corner = ui_last_corner();
    const double *eye = self->camera.eye;
    const ui_point here = {corner.x + size.x * (float)fmin(fmax(eye[0] / width, 0), 1),
                           corner.y + size.y * (float)fmin(fmax(eye[2] / length, 0), 1)};
    ui_draw_line(here, towards(here, self->camera.heading, ui_em()), UI_ACCENT, true);
    ui_draw_disc(here, ui_em() / 5, UI_ACCENT, true);
    ui_end_box();
}

void show_instruments(viewer *self, float right)
{
    const float em = ui_em();
    if (right < 32 * em)
        return;
    if (self->thumbnails.overview)
        show_overview(self, right);
    show_compass(self, (ui_point){right - 2.6f * em, 10.4f * em});
    show_scale_bar(self, (ui_point){right - em, 13.6f * em});
}
