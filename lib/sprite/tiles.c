/* Making and editing tile layers. */
#include "sprite/tiles.h"

#include "sprite/cut.h"

#define FARTHEST_TILE 1e6

static ej_status check_options(ej_context *context, const ej_tiles_options *options)
{
    if (!options->columns || !options->rows || !options->cell_width || !options->cell_height)
        return FAIL(context, EJ_BAD_ARGUMENT,
                    "a tile layer needs columns, rows, and the width and height of a cell");
    if ((uint64_t)options->columns * options->rows > context->limits.cells)
        return FAIL(context, EJ_OVER_LIMIT, "%u by %u cells, but a layer has at most %zu",
                    options->columns, options->rows, context->limits.cells);
    if (options->cell_width > EJ_MAX_CELL_SIDE || options->cell_height > EJ_MAX_CELL_SIDE)
        return FAIL(context, EJ_OVER_LIMIT, "a cell has at most %d pixels a side",
                    EJ_MAX_CELL_SIDE);
    return EJ_OK;
}

ej_status ej_tiles_place(void *memory, ej_context *context)
{
    return ej_sprite_place_stock(memory, context, STOCK_TILES);
}

ej_status ej_tiles_set_up(ej_sprite *layer, const ej_tiles_options *options)
{
    ej_tiles_options chosen;
    ej_read_options(&chosen, sizeof chosen, options);
    TRY(ej_sprite_expect(layer, EJ_SPRITE_TILES, "cells"));
    if (tiles_of(layer) || layer->parent)
        return FAIL(context_of(layer), EJ_BAD_ARGUMENT,
                    "a tile layer is set up once, before it has a parent");
    TRY(check_options(context_of(layer), &chosen));
    TRY(ej_sprite_need_exact_room(layer, size_before_tiles(&chosen)));
    layer->flags |= FLAG_SET_UP;
    ((struct tiles_state *)layer->room->contents)->options = chosen;
    return EJ_OK;
}

ej_status ej_tiles_new(ej_context *context, const ej_tiles_options *options, ej_sprite **layer)
{
    ej_sprite placed, *made;
    TRY(ej_tiles_place(&placed, context));
    TRY(ej_sprite_own(&placed, &made));
    return ej_sprite_hand_over(made, ej_tiles_set_up(made, options), layer);
}

const ej_tiles_options *ej_tiles_get_options(const ej_sprite *layer)
{
    return tiles_of(layer) ? &tiles_of(layer)->options : NULL;
}

static ej_status find_state(const ej_sprite *layer, struct tiles_state **state)
{
    TRY(ej_sprite_expect(layer, EJ_SPRITE_TILES, "cells"));
    *state = tiles_of(layer);
    return *state ? EJ_OK
                  : FAIL(context_of(layer), EJ_BAD_ARGUMENT, "the tile layer has not been set up");
}

static ej_status check_tile(ej_context *context, const ej_tile *tile)
{
    const ej_sprite *sprite = tile->sprite;
    if (!sprite || context_of(sprite) != context || sprite->flags & FLAG_PROXY ||
        !(entry_has_quads(entry_of(sprite)) || sprite->type == EJ_SPRITE_ANIMATION))
        return FAIL(context, EJ_BAD_ARGUMENT, "a tile is a picture, a polygon or an animation");
    const ej_borders slice = ej_picture_get_slice(sprite);
    if (is_cut(sprite) &&
        (sprite_has(sprite, HAS_FILL) || slice.left + slice.top + slice.right + slice.bottom > 0))
        return FAIL(context, EJ_BAD_ARGUMENT, "a tile cannot be partly filled, or a resized slice");
    const double total = tile->width + tile->height + fabs(tile->x) + fabs(tile->y) +
                         fabs(tile->origin_x) + fabs(tile->origin_y);
    if (!(tile->width >= 0 && tile->height >= 0 && total <= FARTHEST_TILE))
        return FAIL(context, EJ_BAD_ARGUMENT, "the tile has a negative size, or is out of range");
    return EJ_OK;
}

static struct point scale_of(const struct tile *tile)
{
    const bool is_scaled = tile->is_resized && entry_has_quads(entry_of(tile->sprite));
    const struct box box = is_scaled ? ej_picture_described_box(tile->sprite) : (struct box){0};
    if (box.left == box.right || box.top == box.bottom)
        return (struct point){1, 1};
    const struct point size = tile->resized;
    return (struct point){size.x / (box.right - box.left), size.y / (box.bottom - box.top)};
}

static struct tile tile_from(const ej_tile *given, const ej_tiles_options *options)
{
    const struct point size = {given->width > 0 ? given->width : options->cell_width,
                               given->height > 0 ? given->height : options->cell_height};
    const bool is_resized = is_cut(given->sprite);
    return (struct tile){.sprite = given->sprite,
                         .size = size,
                         .is_resized = is_resized,
                         .resized = is_resized ? ej_picture_size(given->sprite) : size,
                         .offset = {given->x, given->y},
                         .origin = {given->origin_x * size.x, given->origin_y * size.y}};
}

