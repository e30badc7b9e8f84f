/* The user's programs, and the materials that override their inputs. */
#include "ejoy2d/placement.h"
#include "render/batcher.h"

enum { BUILT_IN_PROGRAMS = EJ_PROGRAM_BLEND + 1, MAX_PROGRAMS = INT16_MAX, SET_BITS = 64 };

struct ej_material {
    ej_context *context;
    size_t size;
    ej_program program;
    uint64_t serial; /* of that program, or 0 while it is built in */
    ej_texture units[EJ_TEXTURE_UNITS];
    uint64_t is_set[EJ_MAX_UNIFORMS / SET_BITS];
    float values[];
};

static uint32_t floats_in(ej_uniform_type type)
{
    static const uint32_t counts[] = {1, 2, 3, 4, 9, 16};
    return counts[type];
}

static size_t program_size(size_t uniforms, size_t floats)
{
    return sizeof(struct program) + uniforms * sizeof(struct uniform_slot) + floats * sizeof(float);
}

/* NULL for a built-in or an unknown id. */
static struct program *user_program(const ej_context *context, ej_program id)
{
    const struct renderer *renderer = renderer_of(context);
    return renderer && id >= 0 && (size_t)id < renderer->programs.count
               ? renderer->programs.items[id]
               : NULL;
}

ej_status ej_program_check(ej_context *context, ej_program id)
{
    if ((id >= 0 && id < BUILT_IN_PROGRAMS) || user_program(context, id))
        return EJ_OK;
    return FAIL(context, EJ_BAD_ARGUMENT, "there is no program %d", id);
}

bool ej_program_moves_vertices(const ej_context *context, ej_program id)
{
    const struct program *program = user_program(context, id);
    return program && program->has_vertex_shader;
}

static ej_status check_options(ej_context *context, const ej_program_options *options,
                               uint32_t *floats)
{
    if (options->uniform_count > EJ_MAX_UNIFORMS)
        return FAIL(context, EJ_OVER_LIMIT, "a program has at most %d uniforms", EJ_MAX_UNIFORMS);
    if (options->sampler_count > EJ_TEXTURE_UNITS)
        return FAIL(context, EJ_OVER_LIMIT, "a program has at most %d textures", EJ_TEXTURE_UNITS);
    for (size_t i = 0; i < options->sampler_count; i++)
        if (!options->samplers[i])
            return FAIL(context, EJ_BAD_ARGUMENT, "sampler %zu has no name", i);
    *floats = 0;
    for (size_t i = 0; i < options->uniform_count; i++) {
        const ej_uniform *uniform = &options->uniforms[i];
        if (!uniform->name || (unsigned)uniform->type > EJ_UNIFORM_MATRIX44)
            return FAIL(context, EJ_BAD_ARGUMENT, "uniform %zu lacks a name or a known type", i);
        *floats += floats_in(uniform->type);
    }
    return EJ_OK;
}

static void free_program(struct renderer *renderer, struct program *program)
{
    if (!program)
        return;
    if (program->compiled)
        renderer->backend->delete_program(renderer->backend, program->compiled);
    ej_release(renderer->context, program,
               program_size(program->uniform_count, program->float_count));
}

static ej_status compile(struct renderer *renderer, const ej_program_options *options,
                         struct program **compiled)
{
    uint32_t floats;
    TRY(check_options(renderer->context, options, &floats));
    struct program *program =
        ej_allocate_zeroed(renderer->context, program_size(options->uniform_count, floats));
    if (!program)
        return EJ_NO_MEMORY;
    program->serial = ++renderer->programs_defined;
    program->has_vertex_shader = options->vertex_source;
    program->uniform_count = (uint32_t)options->uniform_count;
    program->values = (float *)&program->uniforms[program->uniform_count];
    for (uint32_t i = 0; i < program->uniform_count; i++) {
        program->uniforms[i] =
            (struct uniform_slot){options->uniforms[i].type, program->float_count};
        program->float_count += floats_in(options->uniforms[i].type);
    }
    ej_status status =
        renderer->backend->create_program(renderer->backend, options, &program->compiled);
    if (status == EJ_OK)
        *compiled = program;
    else
        free_program(renderer, program);
    return status;
}

ej_status ej_program_define(ej_context *context, const ej_program_options *options,
                            ej_program *program)
{
    struct renderer *renderer;
    TRY(renderer_for_drawing(context, &renderer));
    if (*program != EJ_PROGRAM_NONE)
        TRY(ej_program_check(context, *program));
    while (renderer->programs.count < BUILT_IN_PROGRAMS)
        TRY(ARRAY_PUSH(context, renderer->programs, NULL));
    const size_t id = *program == EJ_PROGRAM_NONE ? renderer->programs.count : (size_t)*program;
    if (id >= MAX_PROGRAMS)
        return FAIL(context, EJ_OVER_LIMIT, "a context has at most %d programs", MAX_PROGRAMS);
    TRY(ARRAY_RESERVE(context, renderer->programs, id + 1));

    ej_program_options chosen;
    struct program *compiled;
    ej_read_options(&chosen, sizeof chosen, options);
    TRY(compile(renderer, &chosen, &compiled));

    ej_batcher_flush(renderer);
    ej_renderer_switch_program(renderer, EJ_PROGRAM_NONE, NULL);
    if (id < renderer->programs.count)
        free_program(renderer, renderer->programs.items[id]);
    else
        renderer->programs.count++;
    renderer->programs.items[id] = compiled;
    *program = (ej_program)id;
    return EJ_OK;
}

