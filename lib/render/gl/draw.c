/* Turns a draw list into GL calls. It assumes nothing of the state that it finds, and makes no
 * query, since those stall. */
#include "render/gl/device.h"

#include "base/geometry.h"

enum { INDICES_PER_QUAD = 6 };

/* What this pass has told GL so far. */
struct pass {
    struct device *device;
    const struct gl_api *gl;
    const struct draw_list *list;
    const struct batch *last_batch, *last_drawn;
    GLuint program;
    uint32_t warped;
    uint32_t base_quad; /* where the attributes point */
    bool normalized;    /* whether texture coordinates are */
    uint32_t textures_known;
    GLuint textures[EJ_TEXTURE_UNITS];
};

static const void *buffer_offset(size_t bytes)
{
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr): GL's convention */
}

static void point_attributes(struct pass *pass, uint32_t base_quad, bool normalized)
{
    static const struct {
        GLint size;
        GLenum type;
        size_t offset;
    } fields[ATTRIBUTE_COUNT] = {
        [ATTRIBUTE_POSITION] = {2, GL_FLOAT, offsetof(struct vertex, x)},
        [ATTRIBUTE_TEXCOORD] = {2, GL_UNSIGNED_SHORT, offsetof(struct vertex, u)},
        [ATTRIBUTE_COLOR] = {4, GL_UNSIGNED_BYTE, offsetof(struct vertex, color)},
        [ATTRIBUTE_ADDITIVE] = {4, GL_UNSIGNED_BYTE, offsetof(struct vertex, additive)},
    };
    const size_t base = (size_t)base_quad * QUAD_CORNERS * sizeof(struct vertex);
    for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++) {
        bool scaled = i == ATTRIBUTE_TEXCOORD ? normalized : fields[i].type != GL_FLOAT;
        pass->gl->VertexAttribPointer(i, fields[i].size, fields[i].type, scaled,
                                      sizeof(struct vertex),
                                      buffer_offset(base + fields[i].offset));
    }
    pass->base_quad = base_quad;
    pass->normalized = normalized;
}

static GLint device_pixel(int32_t edge, uint32_t side, uint32_t pixel_side)
{
    return (GLint)lround(clamp(edge, 0, side) * pixel_side / side);
}

/* From the viewport's pixels to the framebuffer's. */
static struct clip on_framebuffer(const ej_viewport *view, struct clip clip)
{
    return (struct clip){view->pixel_x + device_pixel(clip.left, view->width, view->pixel_width),
                         view->pixel_y + device_pixel(clip.top, view->height, view->pixel_height),
                         view->pixel_x + device_pixel(clip.right, view->width, view->pixel_width),
                         view->pixel_y +
                             device_pixel(clip.bottom, view->height, view->pixel_height)};
}

typedef void GL_CALL box_setter(GLint x, GLint y, GLint width, GLint height);

static void set_box(const struct pass *pass, box_setter *set, struct clip box)
{
    const GLint y = (GLint)pass->list->viewport->framebuffer_height - box.bottom;
    set(box.left, y, box.right > box.left ? box.right - box.left : 0,
        box.bottom > box.top ? box.bottom - box.top : 0);
}

static void begin(struct pass *pass)
{
    const struct gl_api *gl = pass->gl;
    const struct draw_list *list = pass->list;
    set_box(pass, gl->Viewport, on_framebuffer(list->viewport, NO_CLIP));
    gl->Disable(GL_DEPTH_TEST);
    gl->Disable(GL_STENCIL_TEST);
    gl->Disable(GL_CULL_FACE);
    gl->ColorMask(true, true, true, true);
    gl->Enable(GL_BLEND);
    gl->BlendEquation(GL_FUNC_ADD);

    if (list->buffer)
        gl->BindBuffer(GL_ARRAY_BUFFER, list->buffer);
    else if (list->quad_count > 0)
        ej_gl_stream(pass->device, list);
    else
        return;

    if (pass->device->vertex_array)
        gl->BindVertexArray(pass->device->vertex_array);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, pass->device->indices);
    for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++)
        gl->EnableVertexAttribArray(i);
    point_attributes(pass, 0, false);
}

static void set_clip(const struct pass *pass, struct clip clip)
{
    const ej_viewport *viewport = pass->list->viewport;
    if (pass->last_batch && memcmp(&clip, &pass->last_batch->state.clip, sizeof clip) == 0)
        return;
    if (memcmp(&clip, &NO_CLIP, sizeof clip) == 0 && viewport_covers_framebuffer(viewport)) {
        pass->gl->Disable(GL_SCISSOR_TEST);
        return;
    }
    pass->gl->Enable(GL_SCISSOR_TEST);
    set_box(pass, pass->gl->Scissor, on_framebuffer(viewport, clip));
}

static void clear_bars(struct pass *pass)
{
    const ej_viewport *viewport = pass->list->viewport;
    const struct clip inside = on_framebuffer(viewport, NO_CLIP);
    const GLint width = (GLint)viewport->framebuffer_width;
    const GLint height = (GLint)viewport->framebuffer_height;
    const struct clip bars[] = {{0, 0, width, inside.top},
                                {0, inside.bottom, width, height},
                                {0, inside.top, inside.left, inside.bottom},
                                {inside.right, inside.top, width, inside.bottom}};
    for (size_t i = 0; i < COUNT_OF(bars); i++) {
        set_box(pass, pass->gl->Scissor, bars[i]);
        pass->gl->Clear(GL_COLOR_BUFFER_BIT);
    }
    pass->last_batch = NULL;
}

