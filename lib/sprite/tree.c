/* Slots: fetching, mounting and freeing. */
#include "sprite/walk.h"

uint32_t ej_sprite_slot_count(const ej_sprite *sprite)
{
    if (sprite->type == EJ_SPRITE_GROUP)
        return sprite->room ? group_of(sprite)->slots_used : 0;
    return sprite->type == EJ_SPRITE_ANIMATION ? entry_of(sprite)->items.count : 0;
}

ej_string ej_sprite_slot_name(const ej_sprite *sprite, uint32_t slot)
{
    if (sprite->type != EJ_SPRITE_ANIMATION || slot >= ej_sprite_slot_count(sprite))
        return ej_str(NULL);
    return pack_text(pack_of(sprite), component_of(sprite, slot)->name);
}

bool ej_sprite_find_slot(const ej_sprite *sprite, ej_string name, uint32_t *slot)
{
    const uint32_t count = sprite->type == EJ_SPRITE_ANIMATION ? entry_of(sprite)->items.count : 0;
    for (uint32_t i = 0; i < count; i++) {
        if (pack_is_named(pack_of(sprite), component_of(sprite, i)->name, name)) {
            *slot = i;
            return true;
        }
    }
    return false;
}

ej_sprite *ej_sprite_parent(const ej_sprite *sprite, uint32_t *slot)
{
    if (sprite->parent && slot)
        *slot = sprite->slot;
    return sprite->parent;
}

bool ej_sprite_slot_is_untouched(const ej_sprite *sprite, uint32_t slot)
{
    return slot < ej_sprite_slot_count(sprite) && slot_is_untouched(sprite, slot);
}

static ej_status check_slot(const ej_sprite *sprite, uint32_t slot)
{
    if (sprite->type != EJ_SPRITE_GROUP)
        TRY(ej_sprite_expect(sprite, EJ_SPRITE_ANIMATION, "children"));
    if (slot < ej_sprite_slot_count(sprite))
        return EJ_OK;
    return FAIL(context_of(sprite), EJ_BAD_ARGUMENT, "the sprite has %u slots, counted from 0",
                ej_sprite_slot_count(sprite));
}

void ej_sprite_fill_slot(ej_sprite *parent, uint32_t slot, ej_sprite *child)
{
    slots_of(parent)[slot] = child ? child : parent;
    parent->flags |= FLAG_TOUCHED;
    if (child && !(child->flags & FLAG_PROXY)) {
        child->parent = parent;
        child->slot = slot;
    }
    sprite_changed(parent);
}

void ej_sprite_leave_parent(ej_sprite *child)
{
    if (!child->parent)
        return;
    unsettle(child);
    if (child->parent->type == EJ_SPRITE_GROUP)
        group_of(child->parent)->count--;
    ej_sprite_fill_slot(child->parent, child->slot, NULL);
    child->parent = NULL;
}

ej_status ej_sprite_place_child(void *memory, ej_sprite *sprite, uint32_t slot)
{
    if (!ej_sprite_slot_is_untouched(sprite, slot))
        return FAIL(context_of(sprite), EJ_BAD_ARGUMENT, "slot %u is not untouched", slot);
    TRY(ej_sprite_need_usual_room(sprite));
    sprite_init_child(memory, sprite, slot);
    ej_sprite_fill_slot(sprite, slot, memory);
    return EJ_OK;
}

static ej_status make_child(ej_sprite *sprite, uint32_t slot)
{
    if (!(sprite->flags & FLAG_OWNED))
        return FAIL(context_of(sprite), EJ_BAD_ARGUMENT, "the child must be placed first");
    ej_sprite placed, *child;
    sprite_init_child(&placed, sprite, slot);
    TRY(ej_sprite_need_usual_room(sprite));
    TRY(ej_sprite_own(&placed, &child));
    ej_sprite_fill_slot(sprite, slot, child);
    return EJ_OK;
}

ej_status ej_sprite_fetch(ej_sprite *sprite, uint32_t slot, ej_sprite **child)
{
    TRY(check_slot(sprite, slot));
    if (slot_is_untouched(sprite, slot))
        TRY(make_child(sprite, slot));
    *child = touched_child(sprite, slot);
    return EJ_OK;
}

