#include "models/model_trial.h"

#if !(defined(__linux__) || defined(_WIN32)) || defined(MODELS_ABSENT)
void model_trial_serve(int argc, char **argv)
{
    (void)argc;
    (void)argv;
}

bool model_try_import(const char *path, terrain_error *error)
{
    (void)path;
    (void)error;
    return true;
}
#else
#include "models/model_import.h"
#include "models/trial_process.h"
#include "system/fail.h"

void model_trial_serve(int argc, char **argv)
{
    if (argc != 3 || strcmp(argv[1], TRIAL_OPTION) != 0)
        return;
    trial_process_begin();
    trial_verdict verdict = {0};
    verdict.imported = model_import(argv[2], &verdict.error) != NULL;
    trial_process_answer(&verdict);
}

bool model_try_import(const char *path, terrain_error *error)
{
    trial_verdict verdict;
    const trial_outcome outcome = trial_process_run(path, &verdict);
    if (outcome == TRIAL_NOT_STARTED)
        return DEMO_FAIL(error, TERRAIN_ERROR_MEMORY, "Cannot start a process to try %s in.", path);
    if (outcome == TRIAL_DIED)
        return DEMO_FAIL(error, TERRAIN_ERROR_FORMAT,
                         "%s is damaged, nested too deeply, or takes over %d seconds to read.",
                         path, TRIAL_MOST_SECONDS);
    return verdict.imported || DEMO_FAIL(error, verdict.error.code, "%s", verdict.error.message);
}
#endif
