/* Sends texels to GL. */
#include "render/gl/loan.h"

static void send_texels(const struct device *device, const struct texel_view *texels,
                        const uint8_t *bytes)
{
    const GLint width = (GLint)texels->width, height = (GLint)texels->height;
    const struct texel_format *format = &texels->format;
    const bool as_etc2 = format->compression == EJ_COMPRESSION_ETC1 && device->has[FEATURE_ETC2];
    if (format->compression)
        device->gl.CompressedTexImage2D(GL_TEXTURE_2D, 0, as_etc2 ? FORMAT_ETC2_RGB : format->code,
                                        width, height, 0, (GLint)texels->size, bytes);
    else
        device->gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA,
                              GL_UNSIGNED_BYTE, bytes);
}

ej_status ej_gl_create_texture(struct backend *backend, const struct texel_view *texels,
                               bool nearest, uint32_t *name)
{
    const struct device *device = device_of(backend);
    const struct gl_api *gl = &device->gl;
    ej_image blank = {0};
    if (!texels->bytes)
        TRY(ej_image_new(device->context, texels->width, texels->height, 4, &blank));

    struct loan loan;
    ej_gl_borrow(device, STATE_UNPACK, &loan);
    gl->GenTextures(1, name);
    gl->BindTexture(GL_TEXTURE_2D, *name);
    /* Without mipmaps and clamped, a size that is no power of two works on ES 2 as well. */
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, nearest ? GL_NEAREST : GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, nearest ? GL_NEAREST : GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    send_texels(device, texels, texels->bytes ? texels->bytes : blank.samples);
    ej_gl_give_back(device, &loan);
    ej_image_free(device->context, &blank);
    return EJ_OK;
}

void ej_gl_update_texture(struct backend *backend, uint32_t name, uint32_t x, uint32_t y,
                          const ej_image *image)
{
    const struct device *device = device_of(backend);
    struct loan loan;
    ej_gl_borrow(device, STATE_UNPACK, &loan);
    device->gl.BindTexture(GL_TEXTURE_2D, name);
    device->gl.TexSubImage2D(GL_TEXTURE_2D, 0, (GLint)x, (GLint)y, (GLint)image->width,
                             (GLint)image->height, GL_RGBA, GL_UNSIGNED_BYTE, image->samples);
    ej_gl_give_back(device, &loan);
}

void ej_gl_delete_texture(struct backend *backend, uint32_t name)
{
    if (!backend->is_lost)
        device_of(backend)->gl.DeleteTextures(1, &name);
}
