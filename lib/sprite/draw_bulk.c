/* Untouched trees, alone and as a group's members. */
#include "sprite/draw.h"

#include "render/writer.h"

static ALWAYS_INLINE void put_quads(struct writer *writer, const ej_package *package,
                                    const struct pack_entry *entry, const struct affine *at,
                                    struct tint tint)
{
    const struct pack_quad *quad = &package->pack.quads[entry->items.first];
    for (const struct pack_quad *end = quad + entry->items.count; quad != end; quad++) {
        const struct flat_quad flat = flat_quad_of(quad);
        writer_put(writer, package->textures[quad->texture], &flat, at, tint);
    }
}

HOT_LOOP static void draw_baked(struct renderer *renderer, const ej_package *package,
                                const struct baked_frame *frame, const struct affine *outer,
                                struct tint tint)
{
    const struct affine at = *outer;
    const struct baked_quad *quad = &stage_of(renderer->context)->bakery->quads[frame->first];
    const struct baked_quad *end = quad + frame->count;
    struct writer writer = open_writer(renderer);
    if (frame->is_uniform && writer_bind(&writer, package->textures[quad->texture]) &&
        writer.end - writer.next >= (end - quad) * QUAD_CORNERS) {
        for (; quad != end; quad++, writer.next += QUAD_CORNERS)
            FASTEST(write_quad)(writer.next, &quad->flat, &at, &writer.bound, tint);
    }
    for (; quad != end; quad++)
        writer_put(&writer, package->textures[quad->texture], &quad->flat, &at,
                   tint_combine(quad->tint, tint));
    close_writer(&writer);
}

static void draw_animation(struct renderer *renderer, const struct tree *tree,
                           const struct affine *at, struct tint tint);

static void draw_parts(struct renderer *renderer, const struct tree *tree, const struct affine *at,
                       struct tint tint)
{
    const ej_pack *pack = &tree->package->pack;
    const struct pack_component *components = entry_component(pack, tree->entry, 0);
    const struct part_list parts = parts_in(pack, tree_action(tree), tree->frames->own);
    struct writer writer = open_writer(renderer);
    for (const struct pack_part *part = parts.first; part != parts.first + parts.count; part++) {
        const struct pack_component *component = &components[part->component];
        const struct pack_entry *child = &pack->entries[component->entry];
        const struct tint inner_tint =
            part->tint ? tint_combine(pack->tints[part->tint], tint) : tint;
        struct affine inner;
        FASTEST(affine_after)(&inner, &part->matrix, at);
        if (entry_has_quads(child)) {
            put_quads(&writer, tree->package, child, &inner, inner_tint);
        } else if (child->type == EJ_SPRITE_ANIMATION) {
            const struct frames below = frames_below(tree->frames, component);
            const struct affine kept = inner; /* so that `inner` can stay in registers */
            close_writer(&writer);
            draw_animation(renderer, &(struct tree){tree->package, child, 0, &below}, &kept,
                           inner_tint);
            writer = open_writer(renderer);
        }
    }
    close_writer(&writer);
}

/* Looking a frame up costs about as much as walking two parts. */
static void draw_animation(struct renderer *renderer, const struct tree *tree,
                           const struct affine *at, struct tint tint)
{
    enum { WORTH_BAKING = 6 };
    const uint32_t weight = tree->entry->summary.weight;
    const struct baked_frame *baked =
        weight >= WORTH_BAKING && weight <= LIGHT_WEIGHT ? ej_bake(renderer, tree) : NULL;
    if (baked)
        draw_baked(renderer, tree->package, baked, at, tint);
    else
        draw_parts(renderer, tree, at, tint);
}

static ALWAYS_INLINE void put_tree(struct writer *writer, const struct tree *tree,
                                   const struct affine *at, struct tint tint)
{
    if (tree->entry->type != EJ_SPRITE_ANIMATION) {
        put_quads(writer, tree->package, tree->entry, at, tint);
        return;
    }
    const struct tree kept_tree = *tree;
    const struct affine kept = *at;
    close_writer(writer);
    draw_animation(writer->renderer, &kept_tree, &kept, tint);
    *writer = open_writer(writer->renderer);
}

static ALWAYS_INLINE struct tree tree_of(const ej_sprite *sprite)
{
    return (struct tree){sprite->package, entry_of(sprite), sprite->action, &sprite->frames};
}

void ej_draw_simple(struct renderer *renderer, const ej_sprite *sprite,
                    const ej_transform *transform, struct tint tint)
{
    const struct affine at = affine_of(transform);
    const struct tree tree = tree_of(sprite);
    struct writer writer = open_writer(renderer);
    put_tree(&writer, &tree, &at, tint);
    close_writer(&writer);
}

