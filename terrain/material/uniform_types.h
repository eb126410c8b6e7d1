/* Declares a std140 uniform block once, for C and for GLSL. A block is a macro that lists
 * ONE(type, name) and MANY(type, name, count). The shaders see each name with "trn_" before it. */
#ifndef TRN_MATERIAL_UNIFORM_TYPES_H
#define TRN_MATERIAL_UNIFORM_TYPES_H

#include <stdint.h>

typedef struct trn_vec4 {
    float x, y, z, w;
} trn_vec4;

typedef struct trn_ivec4 {
    int32_t x, y, z, w;
} trn_ivec4;

typedef float trn_mat4[16]; /* Column-major. */

#define TRN_C_ONE(type, name) trn_##type name;
#define TRN_C_MANY(type, name, count) trn_##type name[count];
#define TRN_BLOCK_FIELDS(list) list(TRN_C_ONE, TRN_C_MANY)

#define TRN_QUOTE(text) #text
#define TRN_GLSL_ONE(type, name) #type " trn_" #name ";\n"
#define TRN_GLSL_MANY(type, name, count) #type " trn_" #name "[" TRN_QUOTE(count) "];\n"
#define TRN_BLOCK_GLSL(name, list)                                                                 \
    "layout(std140) uniform " name " {\n" list(TRN_GLSL_ONE, TRN_GLSL_MANY) "};\n"

/* The same as the fields of one variable, under their own names. */
#define TRN_GLSL_FIELD(type, name) #type " " #name ";\n"
#define TRN_GLSL_FIELDS(type, name, count) #type " " #name "[" TRN_QUOTE(count) "];\n"
#define TRN_NAMED_BLOCK_GLSL(name, list, variable)                                                 \
    "layout(std140) uniform " name " {\n" list(TRN_GLSL_FIELD, TRN_GLSL_FIELDS) "} " variable ";"  \
                                                                                "\n"

#endif
