/* Saving, opening and exporting: the panel, and the dialog that asks for a file. */
#include "viewer/panels.h"

#include "system/platform.h"
#include "viewer/places.h"

enum {
    MOST_LISTED = 2000
};

static const struct {
    const char *title, *extension; /* Only a file that is to be written has an extension. */
} purposes[] = {
    [FILE_OPEN_MAP] = {"Open a map", NULL},
    [FILE_OPEN_EDITS] = {"Open edits", NULL},
    [FILE_SAVE_EDITS] = {"Save edits as", ".edits"},
    [FILE_EXPORT_GEOTIFF] = {"Export a GeoTIFF", ".tif"},
    [FILE_EXPORT_MAP] = {"Export a .terrain file", ".terrain"},
    [FILE_OPEN_STAMP] = {"Open a stamp", NULL},
};

static bool list_name(void *user, const char *name)
{
    file_chooser *self = user;
    char path[TERRAIN_PATH_BYTES];
    terrain_file_status status;
    SDL_snprintf(path, sizeof path, "%s/%s", self->folder, name);
    if (name[0] == '.' || !terrain_file_get_status(path, &status, NULL))
        return true;
    SDL_snprintf(path, sizeof path, "%s%s", name, status.folder ? "/" : "");
    return path_list_add(&self->names, &(const char *){path}, 1, NULL) &&
           self->names.count < MOST_LISTED;
}

static bool is_folder_name(const char *name)
{
    return name[strlen(name) - 1] == '/';
}

static int compare_names(const void *one, const void *other)
{
    const char *a = *(const char *const *)one, *b = *(const char *const *)other;
    const int folders_first = (int)is_folder_name(b) - (int)is_folder_name(a);
    return folders_first ? folders_first : SDL_strcasecmp(a, b);
}

static void enter_folder(file_chooser *self, const char *path)
{
    char full[TERRAIN_PATH_BYTES];
    if (!terrain_file_resolve(path, full, NULL))
        return;
    SDL_strlcpy(self->folder, full, sizeof self->folder);
    path_list_clear(&self->names);
    path_list_add(&self->names, &(const char *){"../"}, 1, NULL);
    terrain_folder_list(full, list_name, self, NULL);
    SDL_qsort(self->names.paths, self->names.count, sizeof(char *), compare_names);
}

static void choose_file(viewer *self, file_purpose purpose)
{
    file_chooser *chooser = &self->chooser;
    chooser->purpose = purpose;
    chooser->name[0] = '\0';
    if (purposes[purpose].extension)
        SDL_snprintf(chooser->name, sizeof chooser->name, "%.*s-edited%s",
                     (int)strcspn(self->shown->name, ".:/\\"), self->shown->name,
                     purposes[purpose].extension);
    enter_folder(chooser, chooser->folder[0] ? chooser->folder : ".");
    self->question = QUESTION_FILE;
}

void viewer_choose_file(viewer *self, file_purpose purpose)
{
    editor_release(&self->editor);
    if (purpose == FILE_OPEN_EDITS && work_is_unsaved(&self->work))
        viewer_ask_about_work(self, LEAVING_FOR_EDITS);
    else
        choose_file(self, purpose);
}

void viewer_ask_about_work(viewer *self, leaving reason)
{
    editor_release(&self->editor);
    self->question = QUESTION_UNSAVED;
    self->leaving = reason;
}

void viewer_leave_work(viewer *self)
{
    const leaving reason = self->leaving;
    self->leaving = LEAVING_NOT;
    self->question = QUESTION_NONE;
    if (reason == LEAVING_TO_QUIT) {
        work_abandon(&self->work);
        self->stopped = true;
    } else if (reason == LEAVING_FOR_MAP && self->busy) {
        self->busy->may_drop_work = true;
    } else if (reason == LEAVING_FOR_EDITS) {
        choose_file(self, FILE_OPEN_EDITS);
    }
}

static bool save_edits(viewer *self, const char *path, terrain_error *error)
{
    if (!work_save(&self->work, path, error))
        return false;
    overlay_notice(&self->overlay, "Saved edits to %s", path);
    viewer_leave_work(self);
    return true;
}

