/* The walk that draws any tree. It composes in double precision, culls, and hands each untouched
 * part of the tree to a faster loop. */
#include "sprite/draw.h"

#include "render/batcher.h"
#include "sprite/cut.h"
#include "sprite/emitter.h"
#include "sprite/label.h"

/* What a node passes down besides its place, its own colours included. */
struct look {
    struct tint tint;
    ej_program program;
    bool has_blend; /* it or an ancestor has a blend mode */
    const ej_material *material;
};

#define PLAIN_LOOK ((struct look){NO_TINT, EJ_PROGRAM_NORMAL, false, NULL})

static ej_status draw_node(struct renderer *renderer, const ej_sprite *sprite,
                           const struct spot *spot, const struct look *look);

static inline struct look look_of(const ej_sprite *sprite, struct tint own,
                                  const struct look *outer)
{
    const ej_program program =
        sprite->program != EJ_PROGRAM_NONE ? sprite->program : outer->program;
    return (struct look){tint_combine(own, outer->tint), program, outer->has_blend,
                         outer->material};
}

static inline ej_status draw_child(struct renderer *renderer, const struct children *children,
                                   uint32_t i, const struct look *outer)
{
    struct child child;
    if (!get_child(children, i, &child))
        return EJ_OK;
    if (is_clipping(children, &child)) {
        const struct box box = ej_sprite_own_box(child.sprite);
        return ej_renderer_push_clip(renderer, transform_box(&child.spot.transform, &box));
    }
    if (child.sprite->type == EJ_SPRITE_TILES && interleaves_rows(children->parent))
        child.spot.row =
            (uint32_t)(listed_slots(stage_of(renderer->context), &children->members)[i] >> 32);
    struct tint tint = child.sprite->tint;
    if (child.tint)
        tint = tint_combine(tint, pack_of(children->parent)->tints[child.tint]);
    const struct look look = look_of(child.sprite, tint, outer);
    return draw_node(renderer, child.sprite, &child.spot, &look);
}

static ej_status draw_animation(struct renderer *renderer, const ej_sprite *animation,
                                const struct spot *spot, const struct look *look)
{
    const size_t clips = renderer->outer_clips.count;
    struct children parts;
    ej_status status = open_children(animation, spot, &parts);
    for (uint32_t i = 0; i < parts.count && status == EJ_OK; i++) {
        if (slot_is_untouched(animation, parts.parts[i].component)) {
            renderer_use_program(renderer, look->program, look->material);
            if (ej_draw_part(renderer, animation, &parts.parts[i], &spot->transform, look->tint))
                continue;
        }
        status = draw_child(renderer, &parts, i, look);
    }
    if (renderer->outer_clips.count > clips)
        ej_renderer_pop_clips(renderer, clips);
    return status;
}

static ej_status draw_group(struct renderer *renderer, const ej_sprite *group,
                            const struct spot *spot, const struct look *look)
{
    struct children members = {.parent = group, .spot = spot};
    renderer_use_program(renderer, look->program, look->material);
    const struct box view = ej_view_from(renderer, &spot->transform);
    const uint64_t epoch = 1 + renderer->programs_defined + ej_text_generation(renderer->context);
    TRY(check_depth(group, spot->depth));
    TRY(ej_group_list(group, &view, epoch, &members.members));
    members.count = members.members.count;
    if (members.count < ej_group_count(group))
        renderer->stats.culled += ej_group_count(group) - members.count;

    ej_status status = interleaves_rows(group) ? ej_list_rows(renderer, &members) : EJ_OK;
    status = status == EJ_OK ? count_nodes(group, members.count) : status;
    for (uint32_t i = 0; i < members.count && status == EJ_OK; i++) {
        renderer_use_program(renderer, look->program, look->material);
        i = ej_draw_members(renderer, &members, i, look->tint);
        if (i < members.count)
            status = draw_child(renderer, &members, i, look);
    }
    close_children(&members);
    return status;
}

