/* What a tile shows, and where a layer is. */
#include "sprite/tiles.h"

static struct span cells_between(double low, double high, double side, uint32_t count)
{
    const uint32_t first = (uint32_t)clamp(floor(low / side) + 1, 0, count);
    const uint32_t end = (uint32_t)clamp(ceil(high / side), first, count);
    return (struct span){first, end - first};
}

struct span ej_tiles_columns(const struct tiles_state *state, double left, double right)
{
    return cells_between(left - state->reach.right, right - state->reach.left,
                         state->options.cell_width, state->options.columns);
}

struct span ej_tiles_rows(const struct tiles_state *state, double top, double bottom)
{
    return cells_between(top - state->reach.bottom, bottom - state->reach.top,
                         state->options.cell_height, state->options.rows);
}

/* It counts on across laps, as playback does. Laps are few enough to stay exact. */
static int64_t frame_at(const ej_sprite *animation, double time)
{
    const struct pack_action *action = current_action(animation);
    double lap = 0;
    for (uint32_t frame = 0; frame < action->frames.count; frame++)
        lap += ej_frame_duration(pack_of(animation), action, frame);
    if (!(lap > 0))
        return 0;
    /* Durations are stored in single precision, so a frame may be due a hair after its step. */
    const double laps = lesser(time * (1 + 1e-7) / lap, INT32_MAX);
    double rest = (laps - floor(laps)) * lap;
    uint32_t frame = 0;
    while (frame + 1 < action->frames.count &&
           (rest -= ej_frame_duration(pack_of(animation), action, frame)) >= 0)
        frame++;
    return (int64_t)laps * action->frames.count + frame;
}

struct visit {
    const ej_package *package;
    int64_t frame;
    tile_visitor *visit;
    void *user;
};

static void visit_entry(const struct visit *visit, const struct pack_entry *entry, uint32_t action,
                        const ej_transform *transform, struct tint tint)
{
    const ej_pack *pack = &visit->package->pack;
    if (entry_has_quads(entry))
        visit->visit(visit->user, visit->package, entry, transform, tint);
    if (entry->type != EJ_SPRITE_ANIMATION)
        return;
    const struct part_list parts =
        parts_in(pack, &pack->actions[entry->actions.first + action], visit->frame);
    for (const struct pack_part *part = parts.first; part != parts.first + parts.count; part++) {
        const ej_transform inner = matrix_then(&part->matrix, transform);
        visit_entry(visit, &pack->entries[entry_component(pack, entry, part->component)->entry], 0,
                    &inner, part->tint ? tint_combine(pack->tints[part->tint], tint) : tint);
    }
}

void ej_tile_visit(struct tile *tile, const ej_transform *transform, struct tint tint,
                   tile_visitor *visit, void *user)
{
    const ej_sprite *sprite = tile->sprite;
    if (!may_walk(context_of(sprite), nodes_below(entry_of(sprite))))
        return;
    const double time = stage_of(context_of(sprite))->time;
    if (sprite->type == EJ_SPRITE_ANIMATION && tile->frame_time != time) {
        tile->frame = frame_at(sprite, time);
        tile->frame_time = time;
    }
    const int64_t frame = sprite->player ? sprite->frames.own : tile->frame;
    visit_entry(&(struct visit){sprite->package, frame, visit, user}, entry_of(sprite),
                sprite->action, transform, tint_combine(sprite->tint, tint));
}

static void visit_cell(struct tiles_state *state, uint32_t column, uint32_t row,
                       tile_visitor *visit, void *user)
{
    const uint32_t cell = row_of(state, row)[column];
    struct tile *tile = tile_in(state, cell);
    if (!tile)
        return;
    const ej_transform placed =
        tile_transform(state, tile, cell,
                       (struct point){(double)column * state->options.cell_width,
                                      (double)row * state->options.cell_height});
    ej_tile_visit(tile, &placed, NO_TINT, visit, user);
}

struct measure {
    ej_context *context;
    const ej_transform *transform;
    struct box box;
};

static void measure_picture(void *user, const ej_package *package, const struct pack_entry *picture,
                            const ej_transform *transform, struct tint tint)
{
    (void)tint;
    struct measure *measure = user;
    const ej_transform total = transform_multiply(transform, measure->transform);
    measure->box = box_union(measure->box, ej_quads_box(&package->pack.quads[picture->items.first],
                                                        picture->items.count, &total));
}

static void measure_block(struct tiles_state *state, struct span columns, struct span rows,
                          struct measure *measure)
{
    if (!may_walk(measure->context, (uint64_t)columns.count * rows.count))
        return;
    for (uint32_t row = rows.first; columns.count > 0 && row < rows.first + rows.count; row++)
        for (uint32_t column = columns.first; column < columns.first + columns.count; column++)
            visit_cell(state, column, row, measure_picture, measure);
}

/* Only cells near the edges can stick out of the grid. */
struct box ej_tiles_box(const ej_sprite *layer, const ej_transform *transform)
{
    const ej_tiles_options *options = ej_tiles_get_options(layer);
    if (!options)
        return EMPTY_BOX;
    const struct box grid = {0, 0, (double)options->columns * options->cell_width,
                             (double)options->rows * options->cell_height};
    struct measure measure = {context_of(layer), transform, transform_box(transform, &grid)};
    struct tiles_state *state = ej_tiles_measured(layer);
    if (state) {
        const struct span columns = {0, options->columns}, rows = {0, options->rows};
        measure_block(state, columns, ej_tiles_rows(state, -INFINITY, 0), &measure);
        measure_block(state, columns, ej_tiles_rows(state, grid.bottom, INFINITY), &measure);
        measure_block(state, ej_tiles_columns(state, -INFINITY, 0), rows, &measure);
        measure_block(state, ej_tiles_columns(state, grid.right, INFINITY), rows, &measure);
    }
    return measure.box;
}

struct probe {
    struct point point;
    bool is_inside;
};

static void probe_picture(void *user, const ej_package *package, const struct pack_entry *picture,
                          const ej_transform *transform, struct tint tint)
{
    (void)tint;
    struct probe *probe = user;
    const struct box box =
        ej_quads_box(&package->pack.quads[picture->items.first], picture->items.count, transform);
    probe->is_inside |= box_has_point(&box, probe->point) && probe->point.x < box.right &&
                        probe->point.y < box.bottom;
}

bool ej_tiles_hit(const ej_sprite *layer, struct point own, uint32_t *row)
{
    struct tiles_state *state = ej_tiles_measured(layer);
    if (!state)
        return false;
    const struct span columns = ej_tiles_columns(state, own.x, own.x + 1);
    const struct span rows = ej_tiles_rows(state, own.y, own.y + 1);
    struct probe probe = {own, false};
    if (!may_walk(context_of(layer), (uint64_t)columns.count * rows.count))
        return false;
    for (*row = rows.first + rows.count; *row > rows.first && !probe.is_inside;) {
        --*row;
        for (uint32_t column = columns.first; column < columns.first + columns.count; column++)
            visit_cell(state, column, *row, probe_picture, &probe);
    }
    return probe.is_inside;
}

int32_t ej_tiles_row_y(const ej_sprite *layer, uint32_t row)
{
    const ej_transform own = own_then(layer, &IDENTITY_TRANSFORM);
    const double bottom = (row + 1.0) * ej_tiles_get_options(layer)->cell_height;
    return truncate_to_int32(transform_point(&own, 0, bottom).y * EJ_MATRIX_PIXEL);
}
