/* Saying where in a package a mistake lies. */
#ifndef EJ_PACK_PLACE_H
#define EJ_PACK_PLACE_H

#include "ejoy2d/builder.h"
#include "pack/pack.h"

/* Numbers count from 1, as the lists of a description do. */
struct place {
    const struct pack_entry *entry;
    ej_item item;
    uint32_t number;        /* of the item */
    uint32_t action, frame; /* that hold a frame or a part */
};

/* Puts the place before the context's last error, and returns `status`. It reads only the pack's
 * strings and actions. */
ej_status ej_pack_blame(const ej_pack *pack, struct place place, ej_status status);

#define FAIL_AT(pack, place, status, ...) \
    (ej_set_error((pack)->context, __VA_ARGS__), ej_pack_blame(pack, place, status), (status))

static inline struct place place_of(const struct pack_entry *entry)
{
    return (struct place){.entry = entry, .item = EJ_ITEM_SPRITE};
}

static inline struct place place_of_item(const struct pack_entry *entry, ej_item item,
                                         uint32_t index)
{
    return (struct place){.entry = entry, .item = item, .number = index + 1};
}

#endif
