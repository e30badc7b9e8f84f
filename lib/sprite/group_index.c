/* The index: members sorted along a Z-shaped curve, so that neighbours lie together; a box around
 * each eight of them; a box around each eight of those; and so on up to one. */
#include "sprite/group.h"

#include "base/sort.h"

#include <float.h>

enum { FAN_OUT = 8, MOST_LEVELS = 10, CURVE_STEPS = 65535 };

struct rough_box {
    float left, top, right, bottom;
};

/* Where the parts of the index lie in the room. */
struct index {
    uint64_t *loose, *found; /* a bit for each slot */
    struct rough_box *boxes; /* level by level, from the lowest */
    uint32_t *slots;         /* in the curve's order */
    struct span levels[MOST_LEVELS];
    int level_count;
};

static uint32_t divide_up(uint32_t count, uint32_t divisor)
{
    return (count + divisor - 1) / divisor;
}

static size_t most_boxes(uint32_t capacity)
{
    return capacity / (FAN_OUT - 1) + MOST_LEVELS;
}

size_t ej_index_size(uint32_t capacity)
{
    if (capacity < SMALLEST_INDEXED)
        return 0;
    return 2 * sizeof(uint64_t) * divide_up(capacity, WORD_BITS) +
           most_boxes(capacity) * sizeof(struct rough_box) + capacity * sizeof(uint32_t);
}

static struct index index_of(struct group_state *state)
{
    struct index index = {.loose = loose_bits(state)};
    index.found = index.loose + divide_up(state->capacity, WORD_BITS);
    index.boxes = (void *)(index.found + divide_up(state->capacity, WORD_BITS));
    index.slots = (void *)(index.boxes + most_boxes(state->capacity));
    struct span level = {0, divide_up(state->indexed, FAN_OUT)};
    for (; level.count > 1;
         level = (struct span){level.first + level.count, divide_up(level.count, FAN_OUT)})
        index.levels[index.level_count++] = level;
    index.levels[index.level_count++] = level;
    return index;
}

void ej_index_drop(const ej_sprite *group)
{
    struct group_state *state = group_of(group);
    for (uint32_t slot = 0; state->has_index && slot < state->slots_used; slot++) {
        ej_sprite *member = touched_child(group, slot);
        if (member && (member->flags & FLAG_INDEXED || member->rest == UNBOUNDED))
            member->rest = SETTLED;
        if (member)
            member->flags &= ~FLAG_INDEXED;
    }
    state->has_index = false;
    state->indexed_now = 0;
}

static uint32_t spread_bits(uint32_t bits)
{
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

/* Writes the members' slots in the curve's order, and returns how many. */
static uint32_t sort_along_curve(const ej_sprite *group, uint64_t *items)
{
    struct box extent = EMPTY_BOX;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < group_of(group)->slots_used; slot++) {
        const ej_sprite *member = touched_child(group, slot);
        if (!member)
            continue;
        extent = box_with_point(extent, (struct point){member->matrix.x, member->matrix.y});
        items[count++] = slot;
    }
    const double scale =
        CURVE_STEPS / greater(greater(extent.right - extent.left, extent.bottom - extent.top), 1);
    for (uint32_t i = 0; i < count; i++) {
        const ej_matrix *matrix = &group_of(group)->slots[items[i]]->matrix;
        const uint32_t x = (uint32_t)((matrix->x - extent.left) * scale);
        const uint32_t y = (uint32_t)((matrix->y - extent.top) * scale);
        items[i] |= (uint64_t)(spread_bits(y) << 1 | spread_bits(x)) << 32;
    }
    ej_sort_by_upper_half(items, items + count, count);
    return count;
}

/* Rounding to single precision must never move an edge inward. */
static float pushed(double edge, double outward)
{
    return (float)clamp(edge + outward * fabs(edge) * FLT_EPSILON, -FLT_MAX, FLT_MAX);
}

