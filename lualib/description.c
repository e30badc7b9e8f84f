/* Reads a description into the builder, without changing it. */
#include "description_reader.h"
#include "style.h"

/* Calls `read` with each item of the list on top of the stack. */
static inline void each_item(struct reader *reader, ej_item item, void (*read)(struct reader *))
{
    for (lua_Integer i = 1; lua_geti(reader->L, -1, i) != LUA_TNIL; i++) {
        reader->item = item;
        read(reader);
        lua_pop(reader->L, 1);
    }
    lua_pop(reader->L, 1);
}

/* It leaves the numbers on the stack. */
static inline ej_matrix read_matrix(const struct reader *reader, const char *field)
{
    int32_t n[6];
    for (int i = 0; i < 6; i++) {
        lua_geti(reader->L, -1 - i, i + 1);
        n[i] = (int32_t)top_integer(reader, field, i + 1, INT32_MIN, INT32_MAX);
    }
    return (ej_matrix){n[0], n[1], n[2], n[3], n[4], n[5]};
}

/* Without `screen`, a piece shows at its own size, with its top left at the origin. */
static void show_at_own_size(ej_point *points, lua_Integer count)
{
    int32_t left = UINT16_MAX, top = UINT16_MAX;
    for (lua_Integer i = 0; i < count; i++) {
        left = points[i].u < left ? points[i].u : left;
        top = points[i].v < top ? points[i].v : top;
    }
    for (lua_Integer i = 0; i < count; i++) {
        points[i].x = (points[i].u - left) * EJ_MATRIX_PIXEL;
        points[i].y = (points[i].v - top) * EJ_MATRIX_PIXEL;
    }
}

static void read_piece(struct reader *reader)
{
    enum { MOST_NUMBERS = 1 << 25 };
    lua_State *L = reader->L;
    const int piece = lua_gettop(L), src = piece + 1, screen = piece + 2;
    expect_table(reader, "it");
    const int64_t texture = integer_field(reader, "tex", 1, INT32_MAX, 1);
    lua_getfield(L, piece, "src");
    expect_table(reader, "src");
    const lua_Integer numbers = luaL_len(L, src), count = numbers / 2;
    if (numbers < 0 || numbers > MOST_NUMBERS || numbers % 2 != 0)
        ejl_reject(reader, "src has %I numbers, but each point needs two", numbers);
    const bool has_screen = lua_getfield(L, piece, "screen") != LUA_TNIL;
    if (has_screen)
        expect_table(reader, "screen");
    if (has_screen && luaL_len(L, screen) != numbers)
        ejl_reject(reader, "src has %I numbers, but screen has %I", numbers, luaL_len(L, screen));

    ej_point quad[4];
    ej_point *points = count <= 4 ? quad : lua_newuserdata(L, (size_t)count * sizeof *points);
    for (lua_Integer i = 0; i < count; i++) {
        points[i].u = (uint16_t)integer_item(reader, src, "src", 2 * i + 1, 0, UINT16_MAX);
        points[i].v = (uint16_t)integer_item(reader, src, "src", 2 * i + 2, 0, UINT16_MAX);
    }
    for (lua_Integer i = 0; has_screen && i < count; i++) {
        points[i].x = integer_item(reader, screen, "screen", 2 * i + 1, INT32_MIN, INT32_MAX);
        points[i].y = integer_item(reader, screen, "screen", 2 * i + 2, INT32_MIN, INT32_MAX);
    }
    if (!has_screen)
        show_at_own_size(points, count);
    check_status(
        L, ej_builder_add_piece(reader->builder, (uint32_t)texture - 1, points, (size_t)count));
    lua_settop(L, piece);
}

static void read_pieces(struct reader *reader)
{
    each_item(reader, EJ_ITEM_PIECE, read_piece);
}

static void read_picture(struct reader *reader)
{
    ejl_read_slice(reader);
    read_pieces(reader);
}

static void read_component(struct reader *reader)
{
    expect_table(reader, "it");
    const int64_t id = ejl_sprite_field(reader, "id", EJ_ANCHOR_ID);
    const ej_string name = push_name(reader, -1, "name");
    check_status(reader->L, ej_builder_add_component(reader->builder, (uint32_t)id, name));
    lua_pop(reader->L, 1);
    reader->components++;
}

