/* The extras: what a pack holds besides sprites. They are texture settings, fonts, emitters and
 * data. */
#ifndef EJ_PACK_EXTRAS_H
#define EJ_PACK_EXTRAS_H

#include "pack/pack.h"

static inline ej_string pack_note(const ej_pack *pack, struct pack_string string)
{
    return string_in(pack->notes, string);
}

static inline bool border_is_valid(float width)
{
    return width >= 0 && width <= UINT16_MAX;
}

static inline bool slice_is_valid(const struct pack_slice *slice)
{
    return border_is_valid(slice->left) && border_is_valid(slice->top) &&
           border_is_valid(slice->right) && border_is_valid(slice->bottom);
}

/* All but the name. */
struct pack_emitter ej_emitter_store(const ej_emitter_entry *emitter);

/* Needs the pack's entries and both of their indices to be valid. */
ej_status ej_pack_validate_extras(const ej_pack *pack);

#endif
