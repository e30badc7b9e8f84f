#include "pack/place.h"

static void blame_action(const ej_pack *pack, const struct pack_entry *entry, uint32_t number)
{
    ej_string name = pack_text(pack, pack->actions[entry->actions.first + number - 1].name);
    char rest[sizeof pack->context->error];
    memcpy(rest, pack->context->error, sizeof rest);
    if (name.bytes)
        ej_set_error(pack->context, "action \"%.*s\", %s", STRING_ARGS(name), rest);
    else
        ej_set_error(pack->context, "action %u, %s", number, rest);
}

static void blame_item(const ej_pack *pack, struct place place)
{
    static const char *const nouns[] = {[EJ_ITEM_PIECE] = "piece",
                                        [EJ_ITEM_COMPONENT] = "component",
                                        [EJ_ITEM_ACTION] = "action",
                                        [EJ_ITEM_FRAME] = "frame"};
    bool is_quad = place.item == EJ_ITEM_PIECE && place.entry->type == EJ_SPRITE_PICTURE;
    if (place.item == EJ_ITEM_PART)
        ej_locate_error(pack->context, "frame %u, part %u", place.frame, place.number);
    else
        ej_locate_error(pack->context, "%s %u", is_quad ? "quad" : nouns[place.item], place.number);
    if (place.item >= EJ_ITEM_FRAME && place.action > 0)
        blame_action(pack, place.entry, place.action);
}

ej_status ej_pack_blame(const ej_pack *pack, struct place place, ej_status status)
{
    if (place.item != EJ_ITEM_SPRITE)
        blame_item(pack, place);
    char rest[sizeof pack->context->error];
    memcpy(rest, pack->context->error, sizeof rest);
    const char *joint = place.item == EJ_ITEM_SPRITE ? ":" : ",";
    ej_string name = pack_text(pack, place.entry->name);
    if (name.bytes)
        ej_set_error(pack->context, "sprite %u \"%.*s\"%s %s", place.entry->id, STRING_ARGS(name),
                     joint, rest);
    else
        ej_set_error(pack->context, "sprite %u%s %s", place.entry->id, joint, rest);
    return status;
}
