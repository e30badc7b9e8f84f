/* Shader sources: our own, and the translation of GLSL ES 1.00 for each kind of context. */
#ifndef EJ_RENDER_GL_GLSL_H
#define EJ_RENDER_GL_GLSL_H

#include "base/array.h"
#include "render/backend.h"

enum dialect { GLSL_ES_100, GLSL_120, GLSL_150 };
enum stage { STAGE_VERTEX, STAGE_FRAGMENT };

enum { BUILT_IN_SOURCE_SIZE = 2048 };

/* GLSL ES 1.00 that draws from `textures` slots. */
void ej_glsl_built_in(enum stage stage, enum effect effect, uint32_t textures,
                      char source[BUILT_IN_SOURCE_SIZE]);

/* Ends with a zero. The caller frees `text`, whatever the status. */
struct glsl_output {
    ARRAY(char) text;
};

/* The compiler's messages keep the line numbers of `source`. */
ej_status ej_glsl_translate(ej_context *context, enum dialect dialect, enum stage stage,
                            const char *source, struct glsl_output *output);

/* What a uniform is called in a translated shader. */
ej_status ej_glsl_translate_name(ej_context *context, enum dialect dialect, const char *name,
                                 struct glsl_output *output);

#endif
