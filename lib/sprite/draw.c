/* The walk that draws any tree. It composes in double precision, culls, and hands each untouched
 * part of the tree to a faster loop. */
#include "sprite/draw.h"

#include "render/batcher.h"
#include "sprite/label.h"

/* A tree of at most this weight that is partly in view is cheaper to draw whole than to cull. */
enum { LIGHT_WEIGHT = 64 };

/* What a node passes down, its own matrix and colours included. */
struct inherited {
    ej_transform transform;
    struct tint tint;
    ej_program program;
    uint32_t depth;
    const ej_material *material;
};

static ej_status draw_node(struct renderer *renderer, const ej_sprite *sprite,
                           const struct inherited *state);

static inline void take_program(struct inherited *state, const ej_sprite *sprite)
{
    if (sprite->program != EJ_PROGRAM_NONE)
        state->program = sprite->program;
    if (sprite->room && sprite->room->material)
        state->material = sprite->room->material;
}

static ej_status draw_parts(struct renderer *renderer, const ej_sprite *animation,
                            const struct inherited *state)
{
    const struct part_list parts = current_parts(animation);
    for (const struct pack_part *part = parts.first; part != parts.end; part++) {
        ej_sprite scratch;
        const ej_sprite *child = visible_child(animation, part->component, &scratch);
        if (!child)
            continue;
        TRY(check_depth(animation, state->depth));
        struct tint tint = child->tint;
        if (part->tint)
            tint = tint_combine(tint, pack_of(animation)->tints[part->tint]);
        struct inherited inner = {child_transform(child, part, &state->transform),
                                  tint_combine(tint, state->tint), state->program, state->depth + 1,
                                  state->material};
        take_program(&inner, child);
        if (is_clipping(child)) {
            const struct box box = ej_sprite_own_box(child);
            TRY(ej_renderer_push_clip(renderer, transform_box(&inner.transform, &box)));
        } else {
            TRY(draw_node(renderer, child, &inner));
        }
    }
    return EJ_OK;
}

static ej_status draw_animation(struct renderer *renderer, const ej_sprite *animation,
                                const struct inherited *state)
{
    const size_t clips = renderer->outer_clips.count;
    const ej_status status = draw_parts(renderer, animation, state);
    ej_renderer_pop_clips(renderer, clips);
    return status;
}

/* For a picture too large for single precision. */
static void draw_quads_exactly(struct renderer *renderer, const ej_sprite *picture,
                               const struct inherited *state)
{
    for (uint32_t i = 0; i < entry_of(picture)->items.count; i++) {
        const struct pack_quad *quad = &quads_of(picture)[i];
        struct vertex *to = batcher_next_quad(renderer, picture->package->textures[quad->texture]);
        for (int corner = 0; to && corner < QUAD_CORNERS; corner++) {
            const struct point own = quad_corner(quad, corner);
            const uint16_t *texel = &quad->texels[2 * (size_t)corner];
            to[corner] = batcher_vertex(renderer, transform_point(&state->transform, own.x, own.y),
                                        (struct point){texel[0], texel[1]}, state->tint);
        }
    }
}

/* The stored bounds hold only while nothing below the sprite has state of its own. */
static inline ej_status draw_untouched(struct renderer *renderer, const ej_sprite *sprite,
                                       const struct inherited *state)
{
    const struct pack_entry *entry = entry_of(sprite);
    const struct box own = entry_bounds(entry), box = transform_box(&state->transform, &own);
    renderer_use_program(renderer, state->program, state->material);
    if (!boxes_overlap(&box, &renderer->visible))
        return EJ_OK;

    const bool is_animation = sprite->type == EJ_SPRITE_ANIMATION;
    if (entry->flags & ENTRY_SIMPLE && (!is_animation || entry->summary.weight <= LIGHT_WEIGHT ||
                                        box_contains(&renderer->visible, &box)))
        ej_draw_simple(renderer, sprite, &state->transform, state->tint);
    else if (is_animation)
        return draw_animation(renderer, sprite, state);
    else
        draw_quads_exactly(renderer, sprite, state);
    return EJ_OK;
}

static ej_status draw_inline_picture(struct renderer *renderer, const struct glyph *glyph,
                                     const struct inherited *text)
{
    ej_transform placed;
    const ej_sprite *picture = ej_text_picture(renderer->context, glyph, &placed);
    if (!picture || !(picture->flags & EJ_FLAG_VISIBLE))
        return EJ_OK;
    TRY(check_depth(picture, text->depth));
    placed = transform_multiply(&placed, &text->transform);
    struct inherited inner = {matrix_then(&picture->matrix, &placed),
                              tint_combine(picture->tint, text->tint), EJ_PROGRAM_NORMAL,
                              text->depth + 1, NULL};
    take_program(&inner, picture);
    return draw_node(renderer, picture, &inner);
}