static void widen(struct rough_box *boxes, uint32_t child, struct rough_box box)
{
    struct rough_box *parent = &boxes[child / FAN_OUT];
    if (child % FAN_OUT != 0)
        box = (struct rough_box){
            (float)lesser(box.left, parent->left), (float)lesser(box.top, parent->top),
            (float)greater(box.right, parent->right), (float)greater(box.bottom, parent->bottom)};
    *parent = box;
}

static void take_in(struct group_state *state, const struct index *index, ej_sprite *member)
{
    const struct box reach = ej_sprite_reach(member);
    if (reach.right == INFINITY) {
        member->rest = UNBOUNDED;
        mark_loose(state, member->slot);
        return;
    }
    member->flags |= FLAG_INDEXED;
    state->indexed_now++;
    if (box_is_empty(&reach))
        return;
    widen(index->boxes, state->indexed,
          (struct rough_box){pushed(reach.left, -1), pushed(reach.top, -1), pushed(reach.right, 1),
                             pushed(reach.bottom, 1)});
    index->slots[state->indexed++] = member->slot;
}

ej_status ej_index_build(const ej_sprite *group, uint64_t epoch)
{
    struct group_state *state = group_of(group);
    struct stage *stage = stage_of(context_of(group));
    TRY(ARRAY_RESERVE(context_of(group), stage->scratch,
                      stage->scratch.count + 2 * (size_t)state->count));
    uint64_t *items = &stage->scratch.items[stage->scratch.count];
    const uint32_t count = sort_along_curve(group, items);

    ej_index_drop(group);
    state->indexed = 0;
    struct index index = index_of(state);
    memset(index.loose, 0, divide_up(state->capacity, WORD_BITS) * sizeof *index.loose);
    for (uint32_t i = 0; i < count; i++)
        take_in(state, &index, state->slots[(uint32_t)items[i]]);

    index = index_of(state);
    for (int level = 1; level < index.level_count; level++)
        for (uint32_t i = 0; i < index.levels[level - 1].count; i++)
            widen(&index.boxes[index.levels[level].first], i,
                  index.boxes[index.levels[level - 1].first + i]);
    state->has_index = true;
    state->epoch = epoch;
    state->wasted_visits = 0;
    return EJ_OK;
}

/* Visits one box's children, which lie on `level`; at -1 they are members. */
static void search(const struct index *index, uint32_t indexed, const struct box *view, int level,
                   uint32_t parent)
{
    const uint32_t count = level < 0 ? indexed : index->levels[level].count;
    for (uint32_t i = parent * FAN_OUT; i < count && i < (parent + 1) * FAN_OUT; i++) {
        if (level < 0) {
            index->found[index->slots[i] / WORD_BITS] |= UINT64_C(1) << index->slots[i] % WORD_BITS;
            continue;
        }
        const struct rough_box *box = &index->boxes[index->levels[level].first + i];
        if (box->left <= view->right && box->right >= view->left && box->top <= view->bottom &&
            box->bottom >= view->top)
            search(index, indexed, view, level - 1, i);
    }
}

static uint32_t lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t bit = 0;
    while (!(bits >> bit & 1))
        bit++;
    return bit;
#endif
}

ej_status ej_index_search(const ej_sprite *group, const struct box *view)
{
    struct group_state *state = group_of(group);
    struct stage *stage = stage_of(context_of(group));
    TRY(ARRAY_RESERVE(context_of(group), stage->scratch, stage->scratch.count + state->slots_used));
    const struct index index = index_of(state);
    const uint32_t words = divide_up(state->slots_used, WORD_BITS);
    memcpy(index.found, index.loose, words * sizeof *index.found);
    search(&index, state->indexed, view, index.level_count - 1, 0);

    uint64_t *next = &stage->scratch.items[stage->scratch.count];
    for (uint32_t word = 0; word < words; word++) {
        for (uint64_t bits = index.found[word]; bits; bits &= bits - 1) {
            const uint32_t slot = word * WORD_BITS + lowest_bit(bits);
            *next = slot;
            next += state->slots[slot] != group;
        }
    }
    stage->scratch.count = (size_t)(next - stage->scratch.items);
    return EJ_OK;
}
