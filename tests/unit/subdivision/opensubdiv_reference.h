/* Pixar's OpenSubdiv, as a second opinion. */
#ifndef TESTS_UNIT_SUBDIVISION_OPENSUBDIV_REFERENCE_H
#define TESTS_UNIT_SUBDIVISION_OPENSUBDIV_REFERENCE_H

#include <terrain/mesh.h>

#ifdef __cplusplus
extern "C" {
#endif

/* For a cage that needs no welding. Writes up to `capacity` points, and returns how many. */
size_t subdivide_by_opensubdiv(const terrain_mesh_desc *cage, float (*points)[3], size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
