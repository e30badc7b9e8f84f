/* Sorting the rows of tile layers among a group's members. A turn is a slot, with a spot's `row`
 * in its upper half. */
#include "base/sort.h"
#include "sprite/draw.h"
#include "sprite/tiles.h"

static ej_status push_turn(ej_context *context, uint32_t slot, uint32_t row)
{
    return ARRAY_PUSH(context, stage_of(context)->scratch, (uint64_t)row << 32 | slot);
}

static ej_status push_turns(const struct renderer *renderer, const struct children *members,
                            uint32_t i)
{
    const uint32_t slot = listed_slot(stage_of(renderer->context), &members->members, i);
    const ej_sprite *member = touched_child(members->parent, slot);
    if (member && !sorts_rows(member))
        return push_turn(renderer->context, slot, 0);
    struct child child;
    if (!get_child(members, i, &child))
        return EJ_OK;
    const struct span rows = ej_rows_in_view(renderer, child.sprite, &child.spot.transform);
    TRY(count_nodes(child.sprite, rows.count));
    for (uint32_t row = rows.first; row < rows.first + rows.count; row++)
        TRY(push_turn(renderer->context, slot, row + 1));
    return EJ_OK;
}

static void sort_by_slot(uint64_t *turns, uint64_t *spare, size_t count)
{
    for (size_t i = 0; i < count; i++)
        turns[i] = turns[i] << 32 | turns[i] >> 32;
    ej_sort_by_upper_half(turns, spare, count);
    for (size_t i = 0; i < count; i++)
        turns[i] = turns[i] << 32 | turns[i] >> 32;
}

static void sort_by_y(const ej_sprite *group, uint64_t *turns, size_t count)
{
    uint64_t *order = turns + count, *spare = order + count;
    for (size_t i = 0; i < count; i++) {
        const ej_sprite *member = group_of(group)->slots[(uint32_t)turns[i]];
        const uint32_t row = (uint32_t)(turns[i] >> 32);
        order[i] =
            (uint64_t)key_of_y(row ? ej_tiles_row_y(member, row - 1) : member->matrix.y) << 32 | i;
    }
    ej_sort_by_upper_half(order, spare, count);
    for (size_t i = 0; i < count; i++)
        spare[i] = turns[(uint32_t)order[i]];
    memcpy(turns, spare, count * sizeof *turns);
}

ej_status ej_list_rows(const struct renderer *renderer, struct children *members)
{
    struct stage *stage = stage_of(renderer->context);
    const size_t first = stage->scratch.count;
    for (uint32_t i = 0; i < members->count; i++)
        TRY(push_turns(renderer, members, i));
    const size_t count = stage->scratch.count - first;
    if (count > 0) {
        TRY(ARRAY_RESERVE(renderer->context, stage->scratch, first + 3 * count));
        uint64_t *turns = &stage->scratch.items[first];
        sort_by_slot(turns, turns + count, count);
        sort_by_y(members->parent, turns, count);
        memmove(&stage->scratch.items[members->members.first], turns, count * sizeof *turns);
    }
    members->members = (struct member_list){members->members.first, (uint32_t)count, false};
    members->count = (uint32_t)count;
    stage->scratch.count = members->members.first + count;
    return EJ_OK;
}
