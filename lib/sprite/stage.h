/* What a context holds for all of its sprites. */
#ifndef EJ_SPRITE_STAGE_H
#define EJ_SPRITE_STAGE_H

#include "base/array.h"
#include "ejoy2d/playback.h"
#include "sprite/extras.h"
#include "sprite/tween.h"

/* Thirty steps of a thirtieth must make a second, whatever the rounding. */
#define TIME_SLACK 1e-7

/* The entries of the package that sprites made at run time belong to. */
enum {
    STOCK_LABEL = STOCK_ENTRIES,
    STOCK_PROXY,
    STOCK_GROUP,
    STOCK_EMITTER,
    STOCK_TILES,
    STOCK_RECTANGLE
};

/* An active sprite. */
struct player {
    ej_sprite *sprite;
    double elapsed; /* on the current frame, in seconds */
    ej_play_options options;
    bool is_paused;
    bool owes_first_frame; /* its event */
};

struct stage {
    ej_package *stock;
    double time;           /* the seconds of all steps so far */
    struct bakery *bakery; /* NULL until an animation is drawn */
    ARRAY(struct player) players;
    ARRAY(ej_event) events; /* those of one sprite lie together */
    size_t next_event;
    ARRAY(struct tween) tweens;
    size_t next_tween; /* to be asked for an event */
    uint64_t tweens_made;
    uint32_t claims_made;
    ARRAY(uint64_t) scratch; /* a stack, for the groups that a walk is inside */
};

/* NULL until something needed it. */
static inline struct stage *stage_of(const ej_context *context)
{
    return context->layers[LAYER_SPRITE].state;
}

ej_status ej_stage_open(ej_context *context, struct stage **stage);
ej_status ej_sprite_place_stock(void *memory, ej_context *context, uint32_t entry);

/* playback.c: the seconds that a frame lasts, unless a rate is given in its place. */
double ej_frame_duration(const ej_pack *pack, const struct pack_action *action, uint32_t frame);

/* Makes the sprite active if it is not, and stores its player. */
ej_status ej_sprite_activate(ej_sprite *sprite, struct player **player);
void ej_sprite_deactivate(ej_sprite *sprite);

/* events.c */
void ej_sprite_drop_events(ej_sprite *sprite);
ej_status ej_sprite_report(ej_sprite *sprite, ej_event_kind kind, uint32_t frame);

#endif
