#include "render/backup.h"

ej_status ej_backup_make(ej_context *context, const struct texel_view *view,
                         const ej_texels *origin, struct backup *backup)
{
    struct backup made = {.is_kept = true, .size = view->size};
    const uint8_t *bytes = view->bytes;
    if (origin && origin->decoder && origin->file_size < view->size) {
        made = (struct backup){true, NULL, origin->file_size, origin->decoder, origin->options};
        bytes = origin->file;
    }
    if (made.size > 0) {
        made.bytes = ej_allocate(context, made.size);
        if (!made.bytes)
            return EJ_NO_MEMORY;
        memcpy(made.bytes, bytes, made.size);
    }
    *backup = made;
    return EJ_OK;
}

static ej_status expand_file(ej_context *context, struct backup *backup)
{
    ej_texels *texels;
    TRY(backup->decoder(context, backup->bytes, backup->size, &backup->options, &texels));
    ej_backup_free(context, backup);
    *backup = (struct backup){true, texels->image.samples, .size = texels->view.size};
    texels->image = (ej_image){0};
    ej_texels_free(texels);
    return EJ_OK;
}

static ej_status grow(ej_context *context, struct backup *backup, size_t size)
{
    uint8_t *bytes = ej_reallocate(context, backup->bytes, backup->size, size);
    if (!bytes)
        return EJ_NO_MEMORY;
    memset(bytes + backup->size, 0, size - backup->size);
    backup->bytes = bytes;
    backup->size = size;
    return EJ_OK;
}

ej_status ej_backup_patch(ej_context *context, struct backup *backup, uint32_t width, uint32_t x,
                          uint32_t y, const ej_image *rgba)
{
    const size_t pitch = (size_t)width * 4, length = (size_t)rgba->width * 4;
    if (!backup->is_kept)
        return EJ_OK;
    if (backup->decoder)
        TRY(expand_file(context, backup));
    if (backup->size < (y + rgba->height) * pitch)
        TRY(grow(context, backup, (y + rgba->height) * pitch));
    for (size_t row = 0; row < rgba->height; row++)
        memcpy(backup->bytes + (y + row) * pitch + (size_t)x * 4, rgba->samples + row * length,
               length);
    return EJ_OK;
}

void ej_backup_free(ej_context *context, struct backup *backup)
{
    ej_release(context, backup->bytes, backup->size);
    *backup = (struct backup){0};
}
