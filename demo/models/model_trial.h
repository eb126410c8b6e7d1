/* assimp can overflow its stack, or take all memory, on a file that nests too deeply. So a file is
 * first tried in a child process, where that does no harm. */
#ifndef DEMO_MODELS_MODEL_TRIAL_H
#define DEMO_MODELS_MODEL_TRIAL_H

#include <terrain/core.h>

/* Call it first in main. If this process is such a child, it does not return. */
void model_trial_serve(int argc, char **argv);
/* Whether model_import succeeds, in bounded time and memory. Always true, except on Linux and
 * Windows. */
bool model_try_import(const char *path, terrain_error *error);

#endif
