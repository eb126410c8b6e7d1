/* Writes the triangles that the GPU makes for a view, in world metres, as a binary PLY file. */
#ifndef DEMO_TOOL_PLY_H
#define DEMO_TOOL_PLY_H

#include <terrain/file.h>
#include <terrain/render.h>

bool ply_commit_view(terrain_output *output, terrain_view *view, bool no_cull,
                     terrain_error *error);

#endif
