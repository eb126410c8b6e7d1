/* The parts of the interface, which interface.c lays out. All but the dialogs need a map. */
#ifndef DEMO_VIEWER_PANELS_H
#define DEMO_VIEWER_PANELS_H

#include "viewer/viewer.h"

void show_settings_panel(viewer *self);
void show_cost_panel(viewer *self);
void show_edit_panel(viewer *self);
void show_map_panel(viewer *self);
void show_file_panel(viewer *self);
/* The compass, the scale bar and the overview map, to the left of `right`. */
void show_instruments(viewer *self, float right);
void show_handles(const viewer *self);
void show_help(viewer *self);
/* False if there is no question to ask and no progress to show. */
bool show_dialog(viewer *self);

/* Empty for a setting that has none. */
const char *setting_unit(const terrain_setting_info *info);
/* The widgets for one setting. True if the user has given it a new `value`. */
bool show_setting(const terrain_setting_info *info, const terrain_settings *settings,
                  char value[TERRAIN_PATH_BYTES]);
/* The body of the dialog that asks for a file. */
void show_file_chooser(viewer *self);

#endif
