/* The door: every index and count in a blob is checked here, once. Bounds, timing and most flags
 * are taken on trust, because wrong ones can only spoil the picture. */
#include "pack/extras.h"
#include "pack/place.h"
#include "pack/style.h"

struct validator {
    const ej_pack *pack;
    /* No two sprites share items, which keeps the work in proportion to the blob's size. */
    struct pack_counts claimed;
};

#define REFUSE(pack, place, ...) FAIL_AT(pack, place, EJ_BAD_DATA, __VA_ARGS__)

#define CLAIM(validator, section, span, place)                            \
    claim((validator)->pack, #section, (validator)->pack->counts.section, \
          &(validator)->claimed.section, span, place)

static ej_status claim(const ej_pack *pack, const char *section, uint32_t total, uint32_t *claimed,
                       struct span span, struct place place)
{
    if (span.count > total - *claimed || span.first > total - span.count)
        return REFUSE(pack, place, "its %s lie outside their section", section);
    *claimed += span.count;
    return EJ_OK;
}

static bool is_string(const ej_pack *pack, struct pack_string string)
{
    if (string.offset == PACK_NO_STRING)
        return true;
    return string.offset <= pack->counts.strings &&
           string.length <= pack->counts.strings - string.offset;
}

static ej_status check_quads(struct validator *validator, const struct pack_entry *entry)
{
    const ej_pack *pack = validator->pack;
    TRY(CLAIM(validator, quads, entry->items, place_of(entry)));
    uint32_t pieces = 0, rest_of_piece = 0;
    for (uint32_t i = 0; i < entry->items.count; i++, rest_of_piece--) {
        const struct pack_quad *quad = &pack->quads[entry->items.first + i];
        bool starts = rest_of_piece == 0;
        if (starts) {
            pieces++;
            rest_of_piece = (quad->points - 1) / 2;
        }
        struct place place = place_of_item(entry, EJ_ITEM_PIECE, pieces - 1);
        if (starts ? quad->points < 3 || rest_of_piece > entry->items.count - i : quad->points != 0)
            return REFUSE(pack, place, "its count of points does not match its quads");
        if (quad->texture >= pack->texture_count)
            return REFUSE(pack, place, "texture %u, but there are %u", quad->texture + 1,
                          pack->texture_count);
    }
    return EJ_OK;
}

static ej_status check_components(struct validator *validator, const struct pack_entry *entry)
{
    const ej_pack *pack = validator->pack;
    TRY(CLAIM(validator, components, entry->items, place_of(entry)));
    for (uint32_t i = 0; i < entry->items.count; i++) {
        const struct pack_component *component = entry_component(pack, entry, i);
        struct place place = place_of_item(entry, EJ_ITEM_COMPONENT, i);
        if (component->entry >= (uint32_t)(entry - pack->entries))
            return REFUSE(pack, place, "it is not stored before the animation");
        if (!is_string(pack, component->name))
            return REFUSE(pack, place, "its name lies outside the strings");
    }
    return EJ_OK;
}

static ej_status check_parts(const ej_pack *pack, struct span parts, struct place place)
{
    const uint32_t components = place.entry->items.count, tints = pack->counts.tints;
    for (uint32_t i = 0; i < parts.count; i++) {
        const struct pack_part *part = &pack->parts[parts.first + i];
        if (part->component < components && part->tint < tints)
            continue;
        place = (struct place){place.entry, EJ_ITEM_PART, i + 1, place.action, place.number};
        if (part->tint >= tints)
            return REFUSE(pack, place, "its colours lie outside their section");
        return REFUSE(pack, place, "index %u, but there are %u components", part->component,
                      components);
    }
    return EJ_OK;
}

static ej_status check_action(struct validator *validator, const struct pack_entry *entry,
                              uint32_t index)
{
    const ej_pack *pack = validator->pack;
    const struct pack_action *action = &pack->actions[entry->actions.first + index];
    struct place place = place_of_item(entry, EJ_ITEM_ACTION, index);
    if (!is_string(pack, action->name))
        return REFUSE(pack, place, "its name lies outside the strings");
    TRY(CLAIM(validator, frames, action->frames, place));
    for (uint32_t i = 0; i < action->frames.count; i++) {
        struct span parts = pack->frames[action->frames.first + i].parts;
        place = (struct place){entry, EJ_ITEM_FRAME, i + 1, index + 1, 0};
        TRY(CLAIM(validator, parts, parts, place));
        TRY(check_parts(pack, parts, place));
    }
    return EJ_OK;
}

static ej_status check_animation(struct validator *validator, const struct pack_entry *entry)
{
    TRY(check_components(validator, entry));
    if (entry->actions.count == 0 || entry->actions.count > PACK_MAX_ACTIONS)
        return REFUSE(validator->pack, place_of(entry), "it has no action, or more than %d",
                      PACK_MAX_ACTIONS);
    TRY(CLAIM(validator, actions, entry->actions, place_of(entry)));
    for (uint32_t i = 0; i < entry->actions.count; i++)
        TRY(check_action(validator, entry, i));
    return EJ_OK;
}

