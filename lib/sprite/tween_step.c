/* Moving tweens on. A tween can stop at any track to give an event, and go on from there. */
#include "sprite/stage.h"

enum { MOST_LAPS_A_STEP = 4096 };

static void claim(struct stage *stage, struct track *track)
{
    const ej_track *given = &track->given;
    if (given->sprite)
        extras_of(given->sprite)->claims[given->property] = track->claim = ++stage->claims_made;
}

static void find_ends(struct track *track)
{
    const ej_track *given = &track->given;
    if (!given->sprite && !given->number)
        return;
    const double now =
        given->sprite ? ej_sprite_get(given->sprite, given->property) : *given->number;
    track->from = given->motion == EJ_MOTION_FROM ? given->value : now;
    track->to = given->motion == EJ_MOTION_TO   ? given->value
                : given->motion == EJ_MOTION_BY ? now + given->value
                                                : now;
    track->has_ends = true;
}

static double mix_colors(double from, double to, double progress)
{
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const double a = (uint8_t)((uint64_t)(int64_t)from >> shift);
        const double b = (uint8_t)((uint64_t)(int64_t)to >> shift);
        mixed |= (uint32_t)round(clamp(a + (b - a) * progress, 0, 255)) << shift;
    }
    return mixed;
}

static void show(const struct track *track, double progress)
{
    const ej_track *given = &track->given;
    double value = progress == 1 ? track->to : track->from + (track->to - track->from) * progress;
    if (given->number)
        *given->number = value;
    if (!given->sprite || extras_of(given->sprite)->claims[given->property] != track->claim)
        return;
    if (is_color(given->property))
        value = mix_colors(track->from, track->to, progress);
    ej_sprite_set(given->sprite, given->property, value);
}

/* Tracks that run side by side. */
struct leg {
    uint32_t end;
    double length;
};

static struct leg current_leg(const struct tween *tween)
{
    struct leg leg = {tween->first, 0};
    for (; leg.end < tween->tracks.count; leg.end++) {
        const ej_track *given = &tween->tracks.items[leg.end].given;
        if (leg.end > tween->first && !given->is_parallel)
            break;
        leg.length = greater(given->delay + given->seconds, leg.length);
    }
    return leg;
}

/* A track that is about to begin takes its property at once. Otherwise an earlier tween would move
 * that once more, and undo whatever the caller has just set. */
void ej_tween_prepare_last(struct stage *stage, struct tween *tween)
{
    struct track *track = ARRAY_LAST(tween->tracks);
    track->claimed_early = track->given.delay == 0 && current_leg(tween).end == tween->tracks.count;
    if (track->claimed_early || track->given.motion == EJ_MOTION_FROM)
        claim(stage, track);
    if (track->given.motion == EJ_MOTION_FROM) {
        find_ends(track);
        show(track, 0);
    }
}

static void begin(struct stage *stage, const struct tween *tween, struct track *track)
{
    if (!track->claimed_early)
        claim(stage, track);
    track->claimed_early = false;
    if (!track->has_ends || (track->given.motion == EJ_MOTION_BY && !tween->is_yoyo))
        find_ends(track);
}

static void enter_leg(struct tween *tween, uint32_t track)
{
    while (track > 0 && tween->tracks.items[track].given.is_parallel)
        track--;
    tween->first = tween->next = track;
    for (const uint32_t end = current_leg(tween).end; track < end; track++)
        tween->tracks.items[track].phase = PHASE_WAITING;
}

static void end_lap(ej_context *context, struct tween *tween)
{
    const bool is_tired = ++tween->laps_this_step >= MOST_LAPS_A_STEP || !tween->lap_took_time;
    const bool is_finishing = tween->elapsed == INFINITY;
    tween->laps_done += tween->laps_done < UINT32_MAX;
    if (tween->laps > 0 ? tween->laps_done >= tween->laps || (is_finishing && is_tired)
                        : is_finishing) {
        ej_tween_end(context, tween, PHASE_ENDED);
        return;
    }
    if (is_tired) {
        tween->elapsed = 0;
        tween->is_due = false;
    }
    tween->is_on_way_back = tween->lap_took_time = false;
    enter_leg(tween, 0);
}

