/* Making and ending tweens. */
#include "sprite/stage.h"

#define LONGEST_TIME 1e9

struct tween *ej_tween_find(const ej_context *context, ej_tween handle)
{
    const struct stage *stage = stage_of(context);
    for (size_t low = 0, high = stage ? stage->tweens.count : 0; low < high;) {
        const size_t middle = low + (high - low) / 2;
        struct tween *tween = &stage->tweens.items[middle];
        if (tween->id == handle.id)
            return tween->phase == PHASE_GONE ? NULL : tween;
        if (tween->id < handle.id)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

void ej_tweens_sweep(struct stage *stage)
{
    size_t kept = 0;
    for (size_t i = 0; i < stage->tweens.count; i++)
        if (stage->tweens.items[i].phase != PHASE_GONE && kept++ != i)
            stage->tweens.items[kept - 1] = stage->tweens.items[i];
    stage->tweens.count = kept;
    stage->next_tween = 0;
}

ej_status ej_tween_new(ej_context *context, ej_tween *tween)
{
    struct stage *stage;
    TRY(ej_stage_open(context, &stage));
    if (stage->tweens.count == stage->tweens.capacity) {
        ej_tweens_sweep(stage);
        TRY(ARRAY_RESERVE(context, stage->tweens, 2 * stage->tweens.count + 1));
    }
    tween->id = ++stage->tweens_made;
    stage->tweens.items[stage->tweens.count++] =
        (struct tween){.id = tween->id, .phase = PHASE_RUNNING, .laps = 1};
    return EJ_OK;
}

void ej_tween_end(ej_context *context, struct tween *tween, enum phase phase)
{
    for (size_t i = 0; i < tween->tracks.count; i++)
        if (tween->tracks.items[i].given.sprite)
            extras_of(tween->tracks.items[i].given.sprite)->tracks--;
    ARRAY_FREE(context, tween->tracks);
    *tween = (struct tween){.id = tween->id, .phase = phase};
}

void ej_tweens_close(ej_context *context, struct stage *stage)
{
    for (size_t i = 0; i < stage->tweens.count; i++)
        ARRAY_FREE(context, stage->tweens.items[i].tracks);
    ARRAY_FREE(context, stage->tweens);
}

static struct tween *find_running(const ej_context *context, ej_tween handle)
{
    struct tween *tween = ej_tween_find(context, handle);
    return tween && tween->phase == PHASE_RUNNING ? tween : NULL;
}

static ej_status expect_running(ej_context *context, ej_tween handle, struct tween **tween)
{
    *tween = find_running(context, handle);
    return *tween ? EJ_OK : FAIL(context, EJ_NOT_FOUND, "the tween has ended");
}

static ej_status check_track(ej_context *context, const ej_track *track)
{
    if (!(track->seconds >= 0 && track->delay >= 0 &&
          track->seconds + track->delay <= LONGEST_TIME))
        return FAIL(context, EJ_BAD_ARGUMENT, "the time and the delay must be 0 to 1e9 seconds");
    if ((unsigned)track->curve > EJ_CURVE_BOUNCE || (unsigned)track->ease > EJ_EASE_IN_OUT ||
        (unsigned)track->motion > EJ_MOTION_BY)
        return FAIL(context, EJ_BAD_ARGUMENT, "the curve, the ease or the motion is unknown");
    if (!!track->sprite + !!track->number + !!track->tag > 1)
        return FAIL(context, EJ_BAD_ARGUMENT, "a track has a sprite, a number or a tag, not two");
    if (!track->sprite)
        return EJ_OK;
    if (context_of(track->sprite) != context)
        return FAIL(context, EJ_BAD_ARGUMENT, "the sprite belongs to another context");
    if (track->motion == EJ_MOTION_BY && is_color(track->property))
        return FAIL(context, EJ_BAD_ARGUMENT, "a colour moves to a value or from one, not by one");
    return ej_property_check(track->sprite, track->property, track->value);
}

ej_status ej_tween_add(ej_context *context, ej_tween tween, const ej_track *track)
{
    struct tween *found;
    struct track made = {0};
    ej_read_options(&made.given, sizeof made.given, track);
    TRY(expect_running(context, tween, &found));
    TRY(check_track(context, &made.given));
    /* With these, no step can fail. */
    if (made.given.sprite)
        TRY(ej_sprite_need_extras(made.given.sprite));
    TRY(ARRAY_PUSH(context, found->tracks, made));
    if (made.given.sprite)
        extras_of(made.given.sprite)->tracks++;
    ej_tween_prepare_last(stage_of(context), found);
    return EJ_OK;
}

ej_status ej_tween_repeat(ej_context *context, ej_tween tween, uint32_t laps, bool yoyo)
{
    struct tween *found;
    TRY(expect_running(context, tween, &found));
    found->laps = laps;
    found->is_yoyo = yoyo;
    return EJ_OK;
}

void ej_tween_set_group(ej_context *context, ej_tween tween, const ej_tween_group *group)
{
    struct tween *found = find_running(context, tween);
    if (found)
        found->group = group;
}

void ej_tween_set_paused(ej_context *context, ej_tween tween, bool paused)
{
    struct tween *found = find_running(context, tween);
    if (found)
        found->is_paused = paused;
}

bool ej_tween_is_active(const ej_context *context, ej_tween tween)
{
    return find_running(context, tween);
}

void ej_tween_cancel(ej_context *context, ej_tween tween)
{
    struct tween *found = ej_tween_find(context, tween);
    if (found)
        ej_tween_end(context, found, PHASE_GONE);
}

static bool has_track_on(const struct tween *tween, const ej_sprite *sprite)
{
    for (size_t i = 0; i < tween->tracks.count; i++)
        if (tween->tracks.items[i].given.sprite == sprite)
            return true;
    return false;
}

void ej_sprite_cancel_tweens(ej_sprite *sprite)
{
    struct stage *stage = stage_of(context_of(sprite));
    for (size_t i = 0; sprite->flags & FLAG_HAS_EXTRAS && extras_of(sprite)->tracks > 0; i++)
        if (has_track_on(&stage->tweens.items[i], sprite))
            ej_tween_end(context_of(sprite), &stage->tweens.items[i], PHASE_GONE);
}
