/* A group's members, and their order. */
#include "sprite/group.h"

#include "base/sort.h"
#include "sprite/tiles.h"

enum {
    FIRST_CAPACITY = 8,
    WASTE_PER_BUILD = 3 /* visits that cost what indexing one member does */
};

static ej_status expect_group(const ej_sprite *group)
{
    return ej_sprite_expect(group, EJ_SPRITE_GROUP, "members");
}

uint32_t ej_group_count(const ej_sprite *group)
{
    return group->type == EJ_SPRITE_GROUP && group->room ? group_of(group)->count : 0;
}

ej_status ej_group_set_order(ej_sprite *group, ej_order order)
{
    TRY(expect_group(group));
    if ((unsigned)order > EJ_ORDER_Y)
        return FAIL(context_of(group), EJ_BAD_ARGUMENT, "%d is no order", order);
    TRY(ej_sprite_need_usual_room(group));
    group_of(group)->order = order;
    return EJ_OK;
}

ej_status ej_group_get_order(const ej_sprite *group, ej_order *order)
{
    TRY(expect_group(group));
    *order = group->room ? group_of(group)->order : EJ_ORDER_ADDED;
    return EJ_OK;
}

/* Removed members leave them. */
static void close_gaps(const ej_sprite *group)
{
    struct group_state *state = group_of(group);
    if (state->count == state->slots_used)
        return;
    ej_index_drop(group);
    uint32_t kept = 0;
    for (uint32_t slot = 0; slot < state->slots_used; slot++) {
        ej_sprite *member = touched_child(group, slot);
        if (member) {
            member->slot = kept;
            state->slots[kept++] = member;
        }
    }
    state->slots_used = kept;
}

static ej_status make_space(ej_sprite *group)
{
    const struct group_state held = group->room ? *group_of(group) : (struct group_state){0};
    if (held.slots_used < held.capacity)
        return EJ_OK;
    if (held.count < held.capacity / 4 * 3) {
        close_gaps(group);
        return EJ_OK;
    }
    if (held.capacity >= EJ_MAX_MEMBERS)
        return FAIL(context_of(group), EJ_OVER_LIMIT, "a group has at most %d members",
                    EJ_MAX_MEMBERS);
    const uint32_t capacity = held.capacity > 0 ? held.capacity * 2 : FIRST_CAPACITY;
    TRY(ej_sprite_need_exact_room(group, sizeof held + capacity * sizeof(ej_sprite *) +
                                             ej_index_size(capacity)));
    ej_index_drop(group);
    group_of(group)->capacity = capacity;
    return EJ_OK;
}

ej_status ej_group_add(ej_sprite *group, ej_sprite *member)
{
    TRY(expect_group(group));
    if (member->flags & FLAG_PROXY)
        return FAIL(context_of(group), EJ_BAD_ARGUMENT,
                    "a proxy has no parent, so it cannot be a member; mount it in one");
    TRY(ej_sprite_check_adoption(group, ej_str(NULL), member));
    TRY(make_space(group));
    ej_sprite_leave_parent(member);
    struct group_state *state = group_of(group);
    state->count++;
    state->may_have_rows |= sorts_rows(member);
    ej_sprite_fill_slot(group, state->slots_used++, member);
    member->rest = 0;
    if (state->has_index)
        mark_loose(state, member->slot);
    return EJ_OK;
}

ej_status ej_group_remove(ej_sprite *group, ej_sprite *member)
{
    TRY(expect_group(group));
    if (member->parent != group)
        return FAIL(context_of(group), EJ_BAD_ARGUMENT, "the sprite is not a member of this group");
    ej_sprite_leave_parent(member);
    return EJ_OK;
}

ej_status ej_group_set_positions(ej_sprite *group, uint32_t first, uint32_t count, const double *x,
                                 const double *y)
{
    TRY(expect_group(group));
    const uint32_t members = ej_group_count(group);
    if (first > members || count > members - first)
        return FAIL(context_of(group), EJ_BAD_ARGUMENT, "%llu positions, but there are %u members",
                    (unsigned long long)first + count, members);
    if (count == 0)
        return EJ_OK;
    close_gaps(group);
    ej_sprite *const *slots = &group_of(group)->slots[first];
    for (uint32_t i = 0; i < count; i++) {
        ej_sprite *member = slots[i];
        if (first + i + LOOK_AHEAD < members)
            prefetch_sprite(slots[i + LOOK_AHEAD]);
        const int32_t new_x = truncate_to_int32(x[i] * EJ_MATRIX_PIXEL);
        const int32_t new_y = truncate_to_int32(y[i] * EJ_MATRIX_PIXEL);
        if (new_x == member->matrix.x && new_y == member->matrix.y)
            continue;
        member->matrix.x = new_x;
        member->matrix.y = new_y;
        forget_extras(member, HAS_POSITION);
        unsettle(member);
    }
    sprite_changed(group);
    return EJ_OK;
}

/* Unsigned numbers that sort as the members do. */
static uint32_t key_of(const ej_sprite *member, ej_order order)
{
    const uint32_t sign = UINT32_C(1) << 31;
    if (order == EJ_ORDER_Y)
        return key_of_y(member->matrix.y);
    const float z = member->z + 0.0F; /* no negative zero */
    uint32_t bits;
    memcpy(&bits, &z, sizeof bits);
    return bits & sign ? ~bits : bits | sign;
}

static ej_status sort_list(const ej_sprite *group, struct stage *stage, struct member_list *list)
{
    TRY(ARRAY_RESERVE(context_of(group), stage->scratch, list->first + 2 * (size_t)list->count));
    uint64_t *items = &stage->scratch.items[list->first];
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const uint32_t slot = listed_slot(stage, list, i);
        const ej_sprite *member = touched_child(group, slot);
        if (member)
            items[count++] = (uint64_t)key_of(member, group_of(group)->order) << 32 | slot;
    }
    ej_sort_by_upper_half(items, items + count, count);
    *list = (struct member_list){list->first, count, false};
    stage->scratch.count = list->first + count;
    return EJ_OK;
}

/* The index is built again once going without has cost as much as building it. */
static ej_status maintain(const ej_sprite *group, uint64_t epoch)
{
    struct group_state *state = group_of(group);
    if (state->count < state->slots_used / 2)
        close_gaps(group);
    if (state->has_index && state->epoch != epoch)
        ej_index_drop(group);
    const bool is_due =
        state->epoch == 0 || state->wasted_visits > (uint64_t)state->count * WASTE_PER_BUILD;
    return state->count >= SMALLEST_INDEXED && is_due ? ej_index_build(group, epoch) : EJ_OK;
}

ej_status ej_group_list(const ej_sprite *group, const struct box *view, uint64_t epoch,
                        struct member_list *list)
{
    struct stage *stage = stage_of(context_of(group));
    *list = (struct member_list){.first = stage->scratch.count, .is_every_slot = true};
    if (ej_group_count(group) == 0)
        return EJ_OK;
    const struct group_state *state = group_of(group);
    if (view)
        TRY(maintain(group, epoch));
    list->count = state->slots_used;
    if (view && state->has_index && state->indexed_now > state->count / 4) {
        TRY(ej_index_search(group, view));
        *list = (struct member_list){list->first, (uint32_t)(stage->scratch.count - list->first),
                                     false};
    }
    const ej_status status =
        state->order == EJ_ORDER_ADDED || list->count == 0 ? EJ_OK : sort_list(group, stage, list);
    if (status != EJ_OK)
        release_list(stage, list);
    return status;
}