static void leave_leg(ej_context *context, struct tween *tween, struct leg leg)
{
    tween->elapsed = greater(tween->elapsed - leg.length, 0);
    tween->lap_took_time |= leg.length > TIME_SLACK;
    if (tween->is_on_way_back && tween->first > 0) {
        enter_leg(tween, tween->first - 1);
    } else if (!tween->is_on_way_back && leg.end < tween->tracks.count) {
        enter_leg(tween, leg.end);
    } else if (!tween->is_on_way_back && tween->is_yoyo) {
        tween->is_on_way_back = true;
        enter_leg(tween, tween->first);
    } else {
        end_lap(context, tween);
    }
}

/* False when it is not the track's time. Otherwise fills in the event. */
static bool move_track(struct stage *stage, const struct tween *tween, struct track *track,
                       double leg_length, ej_tween_event *event)
{
    const ej_track *given = &track->given;
    const double start =
        tween->is_on_way_back ? leg_length - given->delay - given->seconds : given->delay;
    const double time = tween->elapsed - start;
    if (track->phase == PHASE_ENDED || time + TIME_SLACK < 0)
        return false;
    const bool begins = track->phase == PHASE_WAITING, ends = time + TIME_SLACK >= given->seconds;
    const double share = ends ? 1 : time > 0 ? time / given->seconds : 0;
    if (begins)
        begin(stage, tween, track);
    track->phase = ends ? PHASE_ENDED : PHASE_RUNNING;
    *event = (ej_tween_event){
        {tween->id},
        given->tag,
        ej_ease_share(given->curve, given->ease, tween->is_on_way_back ? 1 - share : share),
        begins,
        tween->is_on_way_back,
    };
    return true;
}

static bool is_held(const struct tween *tween)
{
    return tween->elapsed != INFINITY &&
           (tween->is_paused || (tween->group && tween->group->is_paused));
}

/* Uses the tween's time up to its next event, and returns whether there is one. Without `event`,
 * it stops just short of that. */
static bool run(ej_context *context, struct tween *tween, ej_tween_event *event)
{
    while (tween->is_due && !is_held(tween)) {
        const struct leg leg = current_leg(tween);
        while (tween->next < leg.end) {
            struct track *track = &tween->tracks.items[tween->next];
            ej_tween_event moved;
            const bool reports = track->given.tag != 0;
            if (reports && !event)
                return false;
            tween->next++;
            if (!move_track(stage_of(context), tween, track, leg.length, &moved))
                continue;
            if (reports) {
                *event = moved;
                return true;
            }
            show(track, moved.progress);
        }
        tween->next = tween->first;
        if (tween->elapsed + TIME_SLACK < leg.length)
            tween->is_due = false;
        else
            leave_leg(context, tween, leg);
    }
    if (tween->phase != PHASE_ENDED || !event)
        return false;
    tween->phase = PHASE_GONE;
    *event = (ej_tween_event){.tween = {tween->id}, .progress = 1};
    return true;
}

bool ej_tween_next_event(ej_context *context, ej_tween of, ej_tween_event *event)
{
    struct stage *stage = stage_of(context);
    if (of.id != 0) {
        struct tween *tween = ej_tween_find(context, of);
        return tween && run(context, tween, event);
    }
    for (; stage && stage->next_tween < stage->tweens.count; stage->next_tween++)
        if (run(context, &stage->tweens.items[stage->next_tween], event))
            return true;
    return false;
}

void ej_tweens_step(ej_context *context, double seconds)
{
    struct stage *stage = stage_of(context);
    for (ej_tween_event dropped; ej_tween_next_event(context, (ej_tween){0}, &dropped);)
        continue;
    ej_tweens_sweep(stage);
    for (size_t i = 0; i < stage->tweens.count; i++) {
        struct tween *tween = &stage->tweens.items[i];
        if (is_held(tween))
            continue;
        tween->elapsed += seconds * (tween->group ? clamp(tween->group->speed, 0, 1e9) : 1);
        tween->is_due = true;
        tween->laps_this_step = 0;
        run(context, tween, NULL);
    }
}

void ej_tween_finish(ej_context *context, ej_tween tween)
{
    if (!ej_tween_is_active(context, tween))
        return;
    struct tween *found = ej_tween_find(context, tween);
    found->elapsed = INFINITY;
    found->is_due = true;
    found->next = found->first;
    run(context, found, NULL);
    stage_of(context)->next_tween = 0;
}
