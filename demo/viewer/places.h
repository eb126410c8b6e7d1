/* Where the viewer's files are. Each call gives NULL if there is no such place; SDL_free the rest.
 */
#ifndef DEMO_VIEWER_PLACES_H
#define DEMO_VIEWER_PLACES_H

#include <stdbool.h>
#include <stdint.h>

/* The installed terrain.ini, or else the source tree's. If that cannot be written and the user has
 * saved settings of their own, those. */
char *places_default_settings(void);
/* Where settings are saved when the default file cannot be written. */
char *places_user_settings(void);
/* The installed font.ttf, or else the font that was found when the viewer was built. */
char *places_font(void);
/* Ends with a separator. */
char *places_data_folder(void);
/* Where the settings that describe one map are kept. */
char *places_map_settings(uint64_t key);
/* A name that is not yet taken in the current folder. */
char *places_screenshot(void);

/* `path` may be NULL. */
bool places_exists(const char *path);

#endif