static ej_status search_below(const ej_sprite *sprite, const ej_sprite *sought, uint32_t depth,
                              bool *found)
{
    *found = sprite == sought;
    if (*found || !(sprite->flags & FLAG_TOUCHED))
        return EJ_OK;
    TRY(descend(sprite, depth, ej_sprite_slot_count(sprite)));
    for (uint32_t slot = 0; slot < ej_sprite_slot_count(sprite) && !*found; slot++)
        if (touched_child(sprite, slot))
            TRY(search_below(touched_child(sprite, slot), sought, depth + 1, found));
    return EJ_OK;
}

/* Ancestors are known up to a proxy, which has no parent. Only then is the search downward. */
ej_status ej_sprite_check_adoption(const ej_sprite *parent, ej_string name, const ej_sprite *child)
{
    if (context_of(child) != context_of(parent))
        return FAIL(context_of(parent), EJ_BAD_ARGUMENT, "the child belongs to another context");
    const ej_sprite *top = parent;
    uint32_t levels = 1;
    for (; top != child && top->parent; levels++)
        top = top->parent;
    bool found = top == child;
    begin_walk(child);
    if (!found && top->flags & FLAG_PROXY)
        TRY(search_below(child, top, 0, &found));
    if (!found)
        return check_depth(parent, levels - 1);
    const char *cause = child == parent ? "they are the same" : "it is that sprite's ancestor";
    if (parent->type == EJ_SPRITE_GROUP)
        return FAIL(context_of(parent), EJ_BAD_ARGUMENT,
                    "adding the sprite to the group would make a cycle: %s", cause);
    return FAIL(context_of(parent), EJ_BAD_ARGUMENT,
                "mounting sprite %u as \"%.*s\" of sprite %u would make a cycle: %s",
                entry_of(child)->id, STRING_ARGS(name), entry_of(parent)->id, cause);
}

static void inherit_message(const ej_sprite *parent, uint32_t slot, ej_sprite *child)
{
    ej_sprite untouched;
    const ej_sprite *former = touched_child(parent, slot);
    if (slot_is_untouched(parent, slot)) {
        sprite_init_child(&untouched, parent, slot);
        former = &untouched;
    }
    if (former && former->type == EJ_SPRITE_ANCHOR)
        ej_sprite_set_flag(child, EJ_FLAG_MESSAGE, former->flags & EJ_FLAG_MESSAGE);
}

ej_status ej_sprite_mount(ej_sprite *sprite, uint32_t slot, ej_sprite *child, ej_sprite **replaced)
{
    TRY(ej_sprite_expect(sprite, EJ_SPRITE_ANIMATION, "slots to mount in"));
    TRY(check_slot(sprite, slot));
    if (child)
        TRY(ej_sprite_check_adoption(sprite, ej_sprite_slot_name(sprite, slot), child));
    TRY(ej_sprite_need_usual_room(sprite));

    ej_sprite *former = touched_child(sprite, slot);
    if (former && (former == child || former->flags & FLAG_PROXY))
        former = NULL;
    if (child) {
        inherit_message(sprite, slot, child);
        ej_sprite_leave_parent(child);
    }
    if (former)
        former->parent = NULL;
    ej_sprite_fill_slot(sprite, slot, child);
    if (replaced)
        *replaced = former;
    else
        ej_sprite_free(former);
    return EJ_OK;
}

/* The first child from `slot` on that goes when its parent does. Others are let go. */
static ej_sprite *next_owned_child(ej_sprite *sprite, uint32_t slot)
{
    for (; sprite->flags & FLAG_TOUCHED && slot < ej_sprite_slot_count(sprite); slot++) {
        ej_sprite *child = touched_child(sprite, slot);
        if (child && child->flags & FLAG_OWNED && !(child->flags & FLAG_PROXY))
            return child;
        if (child) {
            child->flags &= ~FLAG_INDEXED;
            child->parent = NULL;
        }
    }
    return NULL;
}

/* Without recursion, since mounting whole trees can nest them without limit. */
void ej_sprite_free(ej_sprite *sprite)
{
    if (!sprite || !(sprite->flags & FLAG_OWNED))
        return;
    ej_sprite_leave_parent(sprite);
    for (uint32_t slot = 0; sprite;) {
        ej_sprite *child = next_owned_child(sprite, slot), *parent = sprite->parent;
        slot = child ? 0 : sprite->slot + 1;
        if (!child)
            ej_sprite_release(sprite);
        sprite = child ? child : parent;
    }
}