ej_status ej_tiles_define(ej_sprite *layer, uint32_t number, const ej_tile *tile)
{
    struct tiles_state *state;
    ej_tile chosen;
    ej_read_options(&chosen, sizeof chosen, tile);
    TRY(find_state(layer, &state));
    if (number < 1 || number > EJ_MAX_TILE)
        return FAIL(context_of(layer), EJ_BAD_ARGUMENT, "tiles are numbered from 1 to %d",
                    EJ_MAX_TILE);
    if (tile)
        TRY(check_tile(context_of(layer), &chosen));
    TRY(ej_sprite_need_room(layer, size_before_tiles(&state->options) +
                                       (number + 1) * sizeof(struct tile)));
    state = (struct tiles_state *)layer->room->contents;
    tile_list(state)[number] = tile ? tile_from(&chosen, &state->options) : (struct tile){0};
    state->tile_count = number < state->tile_count ? state->tile_count : number + 1;
    state->measured_at = 0;
    return EJ_OK;
}

/* Under each of the eight flips. */
static struct box reach_of(const struct tiles_state *state, const struct tile *tile)
{
    const struct box own = entry_bounds(entry_of(tile->sprite));
    struct box reach = EMPTY_BOX;
    for (uint32_t flips = 0; flips < 8 && !box_is_empty(&own); flips++) {
        const ej_transform placed =
            tile_transform(state, tile, flips * EJ_TILE_FLIP_DIAGONAL, (struct point){0, 0});
        reach = box_union(reach, transform_box(&placed, &own));
    }
    return reach;
}

static void measure(struct tiles_state *state)
{
    state->reach = EMPTY_BOX;
    for (uint32_t number = 1; number < state->tile_count; number++) {
        struct tile *tile = &tile_list(state)[number];
        if (!tile->sprite)
            continue;
        tile->scale = scale_of(tile);
        state->reach = box_union(state->reach, reach_of(state, tile));
    }
}

struct tiles_state *ej_tiles_measured(const ej_sprite *layer)
{
    struct tiles_state *state = tiles_of(layer);
    if (state && state->measured_at != context_of(layer)->packages_made) {
        state->measured_at = context_of(layer)->packages_made;
        measure(state);
    }
    return state && !box_is_empty(&state->reach) ? state : NULL;
}

static bool has_cell(const struct tiles_state *state, double column, double row)
{
    return state && column >= 0 && column < state->options.columns && row >= 0 &&
           row < state->options.rows;
}

uint32_t ej_tiles_get(const ej_sprite *layer, int32_t column, int32_t row)
{
    struct tiles_state *state = tiles_of(layer);
    return has_cell(state, column, row) ? row_of(state, (uint32_t)row)[column] : 0;
}

ej_status ej_tiles_set(ej_sprite *layer, int32_t column, int32_t row, const uint32_t *cells,
                       size_t count)
{
    struct tiles_state *state;
    TRY(find_state(layer, &state));
    if (count == 0)
        return EJ_OK;
    const double last = (double)column + (double)count - 1;
    if (!has_cell(state, column, row) || !has_cell(state, last, row))
        return FAIL(context_of(layer), EJ_BAD_ARGUMENT,
                    "the cell %.0f, %d is outside a layer of %u by %u, counted from 0",
                    column < 0 ? column : last, row, state->options.columns, state->options.rows);
    memcpy(&row_of(state, (uint32_t)row)[column], cells, count * sizeof *cells);
    return EJ_OK;
}

ej_status ej_tiles_fill(ej_sprite *layer, uint32_t cell, int32_t column, int32_t row,
                        int32_t columns, int32_t rows)
{
    struct tiles_state *state;
    TRY(find_state(layer, &state));
    const uint32_t right = (uint32_t)clamp((double)column + columns, 0, state->options.columns);
    const uint32_t bottom = (uint32_t)clamp((double)row + rows, 0, state->options.rows);
    for (uint32_t y = row > 0 ? (uint32_t)row : 0; y < bottom; y++)
        for (uint32_t x = column > 0 ? (uint32_t)column : 0; x < right; x++)
            row_of(state, y)[x] = cell;
    return EJ_OK;
}

bool ej_tiles_cell_at(const ej_sprite *layer, const ej_transform *view, double x, double y,
                      int32_t *column, int32_t *row)
{
    const struct tiles_state *state = tiles_of(layer);
    const ej_transform world = ej_sprite_world_transform(layer, view);
    struct point own;
    if (!state || !transform_point_back(&world, (struct point){x, y}, &own))
        return false;
    own = (struct point){own.x / state->options.cell_width, own.y / state->options.cell_height};
    if (!has_cell(state, own.x, own.y))
        return false;
    *column = (int32_t)own.x;
    *row = (int32_t)own.y;
    return true;
}