/* The stored bounds hold only while nothing below the sprite has state of its own. */
static inline ej_status draw_untouched(struct renderer *renderer, const ej_sprite *sprite,
                                       const struct spot *spot, const struct look *look)
{
    const struct pack_entry *entry = entry_of(sprite);
    const struct box own = entry_bounds(entry), box = transform_box(&spot->transform, &own);
    renderer_use_program(renderer, look->program, look->material);
    if (!boxes_overlap(&box, &renderer->visible)) {
        renderer->stats.culled++;
        return EJ_OK;
    }
    const bool is_animation = sprite->type == EJ_SPRITE_ANIMATION;
    const bool is_simple = entry->flags & ENTRY_SIMPLE &&
                           is_near((struct point){spot->transform.x, spot->transform.y}) &&
                           (!is_animation || entry->summary.weight <= LIGHT_WEIGHT ||
                            box_contains(&renderer->visible, &box));
    if (is_animation && !is_simple)
        return draw_animation(renderer, sprite, spot, look);
    TRY(count_nodes(sprite, nodes_below(entry)));
    if (is_simple)
        ej_draw_simple(renderer, sprite, &spot->transform, look->tint);
    else
        ej_draw_quads_exactly(renderer, sprite, &spot->transform, look->tint);
    return EJ_OK;
}

static ej_status draw_inline_picture(struct renderer *renderer, const struct glyph *glyph,
                                     const struct spot *text, struct tint tint)
{
    ej_transform placed;
    const ej_sprite *picture = ej_text_picture(renderer->context, glyph, &placed);
    if (!picture || !(picture->flags & EJ_FLAG_VISIBLE))
        return EJ_OK;
    TRY(check_depth(picture, text->depth));
    placed = transform_multiply(&placed, &text->transform);
    const struct spot spot = {own_then(picture, &placed), &placed, text->depth + 1, 0};
    const struct look look = look_of(picture, tint_combine(picture->tint, tint), &PLAIN_LOOK);
    return draw_node(renderer, picture, &spot, &look);
}

static ej_status draw_label(struct renderer *renderer, const ej_sprite *label,
                            const struct spot *spot, struct tint tint)
{
    struct label_state *own = ej_label_state(label);
    if (!own)
        return EJ_OK;
    struct text_layout layout;
    TRY(ej_label_layout(label, own, &layout));
    TRY(count_nodes(label, layout.glyph_count));
    TRY(ej_text_draw_layout(renderer->context,
                            &(struct text_draw){&layout, &own->style, &spot->transform, tint,
                                                own->shown, &own->history}));
    /* Pictures keep their colours, and only fade with the text. */
    tint.color = color_multiply(own->style.color, tint.color) | COLOR_RGB_MASK;
    for (uint32_t i = 0; layout.picture_count > 0 && i < layout.glyph_count; i++) {
        const struct glyph glyph = layout.glyphs[i];
        if (glyph.face != FACE_PICTURE || glyph.cluster >= own->shown)
            continue;
        TRY(draw_inline_picture(renderer, &glyph, spot, tint));
        /* The picture may hold a label, whose layout may have taken the place of ours. */
        TRY(ej_label_layout(label, own, &layout));
    }
    return EJ_OK;
}

static void draw_anchor(struct renderer *renderer, const ej_sprite *anchor, const struct spot *spot,
                        const struct look *look)
{
    struct anchor_state *own = anchor_of(anchor);
    ej_transform world = spot->transform;
    world.x += renderer->origin.x;
    world.y += renderer->origin.y;
    own->world = ej_matrix_round(&world);
    own->was_drawn = true;
    if (!own->particles)
        return;
    ej_transform outer =
        own->particles->options.left_behind ? IDENTITY_TRANSFORM : own->particles->emitter;
    outer.x -= renderer->origin.x;
    outer.y -= renderer->origin.y;
    renderer_use_program(renderer, look->program, look->material);
    ej_draw_particles(renderer, own->particles, own->look, &outer, NO_TINT, look->has_blend);
}

static void draw_emitter(struct renderer *renderer, const ej_sprite *emitter,
                         const struct spot *spot, const struct look *look)
{
    struct emitter_state *own = emitter_of(emitter);
    if (!own)
        return;
    renderer_use_program(renderer, look->program, look->material);
    const ej_transform outer = ej_emitter_outer(emitter, spot);
    ej_draw_particles(renderer, system_of(own), own->look, &outer, look->tint, look->has_blend);
}

