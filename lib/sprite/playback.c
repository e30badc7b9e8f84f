/* The active sprites, and the playing of animations. */
#include "sprite/emitter.h"
#include "sprite/walk.h"

#define LONGEST_STEP 1e9

enum { USUAL_RATE = 30, MOST_FRAMES_A_STEP = 4096 };

static struct player *player_of(const ej_sprite *sprite)
{
    return sprite->player ? &stage_of(context_of(sprite))->players.items[sprite->player - 1] : NULL;
}

ej_status ej_sprite_activate(ej_sprite *sprite, struct player **player)
{
    struct stage *stage;
    TRY(ej_stage_open(context_of(sprite), &stage));
    if (!sprite->player) {
        TRY(ARRAY_PUSH(context_of(sprite), stage->players,
                       (struct player){.sprite = sprite, .options.speed = 1}));
        sprite->player = (uint32_t)stage->players.count;
    }
    *player = &stage->players.items[sprite->player - 1];
    return EJ_OK;
}

void ej_sprite_deactivate(ej_sprite *sprite)
{
    struct player *player = player_of(sprite);
    if (!player)
        return;
    struct stage *stage = stage_of(context_of(sprite));
    *player = stage->players.items[--stage->players.count];
    player->sprite->player = sprite->player;
    sprite->player = 0;
}

static ej_status read_play_options(ej_context *context, const ej_play_options *given,
                                   ej_play_options *options)
{
    ej_read_options(options, sizeof *options, given);
    if (!(options->rate >= 0 && isfinite(options->rate)) ||
        !(options->speed >= 0 && isfinite(options->speed)))
        return FAIL(context, EJ_BAD_ARGUMENT, "the rate and the speed must be positive numbers");
    options->speed = options->speed > 0 ? options->speed : 1;
    return EJ_OK;
}

static uint32_t shown_frame(const ej_sprite *animation)
{
    const uint32_t count = ej_sprite_frame_count(animation);
    return count > 0 ? wrap_frame(animation->frames.own, count) : 0;
}

ej_status ej_sprite_play(ej_sprite *animation, ej_string action, const ej_play_options *options)
{
    ej_play_options chosen;
    uint32_t index = animation->action;
    TRY(ej_sprite_expect(animation, EJ_SPRITE_ANIMATION, "actions"));
    TRY(read_play_options(context_of(animation), options, &chosen));
    if (action.bytes && !ej_sprite_find_action(animation, action, &index))
        return FAIL(context_of(animation), EJ_NOT_FOUND, "sprite %u has no action \"%.*s\"",
                    entry_of(animation)->id, STRING_ARGS(action));

    const bool rewinds = index != animation->action || animation->flags & FLAG_PLAYED_OUT;
    const bool starts = rewinds || !animation->player;
    struct player *player;
    TRY(ej_sprite_activate(animation, &player));
    if (rewinds) {
        ej_sprite_drop_events(animation);
        animation->action = (uint16_t)index;
        ej_sprite_set_frame(animation, 0);
    }
    if (starts)
        *player =
            (struct player){.sprite = animation, .owes_first_frame = animation->frames.own == 0};
    if (starts || options)
        player->options = chosen;
    player->is_paused = false;
    return EJ_OK;
}

void ej_sprite_stop(ej_sprite *sprite)
{
    ej_sprite_deactivate(sprite);
    ej_sprite_drop_events(sprite);
    if (sprite->type == EJ_SPRITE_EMITTER)
        ej_emitter_empty(sprite);
}

void ej_sprite_set_paused(ej_sprite *sprite, bool paused)
{
    if (sprite->player)
        player_of(sprite)->is_paused = paused;
}

ej_activity ej_sprite_activity(const ej_sprite *sprite)
{
    return !sprite->player ? EJ_STOPPED : player_of(sprite)->is_paused ? EJ_PAUSED : EJ_PLAYING;
}

double ej_frame_duration(const ej_pack *pack, const struct pack_action *action, uint32_t frame)
{
    const float own =
        frame < action->frames.count ? pack->frames[action->frames.first + frame].duration : 0;
    return own > 0 ? own : 1.0 / (action->rate > 0 ? action->rate : USUAL_RATE);
}

static double duration_of(const struct player *player, const struct pack_action *action,
                          uint32_t frame)
{
    return player->options.rate > 0 ? 1.0 / player->options.rate
                                    : ej_frame_duration(pack_of(player->sprite), action, frame);
}

/* Counts the frames that are over, and reports them. An action without frames lasts for one. */
static ej_status count_frames(struct player *player, uint32_t *advanced, bool *has_ended)
{
    ej_sprite *animation = player->sprite;
    const ej_play_options *options = &player->options;
    const struct pack_action *action = current_action(animation);
    uint32_t frame = shown_frame(animation);
    if (player->owes_first_frame && options->reports_frames)
        TRY(ej_sprite_report(animation, EJ_EVENT_FRAME, frame));
    player->owes_first_frame = false;

    while (*advanced < MOST_FRAMES_A_STEP) {
        const double duration = duration_of(player, action, frame);
        if (player->elapsed + TIME_SLACK < duration)
            return EJ_OK;
        const bool is_last = frame + 1 >= action->frames.count;
        if (is_last && options->reports_end)
            TRY(ej_sprite_report(animation, EJ_EVENT_END, frame));
        *has_ended = is_last && options->once;
        if (*has_ended)
            return EJ_OK;
        player->elapsed -= duration;
        frame = is_last ? 0 : frame + 1;
        ++*advanced;
        if (options->reports_frames)
            TRY(ej_sprite_report(animation, EJ_EVENT_FRAME, frame));
    }
    player->elapsed = 0;
    return EJ_OK;
}

static ej_status step_animation(struct player *player, double seconds)
{
    ej_sprite *animation = player->sprite;
    uint32_t advanced = 0;
    bool has_ended = false;
    player->elapsed += seconds * player->options.speed;
    const ej_status status = count_frames(player, &advanced, &has_ended);
    /* The count goes on across laps, so that children of other lengths run smoothly. */
    if (advanced > 0)
        ej_sprite_set_frame(animation, (int64_t)((uint64_t)animation->frames.own + advanced));
    if (has_ended) {
        animation->flags |= FLAG_PLAYED_OUT;
        ej_sprite_deactivate(animation);
    }
    return status;
}

ej_status ej_step(ej_context *context, double seconds)
{
    struct stage *stage = stage_of(context);
    if (!stage)
        return EJ_OK;
    while (ej_next_event(context))
        continue;
    stage->events.count = stage->next_event = 0;

    seconds = clamp(seconds, 0, LONGEST_STEP);
    stage->time += seconds;
    ej_tweens_step(context, seconds);
    ej_status status = EJ_OK;
    for (size_t i = 0; i < stage->players.count;) {
        struct player *player = &stage->players.items[i];
        const size_t count = stage->players.count;
        ej_status stepped = EJ_OK;
        if (!player->is_paused)
            stepped = player->sprite->type == EJ_SPRITE_EMITTER
                          ? ej_emitter_step(player->sprite, seconds)
                          : step_animation(player, seconds);
        status = status != EJ_OK ? status : stepped;
        /* One that has ended gave its place to the last one. */
        i += stage->players.count == count;
    }
    return status;
}
