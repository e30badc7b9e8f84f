/* A program's options with all that they point to, in one block, so that it can be compiled again.
 */
#ifndef EJ_RENDER_RECIPE_H
#define EJ_RENDER_RECIPE_H

#include "render/backend.h"

struct recipe {
    size_t size;
    ej_program_options options;
    const char *samplers[EJ_TEXTURE_UNITS];
    ej_uniform uniforms[]; /* and then the texts */
};

/* The options must have been checked. NULL when out of memory. */
struct recipe *ej_recipe_new(ej_context *context, const ej_program_options *options);
void ej_recipe_free(ej_context *context, struct recipe *recipe);

#endif
