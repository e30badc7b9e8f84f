/* What a texture is made from again after GL is lost: its file if it had one, else its texels. */
#ifndef EJ_RENDER_BACKUP_H
#define EJ_RENDER_BACKUP_H

#include "image/texels.h"

struct backup {
    bool is_kept;
    uint8_t *bytes; /* as RGBA, they may stop at any row; the rest is transparent */
    size_t size;
    texels_decoder *decoder; /* set when the bytes are a file */
    ej_texels_options options;
};

/* `origin`, which may be NULL, is what the view was made from. */
ej_status ej_backup_make(ej_context *context, const struct texel_view *view,
                         const ej_texels *origin, struct backup *backup);

/* Writes into the backup of an RGBA texture that is `width` texels wide. */
ej_status ej_backup_patch(ej_context *context, struct backup *backup, uint32_t width, uint32_t x,
                          uint32_t y, const ej_image *rgba);

void ej_backup_free(ej_context *context, struct backup *backup);

#endif
