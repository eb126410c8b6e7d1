/* Everything in terrain::terrain. */
#ifndef TERRAIN_TERRAIN_H
#define TERRAIN_TERRAIN_H

#include "bake.h"
#include "brush.h"
#include "edit.h"
#include "file.h"
#include "look.h"
#include "material.h"
#include "mesh.h"
#include "plants.h"
#include "query.h"
#include "render.h"
#include "scatter.h"
#include "shape.h"

#endif