void viewer_save_edits(viewer *self)
{
    terrain_error error;
    if (!self->work.file[0] ||
        !viewer_check(self, save_edits(self, self->work.file, &error), &error))
        choose_file(self, FILE_SAVE_EDITS);
}

static bool use_file(viewer *self, const char *path, terrain_error *error)
{
    const file_purpose purpose = self->chooser.purpose;
    if (purpose == FILE_SAVE_EDITS)
        return save_edits(self, path, error);
    bool used = false;
    if (purpose == FILE_OPEN_MAP) {
        path_list map = {0};
        used = path_list_add(&map, &path, 1, error) && viewer_open(self, &map, false, error);
        path_list_clear(&map);
    } else if (purpose == FILE_OPEN_EDITS) {
        editor_deselect(&self->editor);
        used = work_open(&self->work, path, error);
        if (used)
            overlay_notice(&self->overlay, "Loaded edits from %s", path);
    } else if (purpose == FILE_OPEN_STAMP) {
        used = editor_load_stamp(&self->editor, path, error);
    } else {
        used = exporting_start(&self->exporting, self->shown->map.world, self->shown->settings,
                               path, purpose == FILE_EXPORT_GEOTIFF, error);
    }
    if (used)
        self->question = QUESTION_NONE;
    return used;
}

static void path_of(const file_chooser *self, const char *name, char path[TERRAIN_PATH_BYTES])
{
    if (platform_path_is_absolute(name) || terrain_path_is_url(name))
        SDL_strlcpy(path, name, TERRAIN_PATH_BYTES);
    else
        SDL_snprintf(path, TERRAIN_PATH_BYTES, "%s/%s", self->folder, name);
}

static void show_folder(file_chooser *self)
{
    ui_text(UI_DIM, "%s", self->folder);
    ui_begin_list("names", 0.4f * ui_screen().y);
    const char *chosen = NULL;
    for (size_t i = 0; i < self->names.count; i++)
        if (ui_row(self->names.paths[i]))
            chosen = self->names.paths[i];
    ui_end_list();
    if (!chosen)
        return;
    char path[TERRAIN_PATH_BYTES];
    path_of(self, chosen, path);
    if (is_folder_name(chosen))
        enter_folder(self, path);
    else
        SDL_strlcpy(self->name, chosen, sizeof self->name);
}

void show_file_chooser(viewer *self)
{
    file_chooser *chooser = &self->chooser;
    const bool writes = purposes[chooser->purpose].extension != NULL;
    const bool takes_folder = chooser->purpose == FILE_OPEN_MAP;
    ui_heading(purposes[chooser->purpose].title);
    show_folder(chooser);
    ui_width(-1);
    const bool entered = ui_field(
        "##name", takes_folder ? "A name, a URL, or none for this folder as a mosaic" : "A name",
        chooser->name, sizeof chooser->name);
    char path[TERRAIN_PATH_BYTES];
    path_of(chooser, chooser->name, path);
    /* Enter alone never replaces a file. */
    const bool replaces = writes && chooser->name[0] && places_exists(path);
    const bool named = chooser->name[0] || takes_folder;
    terrain_error error;
    if ((ui_button(replaces ? "Replace"
                   : writes ? "Save"
                            : "Open",
                   named) ||
         (entered && named && !replaces)) &&
        viewer_check(self, use_file(self, path, &error), &error))
        self->overlay.error.code = TERRAIN_OK;
}

void show_file_panel(viewer *self)
{
    ui_heading("Edits");
    ui_text(UI_DIM, "%s", self->work.file[0] ? self->work.file : "They have no file yet.");
    if (work_is_unsaved(&self->work))
        ui_text(UI_ACCENT, "There are unsaved edits.");
    if (ui_button("Save edits", true))
        viewer_save_edits(self);
    ui_tooltip("F6");
    ui_heading("Files");
    for (int purpose = FILE_OPEN_MAP; purpose <= FILE_EXPORT_MAP; purpose++)
        if (ui_choice(purposes[purpose].title, false, ui_room()))
            viewer_choose_file(self, (file_purpose)purpose);
    ui_text(UI_DIM,
            "An export has the heights at the map's own samples. Only saved edits keep paint, "
            "plants, and what lies between the samples.");
}
