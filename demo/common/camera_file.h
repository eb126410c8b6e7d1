/* A list of cameras, and the text file that holds one a line: EX EY EZ TX TY TZ. */
#ifndef DEMO_COMMON_CAMERA_FILE_H
#define DEMO_COMMON_CAMERA_FILE_H

#include "common/cameras.h"

/* Zeroed, it is empty. */
typedef struct camera_list {
    camera_pose *poses; /* Free it with free, after a failure too. */
    size_t count, capacity;
} camera_list;

bool camera_list_add(camera_list *self, camera_pose pose, terrain_error *error);
/* Fails if the file holds no camera. */
bool camera_list_read(camera_list *self, const char *path, terrain_error *error);

/* Whether the eye and the target are finite, and differ. */
bool camera_looks_somewhere(const camera_pose *pose);

#endif
