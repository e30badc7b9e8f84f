/* Textures, and the framebuffers that draw into them. */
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

/* Where reading and drawing are bound apart, each leaves the other alone. */
static GLenum drawing_point(const struct device *device)
{
    return device->has[FEATURE_READ_FRAMEBUFFER] ? GL_DRAW_FRAMEBUFFER : GL_FRAMEBUFFER;
}

static GLuint engines_framebuffer(const struct device *device)
{
    const ej_gl_options *options = ej_gl_configuration(device->context);
    if (options->knows_framebuffer)
        return options->framebuffer;
    return gl_integer(&device->gl, GL_FRAMEBUFFER_BINDING);
}

GLuint ej_gl_enter_framebuffer(const struct device *device, GLuint name)
{
    const GLuint outer = engines_framebuffer(device);
    device->gl.BindFramebuffer(drawing_point(device), name);
    return outer;
}

void ej_gl_leave_framebuffer(const struct device *device, GLuint outer)
{
    device->gl.BindFramebuffer(drawing_point(device), outer);
}

ej_status ej_gl_create_framebuffer(struct backend *backend, uint32_t texture, uint32_t *name)
{
    const struct device *device = device_of(backend);
    const struct gl_api *gl = &device->gl;
    if (!device->has[FEATURE_FRAMEBUFFERS])
        return FAIL(device->context, EJ_GL_FAILED, "this GL has no framebuffer objects");
    GLuint made;
    gl->GenFramebuffers(1, &made);
    const GLuint outer = ej_gl_enter_framebuffer(device, made);
    gl->FramebufferTexture2D(drawing_point(device), GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture,
                             0);
    const GLenum verdict = gl->CheckFramebufferStatus(drawing_point(device));
    ej_gl_leave_framebuffer(device, outer);
    if (verdict != GL_FRAMEBUFFER_COMPLETE) {
        gl->DeleteFramebuffers(1, &made);
        return FAIL(device->context, EJ_GL_FAILED,
                    "GL cannot draw into this texture (framebuffer status 0x%x)", verdict);
    }
    *name = made;
    return EJ_OK;
}

void ej_gl_delete_framebuffer(struct backend *backend, uint32_t name)
{
    if (!backend->is_lost)
        device_of(backend)->gl.DeleteFramebuffers(1, &name);
}

static void read_bound(const struct device *device, ej_image *image)
{
    struct loan loan;
    ej_gl_borrow(device, STATE_PACK, &loan);
    device->gl.ReadPixels(0, 0, (GLint)image->width, (GLint)image->height, GL_RGBA,
                          GL_UNSIGNED_BYTE, image->samples);
    ej_gl_give_back(device, &loan);
}

void ej_gl_read_pixels(struct backend *backend, uint32_t framebuffer, ej_image *image)
{
    const struct device *device = device_of(backend);
    const struct gl_api *gl = &device->gl;
    if (!device->has[FEATURE_FRAMEBUFFERS]) {
        read_bound(device, image);
        return;
    }
    const bool apart = device->has[FEATURE_READ_FRAMEBUFFER];
    const GLenum point = apart ? GL_READ_FRAMEBUFFER : GL_FRAMEBUFFER;
    const GLuint outer =
        gl_integer(gl, apart ? GL_READ_FRAMEBUFFER_BINDING : GL_FRAMEBUFFER_BINDING);
    gl->BindFramebuffer(point, framebuffer ? framebuffer : engines_framebuffer(device));
    read_bound(device, image);
    gl->BindFramebuffer(point, outer);
}