/* It leaves the value on the stack. */
static inline int64_t part_field(const struct reader *reader, int table, enum key key, int64_t low,
                                 int64_t high, int64_t fallback)
{
    push_key(reader->L, key);
    if (is_absent(reader->L, lua_gettable(reader->L, table)))
        return fallback;
    return top_integer(reader, ejl_key_names[key], 0, low, high);
}

/* Parts are most of a description, so their values are popped all at once. */
static void read_part_fields(const struct reader *reader, ej_part *part)
{
    lua_State *L = reader->L;
    const int table = lua_gettop(L);
    const int64_t index = part_field(reader, table, KEY_INDEX, 0, INT32_MAX, -1);
    if (index < 0 && reader->components > 1)
        ejl_reject(reader, "index is missing");
    part->component = index < 0 ? 0 : (uint32_t)index;
    part->color =
        (uint32_t)part_field(reader, table, KEY_COLOR, INT32_MIN, UINT32_MAX, part->color);
    part->additive = (uint32_t)part_field(reader, table, KEY_ADD, INT32_MIN, UINT32_MAX, 0);
    part->touch = reader->in_first_frame && ejl_boolean_field(L, table, "touch");

    push_key(L, KEY_MAT);
    const int type = lua_gettable(L, table);
    part->shares_matrix = type != LUA_TTABLE && !is_absent(L, type);
    if (type == LUA_TTABLE)
        part->matrix = read_matrix(reader, "mat");
    if (part->shares_matrix)
        part->matrix_index = (uint32_t)top_integer(reader, "mat", 0, 0, INT32_MAX);
    lua_settop(L, table);
}

static void read_part(struct reader *reader)
{
    ej_part part = {.matrix = IDENTITY, .color = 0xffffffff};
    if (lua_istable(reader->L, -1)) {
        read_part_fields(reader, &part);
    } else {
        lua_pushvalue(reader->L, -1);
        part.component = (uint32_t)take_integer(reader, "index", 0, 0, INT32_MAX);
    }
    check_status(reader->L, ej_builder_add_part(reader->builder, &part));
}

static bool read_timing(const struct reader *reader, const char *field, double *value)
{
    const bool is_given = !is_absent(reader->L, lua_getfield(reader->L, -1, field));
    if (is_given && !lua_isnumber(reader->L, -1))
        ejl_reject(reader, "%s is %s, not a number", field, ejl_describe(reader->L, -1));
    *value = lua_tonumber(reader->L, -1);
    lua_pop(reader->L, 1);
    return is_given;
}

static void read_frame(struct reader *reader)
{
    expect_table(reader, "it");
    double seconds;
    const bool has_duration = read_timing(reader, "duration", &seconds);
    check_status(reader->L, ej_builder_add_frame(reader->builder));
    if (has_duration)
        check_status(reader->L, ej_builder_set_duration(reader->builder, seconds));
    each_item(reader, EJ_ITEM_PART, read_part);
    reader->in_first_frame = false;
}

static void read_action(struct reader *reader)
{
    expect_table(reader, "it");
    double rate;
    const bool has_rate = read_timing(reader, "rate", &rate);
    check_status(reader->L,
                 ej_builder_add_action(reader->builder, push_name(reader, -1, "action")));
    lua_pop(reader->L, 1);
    if (has_rate)
        check_status(reader->L, ej_builder_set_rate(reader->builder, rate));
    each_item(reader, EJ_ITEM_FRAME, read_frame);
}

static void read_animation(struct reader *reader)
{
    reader->components = 0;
    reader->in_first_frame = true;
    if (lua_getfield(reader->L, -1, "component") != LUA_TNIL) {
        expect_table(reader, "component");
        each_item(reader, EJ_ITEM_COMPONENT, read_component);
    }
    lua_pop(reader->L, 1);
    each_item(reader, EJ_ITEM_ACTION, read_action);
}

static void read_label(struct reader *reader)
{
    const int label = lua_gettop(reader->L);
    ej_text_style style;
    const char *problem = ejl_read_style(reader->L, label, true, &style);
    if (problem)
        ejl_reject(reader, "%s", problem);
    check_status(reader->L, ej_builder_set_label(reader->builder, &style));
    lua_settop(reader->L, label);
}

