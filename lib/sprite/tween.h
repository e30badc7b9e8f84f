/* The stage keeps tweens in the order of their ids. Those that are gone stay until a sweep. */
#ifndef EJ_SPRITE_TWEEN_H
#define EJ_SPRITE_TWEEN_H

#include "base/array.h"
#include "ejoy2d/tween.h"

struct stage;

enum phase { PHASE_WAITING, PHASE_RUNNING, PHASE_ENDED, PHASE_GONE };

struct track {
    ej_track given;
    double from, to;
    bool has_ends; /* those two are known */
    bool claimed_early;
    enum phase phase;
    uint32_t claim; /* it moves a property while the sprite's claim on that is the same */
};

struct tween {
    uint64_t id;
    ARRAY(struct track) tracks;
    const ej_tween_group *group;
    enum phase phase; /* ended: only its last event is left */
    uint32_t laps;    /* 0 is for ever */
    uint32_t laps_done, laps_this_step;
    uint32_t first, next; /* the current leg's first track, and the next one to move */
    double elapsed;       /* in that leg; more than its length while later ones are due */
    bool is_due;          /* it has been given time that its tracks have not all had */
    bool is_paused, is_yoyo, is_on_way_back, lap_took_time;
};

/* tween.c */

/* NULL if it is gone. */
struct tween *ej_tween_find(const ej_context *context, ej_tween handle);

/* Lets go of its tracks. */
void ej_tween_end(ej_context *context, struct tween *tween, enum phase phase);
void ej_tweens_sweep(struct stage *stage);
void ej_tweens_close(ej_context *context, struct stage *stage);

/* tween_step.c */
void ej_tweens_step(ej_context *context, double seconds);

/* For the track that was just added. */
void ej_tween_prepare_last(struct stage *stage, struct tween *tween);

/* ease.c: for a share of the time between 0 and 1. */
double ej_ease_share(ej_curve curve, ej_ease ease, double share);

#endif