void ej_programs_close(struct renderer *renderer)
{
    for (size_t i = 0; i < renderer->programs.count; i++)
        free_program(renderer, renderer->programs.items[i]);
    ARRAY_FREE(renderer->context, renderer->programs);
}

static enum effect effect_of(ej_program id)
{
    return id == EJ_PROGRAM_GRAY    ? EFFECT_GRAY
           : id == EJ_PROGRAM_COLOR ? EFFECT_COLOR
           : id == EJ_PROGRAM_BLEND ? EFFECT_BLEND
                                    : EFFECT_NORMAL;
}

void ej_renderer_switch_program(struct renderer *renderer, ej_program id,
                                const ej_material *material)
{
    id = renderer->recording ? EJ_PROGRAM_NONE : id;
    const struct program *program = user_program(renderer->context, id);
    struct draw_state *state = &renderer->state;
    renderer->program = id;
    if (!program && !state->program && effect_of(id) == state->effect)
        return;
    state->program = program;
    state->effect = effect_of(id);
    renderer->material =
        program && material && material->serial == program->serial ? material : NULL;
    ej_renderer_state_changed(renderer);
}

void ej_program_snapshot(const struct renderer *renderer, float *values,
                         ej_texture units[EJ_TEXTURE_UNITS])
{
    const struct program *program = renderer->state.program;
    const ej_material *material = renderer->material;
    memcpy(values, program->values, program->float_count * sizeof *values);
    for (size_t i = 0; i < EJ_TEXTURE_UNITS; i++)
        units[i] = material && material->units[i].id ? material->units[i] : renderer->units[i];
    for (uint32_t i = 0; material && i < program->uniform_count; i++) {
        const struct uniform_slot *slot = &program->uniforms[i];
        if (material->is_set[i / SET_BITS] >> i % SET_BITS & 1)
            memcpy(&values[slot->offset], &material->values[slot->offset],
                   floats_in(slot->type) * sizeof *values);
    }
}

static ej_status check_uniform(ej_context *context, const struct program *program, size_t uniform,
                               size_t count)
{
    if (!program || uniform >= program->uniform_count)
        return FAIL(context, EJ_BAD_ARGUMENT, "the program has no uniform %zu", uniform);
    uint32_t wanted = floats_in(program->uniforms[uniform].type);
    if (count != wanted)
        return FAIL(context, EJ_BAD_ARGUMENT, "the uniform takes %u number%s, not %zu", wanted,
                    wanted == 1 ? "" : "s", count);
    return EJ_OK;
}

static ej_status check_unit(ej_context *context, size_t unit)
{
    if (unit < EJ_TEXTURE_UNITS)
        return EJ_OK;
    return FAIL(context, EJ_BAD_ARGUMENT, "texture units are 0 to %d", EJ_TEXTURE_UNITS - 1);
}

ej_status ej_program_set_uniform(ej_context *context, ej_program program, size_t uniform,
                                 const float *values, size_t count)
{
    struct program *found = user_program(context, program);
    TRY(check_uniform(context, found, uniform, count));
    memcpy(&found->values[found->uniforms[uniform].offset], values, count * sizeof *values);
    return EJ_OK;
}

ej_status ej_program_set_texture(ej_context *context, size_t unit, ej_texture texture)
{
    struct renderer *renderer;
    TRY(check_unit(context, unit));
    TRY(ej_renderer_open(context, &renderer));
    renderer->units[unit] = texture;
    return EJ_OK;
}

ej_status ej_material_size(ej_context *context, ej_program program, size_t *size)
{
    TRY(ej_program_check(context, program));
    const struct program *found = user_program(context, program);
    *size = sizeof(ej_material) + (found ? found->float_count : 0) * sizeof(float);
    return EJ_OK;
}

ej_status ej_material_place(void *memory, size_t size, ej_context *context, ej_program program)
{
    size_t needed;
    TRY(ej_material_size(context, program, &needed));
    if (size < needed)
        return FAIL(context, EJ_BAD_ARGUMENT, "the material needs %zu bytes, not %zu", needed,
                    size);
    const struct program *found = user_program(context, program);
    *(ej_material *)memory = (ej_material){
        .context = context, .size = size, .program = program, .serial = found ? found->serial : 0};
    return EJ_OK;
}

ej_status ej_material_new(ej_context *context, ej_program program, ej_material **material)
{
    size_t size;
    TRY(ej_material_size(context, program, &size));
    void *memory = ej_allocate(context, size);
    if (!memory)
        return EJ_NO_MEMORY;
    *material = memory;
    return ej_material_place(memory, size, context, program);
}

void ej_material_free(ej_material *material)
{
    if (material)
        ej_release(material->context, material, material->size);
}

bool ej_material_is_current(const ej_material *material)
{
    const struct program *program = user_program(material->context, material->program);
    return !program || program->serial == material->serial;
}

ej_status ej_material_set_uniform(ej_material *material, size_t uniform, const float *values,
                                  size_t count)
{
    const struct program *program = user_program(material->context, material->program);
    if (!ej_material_is_current(material))
        return FAIL(material->context, EJ_BAD_ARGUMENT,
                    "the material's program has been defined again; make a new material");
    TRY(check_uniform(material->context, program, uniform, count));
    memcpy(&material->values[program->uniforms[uniform].offset], values, count * sizeof *values);
    material->is_set[uniform / SET_BITS] |= UINT64_C(1) << uniform % SET_BITS;
    return EJ_OK;
}

ej_status ej_material_set_texture(ej_material *material, size_t unit, ej_texture texture)
{
    TRY(check_unit(material->context, unit));
    material->units[unit] = texture;
    return EJ_OK;
}
