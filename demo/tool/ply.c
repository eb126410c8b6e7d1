#include "tool/ply.h"

#include <stdio.h>
#include <stdlib.h>

#include "system/fail.h"

enum {
    TRIANGLES_A_WRITE = 1024
};

/* The header comes first and states the count, so the triangles are gathered before writing. */
typedef struct ply_mesh {
    float (*triangles)[9];
    size_t count, capacity;
    bool too_large;
} ply_mesh;

static void gather(void *user, const double origin[3], const float *triangles, size_t count)
{
    ply_mesh *self = user;
    if (!self->too_large && self->count + count > self->capacity) {
        self->capacity = 2 * (self->count + count);
        float(*larger)[9] = self->count + count <= INT32_MAX / 3
                                ? realloc(self->triangles, self->capacity * sizeof *larger)
                                : NULL;
        self->too_large = !larger;
        self->triangles = larger ? larger : self->triangles;
    }
    for (size_t i = 0; !self->too_large && i < count; i++, self->count++)
        for (size_t j = 0; j < 9; j++)
            self->triangles[self->count][j] = (float)(origin[j % 3] + triangles[9 * i + j]);
}

static void put_little_endian(uint8_t *bytes, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < 4 * count; i++)
        bytes[i] = (uint8_t)(words[i / 4] >> 8 * (i % 4));
}

/* Writes every triangle's face, or else its three vertices. */
static bool write_elements(terrain_output *output, const ply_mesh *self, bool faces,
                           terrain_error *error)
{
    uint8_t bytes[TRIANGLES_A_WRITE * sizeof *self->triangles];
    size_t held = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        uint32_t words[9] = {3 * i, 3 * i + 1, 3 * i + 2};
        if (faces)
            bytes[held++] = 3;
        else
            memcpy(words, self->triangles[i], sizeof words);
        const size_t count = faces ? 3 : 9;
        put_little_endian(bytes + held, words, count);
        held += 4 * count;
        if ((i + 1) % TRIANGLES_A_WRITE != 0 && i + 1 < self->count)
            continue;
        if (!terrain_output_write(output, bytes, held, error))
            return false;
        held = 0;
    }
    return true;
}

static bool write_mesh(terrain_output *output, const ply_mesh *self, terrain_error *error)
{
    if (self->too_large)
        return DEMO_FAIL(error, TERRAIN_ERROR_MEMORY, "The mesh does not fit in memory.");
    char header[256];
    (void)snprintf(header, sizeof header,
                   "ply\nformat binary_little_endian 1.0\n"
                   "element vertex %zu\nproperty float x\nproperty float y\nproperty float z\n"
                   "element face %zu\nproperty list uchar int vertex_indices\nend_header\n",
                   3 * self->count, self->count);
    return terrain_output_write(output, header, strlen(header), error) &&
           write_elements(output, self, false, error) &&
           write_elements(output, self, true, error) && terrain_output_commit(output, error);
}

bool ply_commit_view(terrain_output *output, terrain_view *view, bool no_cull, terrain_error *error)
{
    ply_mesh self = {0};
    TERRAIN_DECLARE(terrain_pass, pass);
    pass.no_cull = no_cull;
    const bool written =
        terrain_view_capture(view, &pass, gather, &self, error) && write_mesh(output, &self, error);
    free(self.triangles);
    return written;
}
