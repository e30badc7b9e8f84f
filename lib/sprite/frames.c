/* Frames and actions. */
#include "sprite/walk.h"

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

int64_t ej_sprite_get_frame(const ej_sprite *sprite)
{
    return sprite->frames.own;
}

uint32_t ej_sprite_frame_count(const ej_sprite *sprite)
{
    return sprite->type == EJ_SPRITE_ANIMATION ? current_action(sprite)->frames.count : 0;
}

/* An untouched tree is known to its groups by the bounds of all its frames. */
static void frame_changed(ej_sprite *sprite)
{
    sprite->flags &= ~FLAG_PLAYED_OUT;
    if (sprite->flags & FLAG_TOUCHED)
        sprite_changed(sprite);
}

/* A tree that passes the limits cannot be drawn, so setting its frames stops there. */
static bool takes_frame(const ej_sprite *sprite, uint32_t depth)
{
    if (sprite->type != EJ_SPRITE_ANIMATION)
        return false;
    return depth == 0 || (depth < context_of(sprite)->limits.depth &&
                          may_walk(context_of(sprite), entry_of(sprite)->items.count));
}

static void set_frame(ej_sprite *sprite, int64_t frame, uint32_t depth)
{
    if (!takes_frame(sprite, depth))
        return;
    sprite->frames.own = sprite->frames.anonymous = frame;
    frame_changed(sprite);
    for (uint32_t slot = 0; sprite->flags & FLAG_TOUCHED && slot < entry_of(sprite)->items.count;
         slot++) {
        ej_sprite *child = touched_child(sprite, slot);
        if (child &&
            (child->flags & EJ_FLAG_INHERIT_FRAME || !ej_sprite_slot_name(sprite, slot).bytes))
            set_frame(child, frame, depth + 1);
    }
}

static uint32_t set_frame_deep(ej_sprite *sprite, int64_t frame, uint32_t depth)
{
    if (!takes_frame(sprite, depth))
        return 0;
    sprite->frames = (struct frames){frame, frame, frame};
    frame_changed(sprite);
    uint32_t longest = ej_sprite_frame_count(sprite);
    for (uint32_t slot = 0; slot < entry_of(sprite)->items.count; slot++) {
        const uint32_t described = component_of(sprite, slot)->entry;
        ej_sprite *child = touched_child(sprite, slot);
        if (slot_is_untouched(sprite, slot))
            longest = larger(longest, pack_of(sprite)->entries[described].summary.longest);
        else if (child && (described != ENTRY_ANCHOR || child->flags & EJ_FLAG_INHERIT_FRAME))
            longest = larger(longest, set_frame_deep(child, frame, depth + 1));
    }
    return longest;
}

void ej_sprite_set_frame(ej_sprite *sprite, int64_t frame)
{
    if (sprite->flags & FLAG_TOUCHED)
        begin_walk(sprite);
    set_frame(sprite, frame, 0);
}

uint32_t ej_sprite_set_frame_deep(ej_sprite *sprite, int64_t frame)
{
    begin_walk(sprite);
    return set_frame_deep(sprite, frame, 0);
}

bool ej_sprite_find_action(const ej_sprite *animation, ej_string name, uint32_t *action)
{
    const ej_pack *pack = pack_of(animation);
    const struct span actions = entry_of(animation)->actions;
    for (*action = 0; *action < actions.count; ++*action)
        if (!name.bytes || pack_is_named(pack, pack->actions[actions.first + *action].name, name))
            return true;
    return false;
}

bool ej_sprite_set_action(ej_sprite *sprite, ej_string name)
{
    uint32_t action;
    if (sprite->type != EJ_SPRITE_ANIMATION || !ej_sprite_find_action(sprite, name, &action))
        return false;
    sprite->action = (uint16_t)action;
    sprite->frames.own = 0;
    frame_changed(sprite);
    return true;
}

ej_string ej_sprite_get_action(const ej_sprite *sprite)
{
    if (sprite->type != EJ_SPRITE_ANIMATION)
        return ej_str(NULL);
    return pack_text(pack_of(sprite), current_action(sprite)->name);
}

bool ej_sprite_shows_slot(const ej_sprite *sprite, uint32_t slot)
{
    if (sprite->type != EJ_SPRITE_ANIMATION)
        return false;
    const struct part_list parts = current_parts(sprite);
    for (uint32_t i = 0; i < parts.count; i++)
        if (parts.first[i].component == slot)
            return true;
    return false;
}