static ej_status draw_by_type(struct renderer *renderer, const ej_sprite *sprite,
                              const struct spot *spot, const struct look *look)
{
    switch (sprite->type) {
    case EJ_SPRITE_PICTURE:
    case EJ_SPRITE_POLYGON:
    case EJ_SPRITE_ANIMATION:
        return sprite->flags & FLAG_TOUCHED ? draw_animation(renderer, sprite, spot, look)
                                            : draw_untouched(renderer, sprite, spot, look);
    case EJ_SPRITE_GROUP:
        return draw_group(renderer, sprite, spot, look);
    case EJ_SPRITE_LABEL:
        return draw_label(renderer, sprite, spot, look->tint);
    case EJ_SPRITE_ANCHOR:
        draw_anchor(renderer, sprite, spot, look);
        return EJ_OK;
    case EJ_SPRITE_EMITTER:
        draw_emitter(renderer, sprite, spot, look);
        return EJ_OK;
    case EJ_SPRITE_TILES:
        renderer_use_program(renderer, look->program, look->material);
        ej_draw_tiles(renderer, sprite, spot, look->tint);
        return EJ_OK;
    default:
        return EJ_OK;
    }
}

static NEVER_INLINE ej_status draw_dressed(struct renderer *renderer, const ej_sprite *sprite,
                                           const struct spot *spot, struct look look)
{
    const size_t clips = renderer->outer_clips.count;
    const ej_blend former = renderer->state.blend;
    const ej_blend_mode mode = blend_mode_of(sprite);
    if (sprite_has(sprite, HAS_CLIP))
        TRY(ej_renderer_push_clip(renderer, clip_of(sprite, spot)));
    if (mode != EJ_BLEND_INHERIT)
        ej_renderer_set_blend(renderer, ej_blend_of_mode(mode));
    look.has_blend |= mode != EJ_BLEND_INHERIT;
    look.material = sprite->room->material ? sprite->room->material : look.material;

    ej_status status = EJ_OK;
    if (is_cut(sprite)) {
        renderer_use_program(renderer, look.program, look.material);
        status = count_quads(sprite);
        if (status == EJ_OK)
            ej_draw_cut(renderer, sprite, &spot->transform, look.tint);
    } else {
        status = draw_by_type(renderer, sprite, spot, &look);
    }
    if (mode != EJ_BLEND_INHERIT)
        ej_renderer_set_blend(renderer, former);
    ej_renderer_pop_clips(renderer, clips);
    return status;
}

static inline ej_status draw_node(struct renderer *renderer, const ej_sprite *sprite,
                                  const struct spot *spot, const struct look *look)
{
    return RARELY(sprite->flags & FLAG_DRESSED) ? draw_dressed(renderer, sprite, spot, *look)
                                                : draw_by_type(renderer, sprite, spot, look);
}

static NEVER_INLINE ej_status draw_root(const ej_sprite *sprite, const ej_matrix *matrix,
                                        struct tint tint, const ej_transform *view)
{
    struct renderer *renderer;
    TRY(renderer_for_drawing(context_of(sprite), &renderer));
    if (!(sprite->flags & EJ_FLAG_VISIBLE))
        return EJ_OK;
    const struct spot spot = root_spot(sprite, matrix, view);
    const struct look look = look_of(sprite, tint, &PLAIN_LOOK);
    begin_walk(sprite);
    const ej_status status = draw_node(renderer, sprite, &spot, &look);
    const ej_status failure = batcher_take_failure(renderer);
    TRY(status != EJ_OK ? status : failure);
    return end_walk(sprite);
}

/* Scripts call this for each sprite, so the plain ones skip the walk. */
ej_status ej_sprite_draw(const ej_sprite *sprite, const ej_transform *view)
{
    struct renderer *renderer = renderer_of(context_of(sprite));
    if (!renderer || !renderer->backend || !(sprite->flags & EJ_FLAG_VISIBLE) || !is_plain(sprite))
        return draw_root(sprite, &sprite->matrix, sprite->tint, view);
    const ej_transform transform = root_transform(&sprite->matrix, view);
    renderer_use_program(renderer, EJ_PROGRAM_NORMAL, NULL);
    const struct point origin = {transform.x, transform.y};
    if (!is_in_view(&renderer->visible, origin) &&
        !ej_reaches_view(renderer, entry_of(sprite), &transform))
        return EJ_OK;
    if (!is_near(origin))
        return draw_root(sprite, &sprite->matrix, sprite->tint, view);
    ej_draw_simple(renderer, sprite, &transform, sprite->tint);
    return batcher_take_failure(renderer);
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
