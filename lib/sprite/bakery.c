#include "sprite/bakery.h"

/* A full bakery is emptied at most this often, so that a scene too large for it does not bake all
 * of its frames again and again. */
enum { SHORTEST_STAY = 300 };

static struct bakery *open_bakery(ej_context *context)
{
    struct stage *stage = stage_of(context);
    if (!stage && ej_stage_open(context, &stage) != EJ_OK)
        return NULL;
    if (!stage->bakery)
        stage->bakery = ej_allocate_zeroed(context, sizeof *stage->bakery);
    return stage->bakery;
}

static void bake_quads(struct bakery *bakery, const ej_pack *pack, const struct pack_entry *picture,
                       const ej_transform *transform, struct tint tint)
{
    for (uint32_t i = 0; i < picture->items.count; i++) {
        const struct pack_quad *quad = &pack->quads[picture->items.first + i];
        struct baked_quad *baked = &bakery->quads[bakery->quad_count++];
        *baked = (struct baked_quad){flat_quad_of(quad), tint, quad->texture, 0};
        for (int corner = 0; corner < QUAD_CORNERS; corner++) {
            const struct point own = quad_corner(quad, corner);
            const struct point placed = transform_point(transform, own.x, own.y);
            baked->flat.x[corner] = (float)(placed.x * EJ_MATRIX_PIXEL);
            baked->flat.y[corner] = (float)(placed.y * EJ_MATRIX_PIXEL);
        }
    }
}

/* Colours round at each level, from the root down, so only those that are multiplied once come out
 * the same when the sprite's own is applied last. False for a tree with others. */
static bool bake_tree(struct bakery *bakery, const struct tree *tree, const ej_transform *transform,
                      uint32_t tint)
{
    const ej_pack *pack = &tree->package->pack;
    const struct part_list parts = parts_in(pack, tree_action(tree), tree->frames->own);
    for (const struct pack_part *part = parts.first; part != parts.first + parts.count; part++) {
        const struct pack_component *component =
            entry_component(pack, tree->entry, part->component);
        const struct frames below = frames_below(tree->frames, component);
        const struct tree child = {tree->package, &pack->entries[component->entry], 0, &below};
        const ej_transform inner = matrix_then(&part->matrix, transform);
        const uint32_t inner_tint = tint | part->tint;
        if (tint && part->tint)
            return false;
        if (entry_has_quads(child.entry))
            bake_quads(bakery, pack, child.entry, &inner,
                       inner_tint ? pack->tints[inner_tint] : NO_TINT);
        else if (child.entry->type == EJ_SPRITE_ANIMATION &&
                 !bake_tree(bakery, &child, &inner, inner_tint))
            return false;
    }
    return true;
}

static inline bool is_same_key(const struct baked_key *a, const struct baked_key *b)
{
    return a->package == b->package && a->entry == b->entry && a->frame == b->frame &&
           a->anonymous == b->anonymous && a->named == b->named && a->action == b->action;
}

static inline struct baked_frame *slot_for(struct bakery *bakery, const struct baked_key *key)
{
    const uint64_t mixed = key->package << 48 ^ (uint64_t)key->entry << 32 ^ key->action << 24 ^
                           (uint64_t)key->named << 18 ^ key->anonymous << 10 ^ key->frame;
    size_t at = (size_t)(mixed * UINT64_C(0x9e3779b97f4a7c15) >> 40) % BAKED_SLOTS;
    while (bakery->frames[at].key.package && !is_same_key(&bakery->frames[at].key, key))
        at = (at + 1) % BAKED_SLOTS;
    return &bakery->frames[at];
}

static bool make_space(struct bakery *bakery, uint64_t frame)
{
    if (bakery->quad_count + LIGHT_WEIGHT <= BAKED_QUADS && bakery->frame_count < BAKED_SLOTS / 2)
        return true;
    if (frame < bakery->emptied_at + SHORTEST_STAY)
        return false;
    memset(bakery->frames, 0, sizeof bakery->frames);
    bakery->quad_count = bakery->frame_count = 0;
    bakery->emptied_at = frame;
    return true;
}

/* A frame that cannot be baked is remembered as one without quads. */
static const struct baked_frame *add_frame(struct bakery *bakery, const struct baked_key *key,
                                           const struct tree *tree)
{
    const uint32_t first = bakery->quad_count;
    if (!bake_tree(bakery, tree, &IDENTITY_TRANSFORM, 0))
        bakery->quad_count = first;
    struct baked_frame *frame = slot_for(bakery, key);
    *frame =
        (struct baked_frame){*key, (uint16_t)first, (uint16_t)(bakery->quad_count - first), true};
    for (const struct baked_quad *quad = &bakery->quads[first];
         quad < &bakery->quads[bakery->quad_count]; quad++)
        frame->is_uniform &= quad->texture == bakery->quads[first].texture &&
                             quad->tint.color == COLOR_WHITE && quad->tint.additive == 0;
    bakery->frame_count++;
    return frame;
}

const struct baked_frame *ej_bake(struct renderer *renderer, const struct tree *tree)
{
    const ej_pack *pack = &tree->package->pack;
    const uint32_t period = tree->entry->flags >> ENTRY_PERIOD_SHIFT;
    const uint32_t frames = tree_action(tree)->frames.count;
    struct bakery *bakery = period > 0 && frames > 0 ? open_bakery(renderer->context) : NULL;
    if (!bakery)
        return NULL;
    const struct baked_key key = {tree->package->serial,
                                  (uint32_t)(tree->entry - pack->entries),
                                  wrap_frame(tree->frames->own, frames),
                                  (uint16_t)wrap_frame(tree->frames->anonymous, period),
                                  (uint16_t)wrap_frame(tree->frames->named, period),
                                  tree->action};
    const struct baked_frame *frame = slot_for(bakery, &key);
    if (!frame->key.package && make_space(bakery, renderer->frame))
        frame = add_frame(bakery, &key, tree);
    return frame->count > 0 ? frame : NULL;
}
