/* All that a context knows about text. */
#ifndef EJ_TEXT_TYPESETTER_H
#define EJ_TEXT_TYPESETTER_H

#include "text/atlas.h"
#include "text/font.h"
#include "text/markup.h"
#include "text/paragraph.h"

struct typesetter {
    ej_context *context;
    uint32_t generation; /* changes with the fonts and tags; never 0 */
    struct fonts fonts;
    struct tags tags;
    struct workspace work;
    struct atlas atlas;
};

/* NULL until something needed it. */
static inline struct typesetter *typesetter_of(const ej_context *context)
{
    return context->layers[LAYER_TEXT].state;
}

ej_status ej_typesetter_open(ej_context *context, struct typesetter **typesetter);

/* Makes every stored layout stale. */
static inline void typesetter_changed(struct typesetter *typesetter)
{
    typesetter->generation = typesetter->generation % (UINT32_MAX - 1) + 1;
}

#endif
