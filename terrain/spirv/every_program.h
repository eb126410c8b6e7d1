/* Lists the programs that a renderer can ask for, apart from the switches that are not forms. */
#ifndef TRN_SPIRV_EVERY_PROGRAM_H
#define TRN_SPIRV_EVERY_PROGRAM_H

#include "draw/shading.h"

/* `forms` lacks those that the kind of shading adds. */
typedef void (*trn_program_fn)(const trn_geometry_stages *stages, uint32_t forms,
                               trn_shading_kind kind);

void trn_visit_programs(trn_program_fn visit);

#endif
