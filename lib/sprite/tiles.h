/* A tile layer's room holds a tiles_state, its cells, and then its tiles by number. */
#ifndef EJ_SPRITE_TILES_H
#define EJ_SPRITE_TILES_H

#include "ejoy2d/tiles.h"
#include "sprite/walk.h"

struct tile {
    const ej_sprite *sprite; /* NULL where the number is not defined */
    struct point size, offset;
    struct point origin; /* in pixels from the box's top left */
    bool is_resized;
    struct point resized; /* the size that such a picture was given */
    struct point scale;   /* from its described size to that; measured along with `reach` */
    int64_t frame;        /* of an animation, as the clock stood at `frame_time` */
    double frame_time;
};

struct tiles_state {
    ej_tiles_options options;
    uint32_t tile_count;
    /* Around all that any cell may show, from its top left. A reload changes what tiles look like,
     * so this holds only while the count of packages made is `measured_at`. */
    struct box reach;
    uint64_t measured_at;
    uint32_t cells[];
};

/* NULL for a placed layer that has yet to be set up, and for other types. */
static inline struct tiles_state *tiles_of(const ej_sprite *layer)
{
    return layer->type == EJ_SPRITE_TILES && layer->flags & FLAG_SET_UP
               ? (struct tiles_state *)layer->room->contents
               : NULL;
}

static inline bool sorts_rows(const ej_sprite *sprite)
{
    return tiles_of(sprite) && tiles_of(sprite)->options.sorts_rows;
}

static inline size_t size_before_tiles(const ej_tiles_options *options)
{
    const size_t cells = (size_t)options->columns * options->rows;
    return sizeof(struct tiles_state) + (cells + cells % 2) * sizeof(uint32_t);
}

static inline struct tile *tile_list(struct tiles_state *state)
{
    return (void *)((char *)state + size_before_tiles(&state->options));
}

static inline uint32_t *row_of(struct tiles_state *state, uint32_t row)
{
    return &state->cells[(size_t)row * state->options.columns];
}

/* NULL when the cell shows nothing. */
static inline struct tile *tile_in(struct tiles_state *state, uint32_t cell)
{
    const uint32_t number = cell & EJ_TILE_NUMBER_MASK;
    return number < state->tile_count && tile_list(state)[number].sprite ? &tile_list(state)[number]
                                                                         : NULL;
}

/* From a tile's sprite to a cell whose top left is at `corner`. Whole numbers stay exact. */
static inline ej_transform tile_transform(const struct tiles_state *state, const struct tile *tile,
                                          uint32_t cell, struct point corner)
{
    const struct point origin = tile->origin, scale = tile->scale;
    const bool swaps = cell & EJ_TILE_FLIP_DIAGONAL;
    const struct point size = swaps ? (struct point){tile->size.y, tile->size.x} : tile->size;
    ej_transform t = swaps ? (ej_transform){0, scale.x, scale.y, 0, origin.y, origin.x}
                           : (ej_transform){scale.x, 0, 0, scale.y, origin.x, origin.y};
    if (cell & EJ_TILE_FLIP_X)
        t = (ej_transform){-t.a, t.b, -t.c, t.d, size.x - t.x, t.y};
    if (cell & EJ_TILE_FLIP_Y)
        t = (ej_transform){t.a, -t.b, t.c, -t.d, t.x, size.y - t.y};
    t.x += corner.x + tile->offset.x;
    t.y += corner.y + tile->offset.y + state->options.cell_height - size.y;
    return t;
}

/* tiles.c */

/* Brings `reach` up to date. NULL when the layer can show nothing. */
struct tiles_state *ej_tiles_measured(const ej_sprite *layer);

/* tiles_walk.c */

/* The columns, or the rows, whose cells may show something between two lines. */
struct span ej_tiles_columns(const struct tiles_state *state, double left, double right);
struct span ej_tiles_rows(const struct tiles_state *state, double top, double bottom);

typedef void tile_visitor(void *user, const ej_package *package, const struct pack_entry *picture,
                          const ej_transform *transform, struct tint tint);

/* Visits each picture that a tile now shows. */
void ej_tile_visit(struct tile *tile, const ej_transform *transform, struct tint tint,
                   tile_visitor *visit, void *user);

struct box ej_tiles_box(const ej_sprite *layer, const ej_transform *transform);

/* Finds the last row that shows something at a point of the layer's own space. */
bool ej_tiles_hit(const ej_sprite *layer, struct point own, uint32_t *row);

/* Where a row sorts among the members of the layer's group: a y in sixteenths of a pixel. */
int32_t ej_tiles_row_y(const ej_sprite *layer, uint32_t row);

#endif