/* The position alone needs double precision, to keep a distant world steady. */
static ALWAYS_INLINE struct point origin_of(const ej_matrix *matrix, const ej_transform *outer)
{
    const double pixel = 1.0 / EJ_MATRIX_PIXEL;
    return transform_point(outer, matrix->x * pixel, matrix->y * pixel);
}

static ALWAYS_INLINE struct affine affine_at(const ej_matrix *matrix, const struct affine *outer,
                                             struct point origin)
{
    struct affine at;
    FASTEST(affine_after)(&at, matrix, outer);
    affine_move_to(&at, (float)origin.x, (float)origin.y);
    return at;
}

bool ej_draw_part(struct renderer *renderer, const ej_sprite *animation,
                  const struct pack_part *part, const ej_transform *transform, struct tint tint)
{
    const ej_pack *pack = pack_of(animation);
    const struct pack_component *component = component_of(animation, part->component);
    const struct frames below = frames_below(&animation->frames, component);
    const struct tree tree = {animation->package, &pack->entries[component->entry], 0, &below};
    const struct point origin = origin_of(&part->matrix, transform);
    if (!is_light(tree.entry) || !is_in_view(&renderer->visible, origin))
        return false;
    renderer->context->nodes_walked += nodes_below(tree.entry);
    const struct affine outer = affine_of(transform), at = affine_at(&part->matrix, &outer, origin);
    struct writer writer = open_writer(renderer);
    put_tree(&writer, &tree, &at, part->tint ? tint_combine(pack->tints[part->tint], tint) : tint);
    close_writer(&writer);
    return true;
}

bool ej_reaches_view(struct renderer *renderer, const struct pack_entry *entry,
                     const ej_transform *transform)
{
    const struct box own = entry_bounds(entry), box = transform_box(transform, &own);
    const bool reaches = boxes_overlap(&box, &renderer->visible);
    renderer->stats.culled += !reaches;
    return reaches;
}

struct box ej_view_from(const struct renderer *renderer, const ej_transform *transform)
{
    const struct box *visible = &renderer->visible;
    const struct point corners[] = {{visible->left, visible->top},
                                    {visible->right, visible->top},
                                    {visible->left, visible->bottom},
                                    {visible->right, visible->bottom}};
    struct box view = EMPTY_BOX;
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        struct point own;
        if (visible->right == INFINITY || !transform_point_back(transform, corners[i], &own))
            return ENDLESS_BOX;
        view = box_with_point(view, own);
    }
    return view;
}

/* For the few whose origin is out of view. */
static bool member_reaches_view(struct renderer *renderer, const ej_sprite *member,
                                const ej_transform *outer)
{
    const ej_transform exact = matrix_then(&member->matrix, outer);
    return ej_reaches_view(renderer, entry_of(member), &exact);
}

HOT_LOOP static uint32_t draw_members(struct renderer *renderer, const struct children *members,
                                      uint32_t i, struct tint tint)
{
    const ej_sprite *group = members->parent;
    struct group_state *state = group_of(group);
    const uint64_t *listed = listed_slots(stage_of(renderer->context), &members->members);
    const ej_transform outer = members->spot->transform;
    const struct affine outer_affine = affine_of(&outer);
    const struct box visible = renderer->visible;
    const bool is_tinted = tint.color != COLOR_WHITE || tint.additive != 0;

    struct writer writer = open_writer(renderer);
    uint64_t nodes = 0;
    for (const uint32_t count = members->count; i < count; i++) {
        ej_sprite *member = state->slots[listed ? (uint32_t)listed[i] : i];
        if (i + LOOK_AHEAD < count)
            prefetch_sprite(
                state->slots[listed ? (uint32_t)listed[i + LOOK_AHEAD] : i + LOOK_AHEAD]);
        if (RARELY(member == group))
            continue;
        note_visit(state, member);
        if (RARELY(!(member->flags & EJ_FLAG_VISIBLE)))
            continue;
        const struct tree tree = tree_of(member);
        if (RARELY(!is_plain(member)))
            break;
        const struct point origin = origin_of(&member->matrix, &outer);
        if (RARELY(!is_in_view(&visible, origin))) {
            if (!member_reaches_view(renderer, member, &members->spot->transform))
                continue;
            if (!is_near(origin))
                break;
        }
        const struct affine at = affine_at(&member->matrix, &outer_affine, origin);
        put_tree(&writer, &tree, &at, is_tinted ? tint_combine(member->tint, tint) : member->tint);
        nodes += nodes_below(tree.entry);
    }
    renderer->context->nodes_walked += nodes;
    close_writer(&writer);
    return i;
}

uint32_t ej_draw_members(struct renderer *renderer, const struct children *members, uint32_t first,
                         struct tint tint)
{
    return draw_members(renderer, members, first, tint);
}
