/* A pack's sprites as the entries of a description. */
#include "style.h"
#include "unpack.h"

#include <ejoy2d/inspect.h>

static void append_integer(lua_State *L, lua_Integer value)
{
    lua_pushinteger(L, value);
    append(L);
}

static void set_float(lua_State *L, const char *key, float value)
{
    if (value == 0)
        return;
    ejl_push_float(L, value);
    lua_setfield(L, -2, key);
}

static void set_points(lua_State *L, const ej_pack *pack, uint32_t piece, bool on_screen)
{
    const uint32_t count = ej_inspect_piece(pack, piece).point_count;
    lua_createtable(L, (int)(2 * count), 0);
    for (uint32_t i = 0; i < count; i++) {
        const ej_point point = ej_inspect_point(pack, piece, i);
        append_integer(L, on_screen ? point.x : point.u);
        append_integer(L, on_screen ? point.y : point.v);
    }
    lua_setfield(L, -2, on_screen ? "screen" : "src");
}

static void add_pieces(lua_State *L, const ej_pack *pack, const ej_stored_sprite *sprite)
{
    for (uint32_t i = sprite->pieces.first; i < sprite->pieces.end;
         i = ej_inspect_piece(pack, i).next) {
        lua_newtable(L);
        set_integer(L, "tex", (lua_Integer)ej_inspect_piece(pack, i).texture + 1, 0);
        set_points(L, pack, i, false);
        set_points(L, pack, i, true);
        append(L);
    }
    if (!sprite->slice)
        return;
    lua_newtable(L);
    for (int i = 0; i < 4; i++) {
        ejl_push_float(L, sprite->slice[i]);
        append(L);
    }
    lua_setfield(L, -2, "slice");
}

static void set_matrix(lua_State *L, const ej_matrix *m)
{
    const int32_t numbers[] = {m->a, m->b, m->c, m->d, m->x, m->y};
    lua_createtable(L, COUNT_OF(numbers), 0);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        append_integer(L, numbers[i]);
    lua_setfield(L, -2, "mat");
}

static void push_part(lua_State *L, const ej_part *part)
{
    const bool is_moved = memcmp(&part->matrix, &IDENTITY, sizeof(ej_matrix)) != 0;
    if (!is_moved && part->color == UINT32_MAX && part->additive == 0 && !part->touch) {
        lua_pushinteger(L, part->component);
        return;
    }
    lua_newtable(L);
    set_integer(L, "index", part->component, -1);
    set_integer(L, "color", part->color, UINT32_MAX);
    set_integer(L, "add", part->additive, 0);
    set_switch(L, "touch", part->touch);
    if (is_moved)
        set_matrix(L, &part->matrix);
}

static void push_frame(lua_State *L, const ej_pack *pack, const ej_stored_sprite *sprite,
                       uint32_t index)
{
    const ej_stored_frame frame = ej_inspect_frame(pack, index);
    const bool is_very_first = index == ej_inspect_action(pack, sprite->actions.first).frames.first;
    lua_newtable(L);
    set_float(L, "duration", frame.duration);
    for (uint32_t i = frame.parts.first; i < frame.parts.end; i++) {
        ej_part part = ej_inspect_part(pack, i);
        part.touch = is_very_first &&
                     ej_inspect_component(pack, sprite->components.first + part.component).touch;
        push_part(L, &part);
        append(L);
    }
}

static void add_animation(lua_State *L, const ej_pack *pack, const ej_stored_sprite *sprite)
{
    lua_newtable(L);
    for (uint32_t i = sprite->components.first; i < sprite->components.end; i++) {
        const ej_stored_component component = ej_inspect_component(pack, i);
        lua_newtable(L);
        set_integer(L, "id", component.id, EJ_ANCHOR_ID);
        set_string(L, "name", component.name);
        append(L);
    }
    lua_setfield(L, -2, "component");
    for (uint32_t i = sprite->actions.first; i < sprite->actions.end; i++) {
        const ej_stored_action action = ej_inspect_action(pack, i);
        lua_newtable(L);
        set_string(L, "action", action.name);
        set_float(L, "rate", action.rate);
        for (uint32_t j = action.frames.first; j < action.frames.end; j++) {
            push_frame(L, pack, sprite, j);
            append(L);
        }
        append(L);
    }
}

/* The size and the height default to each other, so they are always given. */
static void add_label(lua_State *L, const ej_pack *pack, const ej_stored_sprite *sprite)
{
#define NAME(name, kind, member) #name,
    static const char *const names[] = {STYLE_FIELDS(NAME) "color"};
#undef NAME
    (void)pack;
    const ej_text_style plain = ejl_plain_style();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ejl_push_style_field(L, &sprite->label, names[i]);
        ejl_push_style_field(L, &plain, names[i]);
        const bool is_usual = lua_rawequal(L, -1, -2);
        lua_pop(L, is_usual ? 2 : 1);
        if (!is_usual)
            lua_setfield(L, -2, names[i]);
    }
    set_integer(L, "size", sprite->label.size, -1);
    set_integer(L, "height", sprite->label.height, -1);
    ejl_push_float(L, sprite->label.outline_width);
    lua_setfield(L, -2, "outline_width");
}

static void add_panel(lua_State *L, const ej_pack *pack, const ej_stored_sprite *sprite)
{
    (void)pack;
    set_integer(L, "width", sprite->width, 0);
    set_integer(L, "height", sprite->height, 0);
    set_switch(L, "scissor", sprite->scissor);
}

static const struct {
    const char *name;
    void (*add_fields)(lua_State *, const ej_pack *, const ej_stored_sprite *);
} sprite_types[] = {
    [EJ_SPRITE_PICTURE] = {"picture", add_pieces},
    [EJ_SPRITE_ANIMATION] = {"animation", add_animation},
    [EJ_SPRITE_POLYGON] = {"polygon", add_pieces},
    [EJ_SPRITE_LABEL] = {"label", add_label},
    [EJ_SPRITE_PANEL] = {"panel", add_panel},
};

void ejl_append_sprites(lua_State *L, const ej_pack *pack)
{
    const ej_run sprites = ej_inspect_sprites(pack);
    for (uint32_t i = sprites.first; i < sprites.end; i++) {
        const ej_stored_sprite sprite = ej_inspect_sprite(pack, i);
        if (sprite.type >= COUNT_OF(sprite_types) || !sprite_types[sprite.type].name)
            continue;
        push_entry(L, sprite_types[sprite.type].name);
        set_integer(L, "id", sprite.id, -1);
        set_string(L, "export", sprite.name);
        sprite_types[sprite.type].add_fields(L, pack, &sprite);
        append(L);
    }
}
