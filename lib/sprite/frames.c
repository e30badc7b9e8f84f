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
    if (sprite->type != EJ_SPRITE_ANIMATION)
        return 0;
    return pack_of(sprite)->actions[entry_of(sprite)->actions.first + sprite->action].frames.count;
}

/* Nothing below EJ_MAX_DEPTH can be drawn, so these stop there. */

static void set_frame(ej_sprite *sprite, int64_t frame, uint32_t depth)
{
    if (sprite->type != EJ_SPRITE_ANIMATION || depth == EJ_MAX_DEPTH)
        return;
    sprite->frames.own = sprite->frames.anonymous = frame;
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
    if (sprite->type != EJ_SPRITE_ANIMATION || depth == EJ_MAX_DEPTH)
        return 0;
    sprite->frames = (struct frames){frame, frame, frame};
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
    set_frame(sprite, frame, 0);
}

uint32_t ej_sprite_set_frame_deep(ej_sprite *sprite, int64_t frame)
{
    return set_frame_deep(sprite, frame, 0);
}

bool ej_sprite_set_action(ej_sprite *sprite, ej_string name)
{
    if (sprite->type != EJ_SPRITE_ANIMATION)
        return false;
    const ej_pack *pack = pack_of(sprite);
    const struct span actions = entry_of(sprite)->actions;
    for (uint32_t i = 0; i < actions.count; i++) {
        if (!name.bytes || pack_is_named(pack, pack->actions[actions.first + i].name, name)) {
            sprite->action = i;
            sprite->frames.own = 0;
            return true;
        }
    }
    return false;
}

bool ej_sprite_shows_slot(const ej_sprite *sprite, uint32_t slot)
{
    if (sprite->type != EJ_SPRITE_ANIMATION)
        return false;
    const struct part_list parts = current_parts(sprite);
    for (const struct pack_part *part = parts.first; part != parts.end; part++)
        if (part->component == slot)
            return true;
    return false;
}
