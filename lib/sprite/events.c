/* The events of the last step. Those of one sprite lie together. */
#include "sprite/stage.h"

ej_status ej_sprite_report(ej_sprite *sprite, ej_event_kind kind, uint32_t frame)
{
    ej_context *context = context_of(sprite);
    TRY(ARRAY_PUSH(context, stage_of(context)->events, (ej_event){kind, frame, sprite}));
    sprite->flags |= FLAG_HAS_EVENTS;
    return EJ_OK;
}

void ej_sprite_drop_events(ej_sprite *sprite)
{
    if (!(sprite->flags & FLAG_HAS_EVENTS))
        return;
    struct stage *stage = stage_of(context_of(sprite));
    size_t i = stage->next_event;
    while (stage->events.items[i].sprite != sprite)
        i++;
    for (; i < stage->events.count && stage->events.items[i].sprite == sprite; i++)
        stage->events.items[i].sprite = NULL;
    sprite->flags &= ~FLAG_HAS_EVENTS;
}

const ej_event *ej_next_event(ej_context *context)
{
    struct stage *stage = stage_of(context);
    while (stage && stage->next_event < stage->events.count) {
        const ej_event *event = &stage->events.items[stage->next_event++];
        if (!event->sprite)
            continue;
        if (stage->next_event == stage->events.count || event[1].sprite != event->sprite)
            event->sprite->flags &= ~FLAG_HAS_EVENTS;
        return event;
    }
    return NULL;
}
