#include "import/importer.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

static bool check_desc(const terrain_import_desc *desc, terrain_error *error)
{
    const char *fault = NULL;
    if (!desc || desc->size != sizeof *desc)
        fault = "is NULL, or was not declared with TERRAIN_DECLARE";
    else if (desc->hooks && desc->hooks->size != sizeof *desc->hooks)
        fault = "has hooks that were not declared with TERRAIN_DECLARE";
    else if (desc->hooks && !desc->hooks->allocate != !desc->hooks->release)
        fault = "has only one of the hooks allocate and release";
    else if (desc->report && desc->report->size != sizeof *desc->report)
        fault = "has a report that was not declared with TERRAIN_DECLARE";
    else if (!desc->paths || desc->path_count == 0)
        fault = "has no paths";
    for (size_t i = 0; !fault && i < desc->path_count; i++)
        if (!desc->paths[i])
            fault = "has a path that is NULL";
    return !fault ||
           IMPORT_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The terrain_import_desc %s.", fault);
}

trn_importer *trn_importer_create(const terrain_import_desc *desc, terrain_error *error)
{
    if (!check_desc(desc, error))
        return NULL;
    terrain_hooks hooks = desc->hooks ? *desc->hooks : (terrain_hooks){.size = sizeof hooks};
    hooks.open_file = NULL;
    hooks.read_file = NULL;
    hooks.close_file = NULL;
    hooks.open_async = NULL;
    hooks.begin_read = hooks.cancel_read = NULL;
    hooks.close_async = NULL;

    terrain_settings *defaults = desc->settings ? NULL : terrain_settings_create(&hooks, error);
    trn_importer *importer =
        desc->settings || defaults ? IMPORT_NEW(&hooks, trn_importer, 1, error) : NULL;
    if (importer) {
        importer->desc = *desc;
        importer->hooks = hooks;
        importer->report.size = sizeof importer->report;
        trn_import_options_read(defaults ? defaults : desc->settings, &importer->options);
    }
    terrain_settings_destroy(defaults);
    return importer;
}

void trn_importer_destroy(trn_importer *importer)
{
    const terrain_hooks hooks = importer->hooks;
    if (importer->desc.report)
        *importer->desc.report = importer->report;
    while (importer->systems) {
        trn_coordinate_system *system = importer->systems;
        importer->systems = system->next;
        trn_import_free(&hooks, system->as_declared);
        trn_import_free(&hooks, system->text);
        trn_import_free(&hooks, system);
    }
    trn_path_list_free(&hooks, &importer->inputs);
    trn_path_list_free(&hooks, &importer->unchecked);
    trn_import_free(&hooks, importer);
}

void trn_repeat_assumption(trn_importer *importer, const char *line)
{
    if (line[0] == 'W' && importer->hooks.log)
        importer->hooks.log(importer->hooks.log_user, TERRAIN_LOG_WARNING, line + 1);
    const size_t used = strlen(importer->journal);
    if (!*line || used + strlen(line) + 2 > sizeof importer->journal)
        return;
    (void)snprintf(importer->journal + used, sizeof importer->journal - used, "%s\n", line);
    char *reported = importer->report.assumptions;
    memcpy(reported + strlen(reported), importer->journal + used + 1, strlen(line) + 1);
}

void trn_add_assumption(trn_importer *importer, bool warn, const char *format, ...)
{
    for (size_t i = 0; i < importer->format_count; i++)
        if (importer->formats[i] == format)
            return;
    if (importer->format_count < IMPORT_COUNT(importer->formats))
        importer->formats[importer->format_count++] = format;

    char message[1024] = {warn ? 'W' : 'N'};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message + 1, sizeof message - 1, format, arguments);
    va_end(arguments);
    for (char *line_end = message; (line_end = strchr(line_end, '\n'));)
        *line_end = ' '; /* A file's name may hold one. */
    trn_repeat_assumption(importer, message);
}

bool trn_import_progress(void *importer, double fraction)
{
    trn_importer *self = importer;
    self->progress = fmax(self->progress, fraction);
    return !self->desc.progress || self->desc.progress(self->desc.progress_user, self->progress);
}

bool trn_carry_on(trn_importer *importer, terrain_error *error)
{
    return trn_import_progress(importer, 0) ||
           IMPORT_FAIL(error, TERRAIN_ERROR_CANCELLED, "The import was cancelled.");
}

const trn_coordinate_system *trn_known_system(const trn_importer *importer, const char *as_declared)
{
    const trn_coordinate_system *system = importer->systems;
    while (system && strcmp(system->as_declared, as_declared) != 0)
        system = system->next;
    return system;
}

trn_coordinate_system *trn_add_system(trn_importer *importer, const char *as_declared,
                                      const char *text, terrain_error *error)
{
    trn_coordinate_system *system = IMPORT_NEW(&importer->hooks, trn_coordinate_system, 1, error);
    if (!system)
        return NULL;
    *system = (trn_coordinate_system){
        .unit = 1, .height_unit = NAN, .horizontal = system, .next = importer->systems};
    importer->systems = system;
    system->as_declared = trn_import_copy_text(&importer->hooks, as_declared, error);
    system->text = system->as_declared ? trn_import_copy_text(&importer->hooks, text, error) : NULL;
    return system->text ? system : NULL;
}