static void read_panel(struct reader *reader)
{
    const int32_t width = (int32_t)integer_field(reader, "width", INT32_MIN, INT32_MAX, 0);
    const int32_t height = (int32_t)integer_field(reader, "height", INT32_MIN, INT32_MAX, 0);
    const bool scissor = ejl_boolean_field(reader->L, -1, "scissor");
    check_status(reader->L, ej_builder_set_panel(reader->builder, width, height, scissor));
}

static void read_matrices(struct reader *reader)
{
    lua_State *L = reader->L;
    const int list = lua_gettop(L);
    if (reader->has_matrices)
        ejl_reject(reader, "a description has at most one entry of the type \"matrix\"");
    reader->has_matrices = true;
    for (lua_Integer i = 1; lua_geti(L, list, i) != LUA_TNIL; i++) {
        const char *name = lua_pushfstring(L, "matrix %I", i - 1);
        lua_insert(L, -2);
        expect_table(reader, name);
        const ej_matrix matrix = read_matrix(reader, name);
        check_status(L, ej_builder_add_matrix(reader->builder, &matrix));
        lua_settop(L, list);
    }
    lua_settop(L, list);
}

static void refuse_include(struct reader *reader)
{
    ejl_reject(reader,
               "only a description in a file can include another; load it with simplepackage");
}

static const struct entry_type {
    const char *name;
    ej_sprite_type type; /* EJ_SPRITE_EMPTY: the entry is no sprite */
    void (*read)(struct reader *);
} entry_types[] = {
    {"picture", EJ_SPRITE_PICTURE, read_picture},
    {"animation", EJ_SPRITE_ANIMATION, read_animation},
    {"polygon", EJ_SPRITE_POLYGON, read_pieces},
    {"label", EJ_SPRITE_LABEL, read_label},
    {"pannel", EJ_SPRITE_PANEL, read_panel},
    {"panel", EJ_SPRITE_PANEL, read_panel},
    {"matrix", EJ_SPRITE_EMPTY, read_matrices},
    {"particle", EJ_SPRITE_EMPTY, NULL},
    {"texture", EJ_SPRITE_EMPTY, ejl_read_texture_entry},
    {"font", EJ_SPRITE_EMPTY, ejl_read_font_entry},
    {"emitter", EJ_SPRITE_EMPTY, ejl_read_emitter_entry},
    {"data", EJ_SPRITE_EMPTY, ejl_read_data_entry},
    {"include", EJ_SPRITE_EMPTY, refuse_include},
};

static const struct entry_type *find_type(const struct reader *reader)
{
    lua_State *L = reader->L;
    const int entry = lua_gettop(L);
    const char *name = lua_getfield(L, entry, "type") == LUA_TSTRING ? lua_tostring(L, -1) : "";
    for (size_t i = 0; i < COUNT_OF(entry_types); i++) {
        if (strcmp(entry_types[i].name, name) == 0) {
            lua_pop(L, 1);
            return &entry_types[i];
        }
    }
    const char *found = ejl_describe(L, -1), *whose = "";
    if (lua_getfield(L, entry, "id") != LUA_TNIL)
        whose = lua_pushfstring(L, " of sprite %s", ejl_describe(L, -1));
    ejl_reject(reader,
               "the type%s is %s, not picture, animation, polygon, label, panel, matrix, texture, "
               "font, emitter or data",
               whose, found);
}

static void read_entry(struct reader *reader)
{
    lua_State *L = reader->L;
    reader->entry++;
    reader->has_begun = false;
    expect_table(reader, "it");
    const struct entry_type *type = find_type(reader);
    if (type->type != EJ_SPRITE_EMPTY) {
        lua_getfield(L, -1, "id");
        const uint32_t id = (uint32_t)take_integer(reader, "id", 0, 0, INT32_MAX);
        check_status(
            L, ej_builder_begin(reader->builder, type->type, id, push_name(reader, -1, "export")));
        lua_pop(L, 1);
        reader->has_begun = true;
    }
    if (type->read)
        type->read(reader);
}

void ejl_read_description(lua_State *L, int index, ej_builder *builder)
{
    enum { STACK_NEEDED = 40 };
    luaL_checkstack(L, STACK_NEEDED, NULL);
    index = lua_absindex(L, index);
    lua_pushnil(L);
    struct reader reader = {.L = L, .builder = builder, .list = index, .exports = lua_gettop(L)};
    lua_pushvalue(L, index);
    each_item(&reader, EJ_ITEM_SPRITE, read_entry);
    lua_pop(L, 2);
}