static ej_status check_label(struct validator *validator, const struct pack_entry *entry)
{
    const ej_pack *pack = validator->pack;
    TRY(CLAIM(validator, labels, ((struct span){entry->items.first, 1}), place_of(entry)));
    const struct pack_label *label = &pack->labels[entry->items.first];
    if (!is_string(pack, label->font))
        return REFUSE(pack, place_of(entry), "its font's name lies outside the strings");
    ej_text_style stored = ej_style_load(pack, label), checked;
    if (ej_style_read(pack->context, &stored, &checked) != EJ_OK)
        return ej_pack_blame(pack, place_of(entry), EJ_BAD_DATA);
    return EJ_OK;
}

static ej_status check_slice(const ej_pack *pack, const struct pack_entry *entry)
{
    if (entry->type != EJ_SPRITE_PICTURE || entry->actions.first >= pack->counts.slices)
        return REFUSE(pack, place_of(entry), "its slice lies outside its section");
    if (!slice_is_valid(entry_slice(pack, entry)))
        return REFUSE(pack, place_of(entry), "its slice is out of range");
    return EJ_OK;
}

static ej_status check_contents(struct validator *validator, const struct pack_entry *entry)
{
    switch (entry->type) {
    case EJ_SPRITE_EMPTY:
    case EJ_SPRITE_ANCHOR:
        return EJ_OK;
    case EJ_SPRITE_PICTURE:
    case EJ_SPRITE_POLYGON:
        return check_quads(validator, entry);
    case EJ_SPRITE_ANIMATION:
        return check_animation(validator, entry);
    case EJ_SPRITE_LABEL:
        return check_label(validator, entry);
    case EJ_SPRITE_PANEL:
        return CLAIM(validator, panels, ((struct span){entry->items.first, 1}), place_of(entry));
    default:
        return REFUSE(validator->pack, place_of(entry), "unknown type %u", entry->type);
    }
}

static ej_status check_entry(struct validator *validator, const struct pack_entry *entry)
{
    const ej_pack *pack = validator->pack;
    if (!is_string(pack, entry->name))
        return FAIL(pack->context, EJ_BAD_DATA, "sprite %u: its name lies outside the strings",
                    entry->id);
    if (entry->id > pack->max_id)
        return REFUSE(pack, place_of(entry), "the highest id is %u", pack->max_id);
    TRY(check_contents(validator, entry));
    if (entry->flags & ENTRY_SLICED)
        TRY(check_slice(pack, entry));
    struct pack_summary summary;
    TRY(ej_pack_summarize(pack, entry, &summary));
    if (memcmp(&summary, &entry->summary, sizeof summary) != 0)
        return REFUSE(pack, place_of(entry), "its summary does not match its tree");
    return EJ_OK;
}

static ej_status check_indices(const ej_pack *pack)
{
    const struct pack_entry *entries = pack->entries;
    for (uint32_t i = 0; i < pack->counts.by_id; i++)
        if (pack->by_id[i] >= pack->counts.entries ||
            (i > 0 && entries[pack->by_id[i - 1]].id >= entries[pack->by_id[i]].id))
            return FAIL(pack->context, EJ_BAD_DATA, "the index of ids is wrong at item %u", i + 1);

    ej_string previous = {0};
    size_t unclaimed = pack->counts.strings; /* names that overlapped could add up to terabytes */
    for (uint32_t i = 0; i < pack->counts.by_name; i++) {
        ej_string name = {0};
        if (pack->by_name[i] < pack->counts.entries)
            name = pack_text(pack, entries[pack->by_name[i]].name);
        if (!name.bytes || name.length > unclaimed ||
            (i > 0 && ej_strings_compare(previous, name) >= 0))
            return FAIL(pack->context, EJ_BAD_DATA, "the index of names is wrong at item %u",
                        i + 1);
        previous = name;
        unclaimed -= name.length;
    }
    return EJ_OK;
}

static ej_status check_order(const ej_pack *pack)
{
    bool is_valid = pack->counts.order == 0 || pack->counts.order == pack->counts.by_id;
    for (uint32_t i = 0; i < pack->counts.order; i++)
        is_valid = is_valid && pack->order[i] < pack->counts.entries;
    return is_valid ? EJ_OK : FAIL(pack->context, EJ_BAD_DATA, "the order of sprites is wrong");
}

ej_status ej_pack_validate(const ej_pack *pack)
{
    if (pack->texture_count == 0 || pack->texture_count > PACK_MAX_TEXTURES)
        return FAIL(pack->context, EJ_BAD_DATA, "the package has %u textures, which is not 1 to %d",
                    pack->texture_count, PACK_MAX_TEXTURES);
    if (pack->counts.entries < STOCK_ENTRIES ||
        pack->entries[ENTRY_EMPTY].type != EJ_SPRITE_EMPTY ||
        pack->entries[ENTRY_ANCHOR].type != EJ_SPRITE_ANCHOR)
        return FAIL(pack->context, EJ_BAD_DATA, "the package lacks its two stock entries");
    for (uint32_t i = 0; i < pack->counts.tints; i++)
        if (pack->tints[i].additive > COLOR_RGB_MASK)
            return FAIL(pack->context, EJ_BAD_DATA, "additive %u has more than 24 bits", i + 1);

    struct validator validator = {.pack = pack};
    for (uint32_t i = 0; i < pack->counts.entries; i++)
        TRY(check_entry(&validator, &pack->entries[i]));
    TRY(check_indices(pack));
    TRY(check_order(pack));
    return ej_pack_validate_extras(pack);
}
