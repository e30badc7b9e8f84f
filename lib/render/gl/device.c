/* Finds out what kind of GL this is, and makes and deletes its objects. */
#include "render/gl/device.h"

#include "image/image.h"

#include <stdlib.h>

static void bind_for_upload(const struct gl_api *gl, GLuint name)
{
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindTexture(GL_TEXTURE_2D, name);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 4);
}

static ej_status create_texture(struct backend *backend, const ej_image *image, bool nearest,
                                uint32_t *name)
{
    const struct device *device = device_of(backend);
    const struct gl_api *gl = &device->gl;
    ej_image blank = {0};
    if (!image->samples)
        TRY(ej_image_new(device->context, image->width, image->height, 4, &blank));

    gl->GenTextures(1, name);
    bind_for_upload(gl, *name);
    /* Without mipmaps and clamped, a size that is no power of two works on ES 2 as well. */
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, nearest ? GL_NEAREST : GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, nearest ? GL_NEAREST : GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, (GLint)image->width, (GLint)image->height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, image->samples ? image->samples : blank.samples);
    ej_image_free(device->context, &blank);
    return EJ_OK;
}

static void update_texture(struct backend *backend, uint32_t name, uint32_t x, uint32_t y,
                           const ej_image *image)
{
    const struct gl_api *gl = &device_of(backend)->gl;
    bind_for_upload(gl, name);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, (GLint)x, (GLint)y, (GLint)image->width,
                      (GLint)image->height, GL_RGBA, GL_UNSIGNED_BYTE, image->samples);
}

static void delete_texture(struct backend *backend, uint32_t name)
{
    device_of(backend)->gl.DeleteTextures(1, &name);
}

static uint32_t create_buffer(struct backend *backend, const struct vertex *vertices,
                              size_t quad_count)
{
    const struct gl_api *gl = &device_of(backend)->gl;
    GLuint name;
    gl->GenBuffers(1, &name);
    gl->BindBuffer(GL_ARRAY_BUFFER, name);
    gl->BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)(quad_count * QUAD_CORNERS * sizeof *vertices),
                   vertices, GL_STATIC_DRAW);
    return name;
}

static void delete_buffer(struct backend *backend, uint32_t name)
{
    device_of(backend)->gl.DeleteBuffers(1, &name);
}

static void read_pixels(struct backend *backend, ej_image *image)
{
    const struct gl_api *gl = &device_of(backend)->gl;
    gl->PixelStorei(GL_PACK_ALIGNMENT, 4);
    gl->ReadPixels(0, 0, (GLint)image->width, (GLint)image->height, GL_RGBA, GL_UNSIGNED_BYTE,
                   image->samples);
}

static void close_device(struct backend *backend)
{
    struct device *device = device_of(backend);
    for (int effect = 0; effect < EFFECT_COUNT; effect++)
        for (int slot = 0; slot < EJ_TEXTURE_UNITS; slot++)
            ej_gl_delete_program(backend, device->built_in[effect][slot]);
    delete_buffer(backend, device->indices);
    for (size_t i = 0; i < STREAMS; i++)
        delete_buffer(backend, device->streams[i].name);
    if (device->vertex_array)
        device->gl.DeleteVertexArrays(1, &device->vertex_array);
    ej_release(device->context, device, sizeof *device);
}

static ej_status load_functions(struct device *device, ej_gl_loader *loader, void *user,
                                bool vertex_arrays)
{
    const char *missing = NULL;
/* NOLINTBEGIN(bugprone-macro-parentheses): a type */
#define LOAD(result, name, parameters)                                        \
    device->gl.name = (result(GL_CALL *) parameters)loader(user, "gl" #name); \
    missing = device->gl.name ? missing : "gl" #name;
    /* NOLINTEND(bugprone-macro-parentheses) */
    if (vertex_arrays) {
        GL_VERTEX_ARRAY_FUNCTIONS(LOAD)
    } else {
        GL_FUNCTIONS(LOAD)
    }
#undef LOAD
    return missing ? FAIL(device->context, EJ_GL_FAILED, "the GL loader found no %s", missing)
                   : EJ_OK;
}

/* "OpenGL ES 3.2 Mesa" or "4.6.0 NVIDIA". Stores ten times the version. */
static ej_status choose_dialect(struct device *device, long *version)
{
    const char *text = (const char *)device->gl.GetString(GL_VERSION);
    if (!text)
        return FAIL(device->context, EJ_GL_FAILED, "no GL context is current");
    const bool is_es = strncmp(text, "OpenGL ES", strlen("OpenGL ES")) == 0;
    char *rest;
    *version = strtol(text + strcspn(text, "0123456789"), &rest, 10) * 10;
    *version += *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
    if (*version < (is_es ? 20 : 21))
        return FAIL(device->context, EJ_GL_FAILED,
                    "OpenGL ES 2.0 or OpenGL 2.1 is needed, but this is \"%s\"", text);

    GLint profile = 0;
    if (!is_es && *version >= 32)
        device->gl.GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    device->dialect = is_es                                   ? GLSL_ES_100
                      : profile & GL_CONTEXT_CORE_PROFILE_BIT ? GLSL_150
                                                              : GLSL_120;
    return EJ_OK;
}

static ej_status create_objects(struct device *device)
{
    static const uint16_t triangles[] = {0, 1, 2, 0, 2, 3};
    const size_t count = MAX_BATCH_QUADS * COUNT_OF(triangles), size = count * sizeof(uint16_t);
    uint16_t *indices = ej_allocate(device->context, size);
    if (!indices)
        return EJ_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        indices[i] =
            (uint16_t)(i / COUNT_OF(triangles) * QUAD_CORNERS + triangles[i % COUNT_OF(triangles)]);

    const struct gl_api *gl = &device->gl;
    if (gl->GenVertexArrays) {
        gl->GenVertexArrays(1, &device->vertex_array);
        gl->BindVertexArray(device->vertex_array);
    }
    gl->GenBuffers(1, &device->indices);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, device->indices);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (ptrdiff_t)size, indices, GL_STATIC_DRAW);
    ej_release(device->context, indices, size);
    return EJ_OK;
}

static ej_status open_device(struct device *device, ej_gl_loader *loader, void *user)
{
    long version;
    TRY(load_functions(device, loader, user, false));
    TRY(choose_dialect(device, &version));
    if (version >= 30)
        TRY(load_functions(device, loader, user, true));
    GLint side = 0;
    device->gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    device->backend.max_texture_side = (uint32_t)side;
    return create_objects(device);
}

ej_status ej_gl_attach(ej_context *context, ej_gl_loader *loader, void *user)
{
    struct device *device = ej_allocate(context, sizeof *device);
    if (!device)
        return EJ_NO_MEMORY;
    *device = (struct device){
        .context = context,
        .backend = {.create_texture = create_texture,
                    .update_texture = update_texture,
                    .delete_texture = delete_texture,
                    .create_program = ej_gl_create_program,
                    .delete_program = ej_gl_delete_program,
                    .create_buffer = create_buffer,
                    .delete_buffer = delete_buffer,
                    .draw = ej_gl_draw,
                    .read_pixels = read_pixels,
                    .close = close_device},
    };
    ej_status status = open_device(device, loader, user);
    if (status != EJ_OK) {
        ej_release(context, device, sizeof *device);
        return status;
    }
    return ej_backend_attach(context, &device->backend);
}
