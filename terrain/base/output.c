/* The one way in which files are written. */
#include "base/output.h"

#include <errno.h>
#include <stdio.h>

#include "base/file_kind.h"
#include "base/path.h"

static bool same_file(const terrain_file_status *a, const terrain_file_status *b)
{
    return a->identity[0] == b->identity[0] && a->identity[1] == b->identity[1];
}

static bool holds(const terrain_file_status *folder, const char *path)
{
    char parent[TERRAIN_PATH_BYTES + 1];
    terrain_file_status status;
    (void)snprintf(parent, sizeof parent, "%.*s.", (int)(trn_path_name(path) - path), path);
    return trn_os_stat(parent, &status) && same_file(&status, folder);
}

/* `old` is NULL if there is no file yet. */
static bool check_inputs(const terrain_output *output, const terrain_output_desc *desc,
                         const terrain_file_status *old, terrain_error *error)
{
    for (size_t i = 0; i < desc->input_count; i++) {
        terrain_file_status input;
        if (!desc->inputs[i] || !trn_os_stat(desc->inputs[i], &input))
            continue;
        if (old && same_file(old, &input))
            return TRN_FAIL(error, TERRAIN_ERROR_IO,
                            "Will not replace %s: the map is read from %s. Choose another name.",
                            output->path,
                            strcmp(output->path, desc->inputs[i]) ? desc->inputs[i] : "it");
        if (input.folder && desc->kind == TERRAIN_FILE_TIFF &&
            (holds(&input, output->path) || holds(&input, output->target)))
            return TRN_FAIL(error, TERRAIN_ERROR_IO,
                            "Will not write %s: the map is read from the folder %s, and this would "
                            "become one of its tiles. Choose another folder.",
                            output->path, desc->inputs[i]);
    }
    return true;
}

static bool check_kind(const terrain_output *output, terrain_file_kind kind, terrain_error *error)
{
    uint8_t start[TRN_KIND_SAMPLE_BYTES];
    uint64_t length = 0;
    const trn_os_file file = trn_os_open(output->target, &length);
    if (file == TRN_NO_FILE)
        return trn_fail_io(error, "replace", output->path);
    const size_t count = length < sizeof start ? (size_t)length : sizeof start;
    const bool read =
        trn_os_read(file, 0, start, count) || trn_fail_io(error, "replace", output->path);
    trn_os_close(file);
    const char *other = read ? trn_other_file_kind(kind, output->target, start, count) : NULL;
    if (other)
        return TRN_FAIL(error, TERRAIN_ERROR_IO,
                        "Will not replace %s, which is %s, with %s. Choose another name, or remove "
                        "it first.",
                        output->path, other, trn_file_kind_name(kind));
    return read;
}

static bool start_draft(terrain_output *output, const terrain_output_desc *desc,
                        terrain_error *error)
{
    terrain_file_status old;
    const bool exists = trn_os_stat(output->path, &old);
    if (!exists && errno != ENOENT)
        return trn_fail_io(error, "write", output->path);
    if (exists && old.stream) {
        output->stream = true;
        output->file = trn_os_open_to_write(output->path);
        return output->file != TRN_NO_FILE || trn_fail_io(error, "write", output->path);
    }
    if (!trn_os_follow_links(output->path, output->target))
        return trn_fail_io(error, "write", output->path);
    if (!check_inputs(output, desc, exists ? &old : NULL, error) ||
        (exists && !check_kind(output, desc->kind, error)))
        return false;
    if (exists && !trn_os_may_write(output->target))
        return trn_fail_io(error, "replace", output->path);
    output->file = trn_create_draft(output->target, output->draft);
    if (output->file == TRN_NO_FILE) {
        output->draft[0] = '\0';
        return trn_fail_io(error, "write", output->path);
    }
    /* Now, so that a private file's new contents are never open to others. */
    trn_os_copy_permissions(output->target, output->draft);
    return true;
}

terrain_output *terrain_output_open(const terrain_output_desc *desc, terrain_error *error)
{
    terrain_output_desc own;
    trn_host host;
    if (!TRN_TAKE(&own, desc, "terrain_output_desc", error) ||
        !trn_host_init(&host, own.hooks, error) || !trn_check_path(own.path, error))
        return NULL;
    if (!trn_file_kind_name(own.kind) || (own.input_count > 0 && !own.inputs)) {
        trn_set_error(error, TERRAIN_ERROR_ARGUMENT,
                      "The output's kind is unknown, or its inputs are NULL.");
        return NULL;
    }
    terrain_output *output = TRN_NEW(&host, terrain_output, 1, error);
    if (!output)
        return NULL;
    output->host = host;
    output->file = TRN_NO_FILE;
    memcpy(output->path, own.path, strlen(own.path) + 1);
    if (start_draft(output, &own, error))
        return output;
    terrain_output_close(output);
    return NULL;
}

static bool is_usable(const terrain_output *output, terrain_error *error)
{
    return (output && !output->spoilt) ||
           TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                    "The output is NULL, has failed, or is committed already.");
}

static void close_file(terrain_output *output)
{
    if (output->file != TRN_NO_FILE)
        trn_os_close(output->file);
    output->file = TRN_NO_FILE;
}

bool terrain_output_write(terrain_output *output, const void *bytes, size_t count,
                          terrain_error *error)
{
    if (!is_usable(output, error))
        return false;
    output->spoilt = !trn_os_write(output->file, output->length, bytes, count);
    output->length += count;
    return !output->spoilt || trn_fail_io(error, "write", output->path);
}

bool trn_output_has_draft(const terrain_output *output, terrain_error *error)
{
    return !output->stream || TRN_FAIL(error, TERRAIN_ERROR_IO,
                                       "Cannot write %s: it is a pipe or a device.", output->path);
}

const char *terrain_output_draft(terrain_output *output, terrain_error *error)
{
    if (!is_usable(output, error) || !trn_output_has_draft(output, error))
        return NULL;
    close_file(output);
    return output->draft;
}

bool terrain_output_commit(terrain_output *output, terrain_error *error)
{
    if (!is_usable(output, error))
        return false;
    output->spoilt = true;
    if (output->stream)
        return true;
    if (output->file == TRN_NO_FILE)
        output->file = trn_os_open_to_write(output->draft);
    if (output->file == TRN_NO_FILE || !trn_os_flush(output->file))
        return trn_fail_io(error, "write", output->path);
    close_file(output);
    /* Again, as a library may have made the draft anew. */
    trn_os_copy_permissions(output->target, output->draft);
    if (!trn_os_rename(output->draft, output->target))
        return trn_fail_io(error, "replace", output->path);
    output->draft[0] = '\0';
    return true;
}

void terrain_output_close(terrain_output *output)
{
    if (!output)
        return;
    close_file(output);
    if (output->draft[0] != '\0')
        trn_os_remove(output->draft);
    trn_free(&output->host, output);
}
