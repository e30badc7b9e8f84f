/* What a texture holds, on the device and off it. */
#ifndef EJ_RENDER_CONTENT_H
#define EJ_RENDER_CONTENT_H

#include "render/backup.h"

struct renderer;

/* Zeroed is empty. */
struct content {
    uint32_t name, framebuffer; /* the back end's; 0 while there is none */
    uint16_t size[2];           /* in texel coordinates, even when it is halved */
    /* A vertex holds a texel times this: whole texels and their centres are exact, and other
     * fractions get the spare bits. */
    uint16_t step[2];
    struct texel_format format;
    bool nearest, is_halved, is_target;
    size_t bytes; /* on the device */
    struct backup backup;
};

static inline bool content_is_empty(const struct content *content)
{
    return content->size[0] == 0;
}

/* Completes a content whose three flags are set. Texels without bytes are transparent; `origin`,
 * which may be NULL, is what they were made from. */
ej_status ej_content_fill(struct renderer *renderer, struct content *content,
                          const struct texel_view *texels, const ej_texels *origin);

void ej_content_leave_device(struct renderer *renderer, struct content *content);
ej_status ej_content_return(struct renderer *renderer, struct content *content);
void ej_content_free(struct renderer *renderer, struct content *content);

#endif