static ej_status draw_label(struct renderer *renderer, const ej_sprite *label,
                            const struct inherited *state)
{
    struct label_state *own = ej_label_state(label);
    if (!own)
        return EJ_OK;
    struct text_layout layout;
    TRY(ej_label_layout(label, own, &layout));
    TRY(ej_text_draw_layout(renderer->context,
                            &(struct text_draw){&layout, &own->style, &state->transform,
                                                state->tint, own->shown, &own->history}));
    if (layout.picture_count == 0)
        return EJ_OK;

    /* Pictures keep their colours, and only fade with the text. */
    struct inherited faded = *state;
    faded.tint.color = color_multiply(own->style.color, state->tint.color) | COLOR_RGB_MASK;
    for (uint32_t i = 0; i < layout.glyph_count; i++) {
        const struct glyph glyph = layout.glyphs[i];
        if (glyph.face != FACE_PICTURE || glyph.cluster >= own->shown)
            continue;
        TRY(draw_inline_picture(renderer, &glyph, &faded));
        /* The picture may hold a label, whose layout may have taken the place of ours. */
        TRY(ej_label_layout(label, own, &layout));
    }
    return EJ_OK;
}

static void draw_anchor(struct renderer *renderer, const ej_sprite *anchor,
                        const struct inherited *state)
{
    struct anchor_state *own = anchor_of(anchor);
    ej_transform world = state->transform;
    world.x += renderer->origin.x;
    world.y += renderer->origin.y;
    own->world = ej_matrix_round(&world);
    own->was_drawn = true;
    if (own->particles) {
        renderer_use_program(renderer, state->program, state->material);
        ej_draw_particles(renderer, own);
    }
}

static ej_status draw_node(struct renderer *renderer, const ej_sprite *sprite,
                           const struct inherited *state)
{
    if (sprite->flags & FLAG_TOUCHED)
        return draw_animation(renderer, sprite, state);
    if (sprite->type == EJ_SPRITE_ANIMATION || entry_has_quads(entry_of(sprite)))
        return draw_untouched(renderer, sprite, state);
    if (sprite->type == EJ_SPRITE_LABEL)
        return draw_label(renderer, sprite, state);
    if (sprite->type == EJ_SPRITE_ANCHOR)
        draw_anchor(renderer, sprite, state);
    return EJ_OK;
}

static inline ej_status draw_root(const ej_sprite *sprite, const ej_matrix *matrix,
                                  struct tint tint, const ej_transform *view)
{
    struct renderer *renderer;
    TRY(renderer_for_drawing(context_of(sprite), &renderer));
    if (!(sprite->flags & EJ_FLAG_VISIBLE))
        return EJ_OK;
    struct inherited state = {root_transform(matrix, view), tint, EJ_PROGRAM_NORMAL, 0, NULL};
    take_program(&state, sprite);
    const ej_status status = draw_node(renderer, sprite, &state);
    const ej_status failure = batcher_take_failure(renderer);
    return status != EJ_OK ? status : failure;
}

ej_status ej_sprite_draw(const ej_sprite *sprite, const ej_transform *view)
{
    return draw_root(sprite, &sprite->matrix, sprite->tint, view);
}

static struct tint tint_of_pose(const ej_pose *pose)
{
    return (struct tint){pose->color, pose->additive & COLOR_RGB_MASK};
}

ej_status ej_sprite_draw_posed(const ej_sprite *sprite, const ej_pose *pose,
                               const ej_transform *view)
{
    return draw_root(sprite, &pose->matrix, tint_of_pose(pose), view);
}

ej_status ej_sprite_draw_copy(const ej_sprite *sprite, const ej_pose *pose,
                              const ej_transform *view)
{
    const ej_transform own = root_transform(&sprite->matrix, view);
    return draw_root(sprite, &pose->matrix, tint_combine(tint_of_pose(pose), sprite->tint), &own);
}

ej_status ej_sprite_freeze(const ej_sprite *sprite, ej_buffer *buffer)
{
    const ej_transform own = transform_of(&sprite->matrix);
    TRY(ej_buffer_begin_recording(buffer, (struct point){own.x, own.y}));
    const struct point origin = renderer_of(context_of(sprite))->origin;
    return ej_buffer_end_recording(
        buffer, ej_sprite_draw(sprite, &(ej_transform){1, 0, 0, 1, -origin.x, -origin.y}));
}
