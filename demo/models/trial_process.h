/* The child process of a model trial, which is this program started afresh. */
#ifndef DEMO_MODELS_TRIAL_PROCESS_H
#define DEMO_MODELS_TRIAL_PROCESS_H

#include <terrain/core.h>

/* The child's arguments are this and the model's path. */
#define TRIAL_OPTION "--try-model"

enum {
    TRIAL_MOST_SECONDS = 20,
    TRIAL_MOST_MIB = 1024
};

typedef struct trial_verdict {
    terrain_error error;
    bool imported;
} trial_verdict;

typedef enum trial_outcome {
    TRIAL_ANSWERED,
    TRIAL_DIED,
    TRIAL_NOT_STARTED
} trial_outcome;

trial_outcome trial_process_run(const char *path, trial_verdict *verdict);

/* The child calls the first before it reads the model. The second ends it. */
void trial_process_begin(void);
void trial_process_answer(const trial_verdict *verdict);

#endif
