#include "ejoy2d/reload.h"

#include "ejoy2d/label.h"
#include "pack/style.h"
#include "sprite/emitter.h"
#include "sprite/label.h"

static bool is_drawing(uint32_t type)
{
    return type == EJ_SPRITE_PICTURE || type == EJ_SPRITE_POLYGON || type == EJ_SPRITE_ANIMATION;
}

static bool can_become(const ej_sprite *sprite, const struct pack_entry *entry)
{
    return entry &&
           (sprite->type == entry->type || (is_drawing(sprite->type) && is_drawing(entry->type)));
}

/* NULL if there is none. */
static const struct pack_entry *find_again(const ej_rebinding *rebinding, uint32_t index)
{
    const ej_pack *from = &rebinding->from->pack, *to = &rebinding->to->pack;
    const struct pack_entry *entry = &from->entries[index];
    if (index < STOCK_ENTRIES)
        return &to->entries[index];
    if (entry->name.offset != PACK_NO_STRING)
        return ej_pack_find(to, pack_text(from, entry->name));
    return entry->id <= to->max_id ? &to->entries[ej_pack_entry_of(to, entry->id)] : NULL;
}

static const struct pack_entry *counterpart(const ej_sprite *sprite, const ej_rebinding *rebinding)
{
    const ej_sprite *parent = sprite->parent;
    if (sprite->flags & FLAG_FETCHED && parent && parent->package == rebinding->to &&
        parent->type == EJ_SPRITE_ANIMATION)
        return &pack_of(parent)->entries[component_of(parent, sprite->slot)->entry];
    return find_again(rebinding, sprite->entry);
}

static ej_status rebind_look(ej_sprite *sprite, const ej_rebinding *rebinding)
{
    struct particle_look *look = NULL;
    if (sprite->type == EJ_SPRITE_ANCHOR && sprite->room)
        look = &anchor_of(sprite)->look;
    else if (sprite->type == EJ_SPRITE_EMITTER && emitter_of(sprite))
        look = &emitter_of(sprite)->look;
    if (!look || look->package != rebinding->from)
        return EJ_OK;
    const struct pack_entry *picture = find_again(rebinding, look->picture);
    if (!picture || !entry_has_quads(picture))
        return FAIL(context_of(sprite), EJ_NOT_FOUND, "the new package lacks a particle's picture");
    *look =
        (struct particle_look){rebinding->to, (uint32_t)(picture - rebinding->to->pack.entries)};
    return EJ_OK;
}

/* What the new description changed wins; the rest stays as the program set it. */
static ej_status restyle(ej_sprite *label, const ej_pack *pack, const struct pack_entry *entry)
{
    if (!ej_label_state(label))
        return EJ_OK;
    const ej_text_style before = ej_style_load(
                            pack_of(label), &pack_of(label)->labels[entry_of(label)->items.first]),
                        after = ej_style_load(pack, &pack->labels[entry->items.first]);
    ej_text_style style = ej_label_style(label);
    style.font = strings_equal(before.font, after.font) ? style.font : after.font;
#define FOLLOW(field) (style.field = before.field == after.field ? style.field : after.field)
    FOLLOW(size), FOLLOW(width), FOLLOW(height), FOLLOW(color), FOLLOW(align), FOLLOW(valign);
    FOLLOW(letter_spacing), FOLLOW(line_spacing), FOLLOW(shrink), FOLLOW(ellipsis);
    FOLLOW(outline_width), FOLLOW(outline_color);
    FOLLOW(shadow_x), FOLLOW(shadow_y), FOLLOW(shadow_color);
#undef FOLLOW
    return ej_label_set_style(label, &style);
}

static bool find_free_slot(const ej_sprite *sprite, ej_string name, uint32_t former, uint32_t *slot)
{
    const uint32_t count = ej_sprite_slot_count(sprite);
    *slot = former;
    if (!name.bytes)
        return former < count && !ej_sprite_slot_name(sprite, former).bytes;
    for (*slot = 0; *slot < count; ++*slot)
        if (!slots_of(sprite)[*slot] &&
            pack_is_named(pack_of(sprite), component_of(sprite, *slot)->name, name))
            return true;
    return false;
}

/* `before` is a copy of the sprite as it was. A described child that the new slot does not suit
 * gives way to the one that is described there now. */
static bool keep_child(ej_sprite *sprite, const ej_sprite *before, uint32_t former,
                       ej_sprite *child)
{
    uint32_t slot;
    if (!find_free_slot(sprite, ej_sprite_slot_name(before, former), former, &slot))
        return false;
    if (child != sprite && child->package == before->package &&
        child->entry == component_of(before, former)->entry) {
        if (!can_become(child, &pack_of(sprite)->entries[component_of(sprite, slot)->entry]))
            return false;
        child->flags |= FLAG_FETCHED;
    }
    ej_sprite_fill_slot(sprite, slot, child == sprite ? NULL : child);
    return true;
}

static void let_go(ej_sprite *child, const ej_rebinding *rebinding)
{
    child->parent = NULL;
    if (rebinding->orphaned)
        rebinding->orphaned(rebinding->user, child);
    else
        ej_sprite_free(child);
}