static void clear(struct pass *pass, const struct batch *batch)
{
    const uint32_t color = batch->clear_color;
    pass->gl->ClearColor((float)(color >> 16 & 255) / 255, (float)(color >> 8 & 255) / 255,
                         (float)(color & 255) / 255, (float)(color >> 24) / 255);
    if (batch->clears_bars)
        clear_bars(pass);
    else
        pass->gl->Clear(GL_COLOR_BUFFER_BIT);
}

static void set_uniform(const struct gl_api *gl, GLint location, ej_uniform_type type,
                        const float *values)
{
    switch (type) {
    case EJ_UNIFORM_FLOAT:
        gl->Uniform1fv(location, 1, values);
        break;
    case EJ_UNIFORM_FLOAT2:
        gl->Uniform2fv(location, 1, values);
        break;
    case EJ_UNIFORM_FLOAT3:
        gl->Uniform3fv(location, 1, values);
        break;
    case EJ_UNIFORM_FLOAT4:
        gl->Uniform4fv(location, 1, values);
        break;
    case EJ_UNIFORM_MATRIX33:
        gl->UniformMatrix3fv(location, 1, false, values);
        break;
    case EJ_UNIFORM_MATRIX44:
        gl->UniformMatrix4fv(location, 1, false, values);
        break;
    }
}

static ej_status set_program(struct pass *pass, const struct batch *batch)
{
    const struct gl_api *gl = pass->gl;
    const struct program *user = batch->state.program;
    const struct gl_program *program = user ? user->compiled : NULL;
    if (!user)
        TRY(ej_gl_built_in_program(pass->device, batch->state.effect, batch->slot_count, &program));
    const bool is_another = program->name != pass->program;
    if (is_another)
        gl->UseProgram(program->name);
    if (is_another || batch->state.warped != pass->warped)
        gl->UniformMatrix4fv(program->projection, 1, false,
                             pass->list->projections[batch->state.warped]);
    pass->program = program->name;
    pass->warped = batch->state.warped;

    float scales[EJ_TEXTURE_UNITS][2];
    for (uint32_t slot = 0; slot < batch->slot_count; slot++)
        memcpy(scales[slot], batch->slots[slot].scale, sizeof scales[slot]);
    gl->Uniform2fv(program->scales, user ? 1 : (GLint)batch->slot_count, (const float *)scales);
    for (uint32_t i = 0; user && i < user->uniform_count; i++)
        set_uniform(gl, program->uniforms[i], user->uniforms[i].type,
                    &pass->list->uniforms[batch->first_uniform + user->uniforms[i].offset]);
    return EJ_OK;
}

static void set_textures(struct pass *pass, const struct batch *batch)
{
    /* A user's program may sample any unit, so none may keep another batch's texture. */
    const uint32_t units = batch->state.program ? EJ_TEXTURE_UNITS : batch->slot_count;
    for (uint32_t unit = 0; unit < units; unit++) {
        const GLuint name = unit < batch->slot_count ? batch->slots[unit].name : 0;
        if (unit < pass->textures_known && pass->textures[unit] == name)
            continue;
        pass->gl->ActiveTexture(GL_TEXTURE0 + unit);
        pass->gl->BindTexture(GL_TEXTURE_2D, name);
        pass->textures[unit] = name;
    }
    pass->textures_known = units > pass->textures_known ? units : pass->textures_known;
}

static ej_status draw_batch(struct pass *pass, const struct batch *batch)
{
    const ej_blend blend = batch->state.blend;
    TRY(set_program(pass, batch));
    set_textures(pass, batch);
    if (!pass->last_drawn || memcmp(&blend, &pass->last_drawn->state.blend, sizeof blend) != 0)
        pass->gl->BlendFunc(blend.source, blend.destination);

    const bool normalized = moves_vertices(&batch->state);
    if (batch->first_quad + batch->quad_count > pass->base_quad + MAX_BATCH_QUADS)
        point_attributes(pass, batch->first_quad, normalized);
    else if (normalized != pass->normalized)
        point_attributes(pass, pass->base_quad, normalized);

    const size_t first_index = (size_t)(batch->first_quad - pass->base_quad) * INDICES_PER_QUAD;
    pass->gl->DrawElements(GL_TRIANGLES, (GLint)batch->quad_count * INDICES_PER_QUAD,
                           GL_UNSIGNED_SHORT, buffer_offset(first_index * sizeof(uint16_t)));
    pass->last_drawn = batch;
    return EJ_OK;
}

ej_status ej_gl_draw(struct backend *backend, const struct draw_list *list)
{
    struct device *device = device_of(backend);
    struct pass pass = {.device = device, .gl = &device->gl, .list = list};
    begin(&pass);
    for (size_t i = 0; i < list->batch_count; i++) {
        const struct batch *batch = &list->batches[i];
        set_clip(&pass, batch->state.clip);
        pass.last_batch = batch;
        if (batch->clears)
            clear(&pass, batch);
        else
            TRY(draw_batch(&pass, batch));
    }
    return EJ_OK;
}
