/* What a sprite's whole tree amounts to, so that drawing need not walk it to find out. */
#include "pack/place.h"

#include <float.h>

/* Within this many pixels of the origin, a float is good to 1/512 of a pixel. */
enum { SIMPLE_REACH = 1 << 15 };

static const struct pack_entry *child_of(const ej_pack *pack, const struct pack_entry *entry,
                                         uint32_t component)
{
    return &pack->entries[entry_component(pack, entry, component)->entry];
}

static uint64_t heaviest_frame(const ej_pack *pack, const struct pack_entry *entry,
                               struct span frames)
{
    uint64_t heaviest = 0;
    for (uint32_t i = 0; i < frames.count; i++) {
        struct span parts = pack->frames[frames.first + i].parts;
        uint64_t weight = 0;
        for (uint32_t j = 0; j < parts.count; j++)
            weight += child_of(pack, entry, pack->parts[parts.first + j].component)->summary.weight;
        heaviest = weight > heaviest ? weight : heaviest;
    }
    return heaviest;
}

static uint64_t summarize_animation(const ej_pack *pack, const struct pack_entry *entry,
                                    struct pack_summary *summary)
{
    summary->longest = pack->actions[entry->actions.first].frames.count;
    for (uint32_t i = 0; i < entry->items.count; i++) {
        const struct pack_summary *child = &child_of(pack, entry, i)->summary;
        summary->depth = child->depth >= summary->depth ? child->depth + 1 : summary->depth;
        summary->longest = child->longest > summary->longest ? child->longest : summary->longest;
    }
    uint64_t heaviest = 0;
    for (uint32_t i = 0; i < entry->actions.count; i++) {
        uint64_t weight =
            heaviest_frame(pack, entry, pack->actions[entry->actions.first + i].frames);
        heaviest = weight > heaviest ? weight : heaviest;
    }
    return heaviest;
}

ej_status ej_pack_summarize(const ej_pack *pack, const struct pack_entry *entry,
                            struct pack_summary *summary)
{
    uint64_t weight = 1;
    *summary = (struct pack_summary){.depth = 1};
    if (entry_has_quads(entry))
        weight += entry->items.count;
    else if (entry->type == EJ_SPRITE_ANIMATION)
        weight += summarize_animation(pack, entry, summary);

    const ej_limits *limits = &pack->context->limits;
    if (entry_has_quads(entry) && entry->items.count > limits->quads)
        return FAIL_AT(pack, place_of(entry), EJ_OVER_LIMIT, "it has more than %zu quads",
                       limits->quads);
    if (summary->depth > limits->depth)
        return FAIL_AT(pack, place_of(entry), EJ_OVER_LIMIT, "it is nested more than %zu deep",
                       limits->depth);
    if (weight > limits->nodes)
        return FAIL_AT(pack, place_of(entry), EJ_OVER_LIMIT,
                       "one frame of it expands to more than %zu nodes and quads", limits->nodes);
    summary->weight = (uint32_t)weight;
    return EJ_OK;
}

struct box ej_quads_box(const struct pack_quad *quads, uint32_t count,
                        const ej_transform *transform)
{
    struct box box = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        for (int corner = 0; corner < 4; corner++) {
            struct point p = quad_corner(&quads[i], corner);
            box = box_with_point(box, transform_point(transform, p.x, p.y));
        }
    }
    return box;
}

static struct box action_box(const ej_pack *pack, const struct pack_entry *entry,
                             struct span frames)
{
    struct box box = EMPTY_BOX;
    for (uint32_t i = 0; i < frames.count; i++) {
        struct span parts = pack->frames[frames.first + i].parts;
        for (uint32_t j = 0; j < parts.count; j++) {
            const struct pack_part *part = &pack->parts[parts.first + j];
            struct box child = entry_bounds(child_of(pack, entry, part->component));
            ej_transform transform = transform_of(&part->matrix);
            if (!box_is_empty(&child))
                box = box_union(box, transform_box(&transform, &child));
        }
    }
    return box;
}

/* 0 stands for too long. */
static uint32_t common_multiple(uint32_t a, uint32_t b)
{
    uint32_t divisor = a;
    for (uint32_t rest = b, next; rest > 0; divisor = rest, rest = next)
        next = divisor % rest;
    const uint64_t multiple = divisor > 0 ? (uint64_t)a / divisor * b : 0;
    return multiple <= UINT16_MAX ? (uint32_t)multiple : 0;
}

static uint32_t period_below(const ej_pack *pack, const struct pack_entry *animation)
{
    uint32_t period = 1;
    for (uint32_t i = 0; i < animation->items.count; i++) {
        const struct pack_entry *child = child_of(pack, animation, i);
        if (child->type != EJ_SPRITE_ANIMATION)
            continue;
        const uint32_t frames = pack->actions[child->actions.first].frames.count;
        period = common_multiple(period, child->flags >> ENTRY_PERIOD_SHIFT);
        period = common_multiple(period, frames > 0 ? frames : 1);
    }
    return period;
}

/* Rounds away from the box, and stays finite so that later sums do too. */
static float outward(double edge, float direction)
{
    float rounded = (float)clamp(edge, -FLT_MAX / 4, FLT_MAX / 4);
    return rounded == edge ? rounded : nextafterf(rounded, direction);
}

void ej_pack_measure(const ej_pack *pack, struct pack_entry *entry)
{
    struct box box = EMPTY_BOX;
    bool simple = entry->type != EJ_SPRITE_PANEL || !pack->panels[entry->items.first].scissor;
    if (entry_has_quads(entry))
        box =
            ej_quads_box(&pack->quads[entry->items.first], entry->items.count, &IDENTITY_TRANSFORM);
    if (entry->type == EJ_SPRITE_ANIMATION) {
        for (uint32_t i = 0; i < entry->items.count; i++)
            simple = simple && child_of(pack, entry, i)->flags & ENTRY_SIMPLE;
        for (uint32_t i = 0; i < entry->actions.count; i++)
            box = box_union(
                box, action_box(pack, entry, pack->actions[entry->actions.first + i].frames));
    }
    const struct box reach = {-SIMPLE_REACH, -SIMPLE_REACH, SIMPLE_REACH, SIMPLE_REACH};
    const bool empty = box_is_empty(&box);
    entry->flags &= ENTRY_SLICED;
    entry->flags |= simple && box_contains(&reach, &box) ? ENTRY_SIMPLE : 0;
    if (entry->type == EJ_SPRITE_ANIMATION)
        entry->flags |= period_below(pack, entry) << ENTRY_PERIOD_SHIFT;
    entry->bounds[0] = empty ? INFINITY : outward(box.left, -INFINITY);
    entry->bounds[1] = empty ? INFINITY : outward(box.top, -INFINITY);
    entry->bounds[2] = empty ? -INFINITY : outward(box.right, INFINITY);
    entry->bounds[3] = empty ? -INFINITY : outward(box.bottom, INFINITY);
}