static void become(ej_sprite *sprite, const ej_package *package, const struct pack_entry *entry)
{
    const ej_string action = ej_sprite_get_action(sprite);
    ej_sprite before, after;
    sprite_init(&before, sprite->package, sprite->entry);
    sprite_init(&after, package, (uint32_t)(entry - package->pack.entries));
    if (after.type != sprite->type)
        ej_sprite_stop(sprite);
    if ((before.flags ^ after.flags) & EJ_FLAG_SCISSOR)
        ej_sprite_set_flag(sprite, EJ_FLAG_SCISSOR, after.flags & EJ_FLAG_SCISSOR);
    sprite->package = package;
    sprite->entry = after.entry;
    sprite->type = after.type;
    sprite->flags &= ~(FLAG_FETCHED | FLAG_TOUCHED);
    uint32_t index;
    const bool has_action =
        sprite->type == EJ_SPRITE_ANIMATION && ej_sprite_find_action(sprite, action, &index);
    sprite->action = has_action ? (uint16_t)index : 0;
    sprite_changed(sprite);
}

static ej_status become_with_children(ej_sprite *sprite, const ej_rebinding *rebinding,
                                      const struct pack_entry *entry)
{
    const uint32_t count = ej_sprite_slot_count(sprite);
    const size_t size = count * sizeof(ej_sprite *);
    ej_sprite **children = ej_allocate(context_of(sprite), size);
    if (!children)
        return EJ_NO_MEMORY;
    memcpy(children, slots_of(sprite), size);
    memset(slots_of(sprite), 0, size);
    const ej_sprite before = *sprite;
    become(sprite, rebinding->to, entry);
    for (uint32_t slot = 0; slot < count; slot++) {
        ej_sprite *child = children[slot];
        if (child && !keep_child(sprite, &before, slot, child) && child != sprite &&
            !(child->flags & FLAG_PROXY))
            let_go(child, rebinding);
    }
    ej_release(context_of(sprite), children, size);
    return EJ_OK;
}

static ej_status rebind_self(ej_sprite *sprite, const ej_rebinding *rebinding)
{
    if (sprite->package != rebinding->from)
        return EJ_OK;
    const struct pack_entry *entry = counterpart(sprite, rebinding);
    if (!can_become(sprite, entry))
        return FAIL(context_of(sprite), EJ_NOT_FOUND,
                    "the new package lacks sprite %u \"%.*s\", or has it as another type",
                    entry_of(sprite)->id,
                    STRING_ARGS(pack_text(pack_of(sprite), entry_of(sprite)->name)));
    if (entry->type == EJ_SPRITE_LABEL)
        TRY(restyle(sprite, &rebinding->to->pack, entry));
    if (entry->type == EJ_SPRITE_ANIMATION && sprite->room)
        TRY(ej_sprite_need_room(sprite, entry->items.count * sizeof(ej_sprite *)));
    if (sprite->flags & FLAG_TOUCHED)
        return become_with_children(sprite, rebinding, entry);
    become(sprite, rebinding->to, entry);
    return EJ_OK;
}

/* Goes on past what is not found, and notes it. */
static ej_status tolerate(ej_status status, ej_status *outcome)
{
    if (status != EJ_NOT_FOUND)
        return status;
    *outcome = status;
    return EJ_OK;
}

static ej_status rebind(ej_sprite *sprite, const ej_rebinding *rebinding, uint32_t depth,
                        bool whole_tree, ej_status *outcome)
{
    TRY(tolerate(rebind_self(sprite, rebinding), outcome));
    TRY(tolerate(rebind_look(sprite, rebinding), outcome));
    if (!whole_tree || !(sprite->flags & FLAG_TOUCHED))
        return EJ_OK;
    TRY(descend(sprite, depth, ej_sprite_slot_count(sprite)));
    for (uint32_t slot = 0; slot < ej_sprite_slot_count(sprite); slot++)
        if (touched_child(sprite, slot))
            TRY(rebind(touched_child(sprite, slot), rebinding, depth + 1, true, outcome));
    return EJ_OK;
}

static ej_status check_and_rebind(ej_sprite *sprite, const ej_rebinding *given, bool whole_tree)
{
    ej_rebinding rebinding;
    ej_status outcome = EJ_OK;
    ej_read_options(&rebinding, sizeof rebinding, given);
    if (!rebinding.from || !rebinding.to || rebinding.to->pack.context != context_of(sprite))
        return FAIL(context_of(sprite), EJ_BAD_ARGUMENT,
                    "rebinding needs two packages of the sprite's context");
    begin_walk(sprite);
    TRY(rebind(sprite, &rebinding, 0, whole_tree, &outcome));
    return outcome;
}

ej_status ej_sprite_rebind(ej_sprite *sprite, const ej_rebinding *rebinding)
{
    return check_and_rebind(sprite, rebinding, true);
}

ej_status ej_sprite_rebind_node(ej_sprite *sprite, const ej_rebinding *rebinding)
{
    return check_and_rebind(sprite, rebinding, false);
}
