/* Reads a description into the builder, without changing it. Each function reads the table on top
 * of the stack, and leaves the stack as it found it. */
#include "modules.h"
#include "style.h"

#include <math.h>

struct reader {
    lua_State *L;
    ej_builder *builder;
    lua_Integer entry; /* its position in the list */
    bool has_begun;    /* so the builder knows which sprite this is */
    ej_item item;      /* that is being read */
    uint32_t components;
    bool in_first_frame, has_matrices;
};

static _Noreturn void reject(const struct reader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *problem = lua_pushvfstring(reader->L, format, arguments);
    va_end(arguments);
    if (!reader->has_begun)
        ejl_raise(reader->L, "entry %I: %s", reader->entry, problem);
    ej_builder_reject(reader->builder, reader->item, problem);
    ejl_raise(reader->L, "%s", ej_context_error(context_of(reader->L)));
}

static void expect_table(const struct reader *reader, const char *what)
{
    if (!lua_istable(reader->L, -1))
        reject(reader, "%s is %s, not a table", what, ejl_describe(reader->L, -1));
}

static _Noreturn void reject_number(const struct reader *reader, const char *field,
                                    lua_Integer item, lua_Integer low, lua_Integer high)
{
    lua_State *L = reader->L;
    const bool is_missing = lua_isnil(L, -1), is_number = lua_isnumber(L, -1);
    const char *found = ejl_describe(L, -1);
    field = item > 0 ? lua_pushfstring(L, "%s[%I]", field, item) : field;
    if (is_missing)
        reject(reader, "%s is missing", field);
    if (is_number)
        reject(reader, "%s is %s, which is not %I to %I", field, found, low, high);
    reject(reader, "%s is %s, not a number", field, found);
}

/* The number on top, truncated. `item` is its position if `field` is a list. */
static inline int64_t top_integer(const struct reader *reader, const char *field, lua_Integer item,
                                  int64_t low, int64_t high)
{
    int is_number;
    const lua_Number number = lua_tonumberx(reader->L, -1, &is_number);
    if (!is_number || !(number > (lua_Number)low - 1 && number < (lua_Number)high + 1))
        reject_number(reader, field, item, low, high);
    return (int64_t)number;
}

static int64_t take_integer(const struct reader *reader, const char *field, lua_Integer item,
                            int64_t low, int64_t high)
{
    const int64_t number = top_integer(reader, field, item, low, high);
    lua_pop(reader->L, 1);
    return number;
}

/* ejoy2d takes false for absent, which `color = tinted and 0xff808080` relies on. */
static inline bool is_absent(lua_State *L, int type)
{
    return type == LUA_TNIL || (type == LUA_TBOOLEAN && !lua_toboolean(L, -1));
}

static inline int64_t integer_field(const struct reader *reader, const char *field, int64_t low,
                                    int64_t high, int64_t fallback)
{
    if (!is_absent(reader->L, lua_getfield(reader->L, -1, field)))
        return take_integer(reader, field, 0, low, high);
    lua_pop(reader->L, 1);
    return fallback;
}

static inline int32_t integer_item(const struct reader *reader, int list, const char *field,
                                   lua_Integer item, int32_t low, int32_t high)
{
    lua_geti(reader->L, list, item);
    return (int32_t)take_integer(reader, field, item, low, high);
}

/* Pushes the field, so that the name stays alive. */
static ej_string push_name(const struct reader *reader, int table, const char *field)
{
    lua_getfield(reader->L, table, field);
    if (lua_toboolean(reader->L, -1) && !lua_isstring(reader->L, -1))
        reject(reader, "%s is %s, not a string", field, ejl_describe(reader->L, -1));
    return optional_string(reader->L, -1);
}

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
        reject(reader, "src has %I numbers, but each point needs two", numbers);
    const bool has_screen = lua_getfield(L, piece, "screen") != LUA_TNIL;
    if (has_screen)
        expect_table(reader, "screen");
    if (has_screen && luaL_len(L, screen) != numbers)
        reject(reader, "src has %I numbers, but screen has %I", numbers, luaL_len(L, screen));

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

static void read_component(struct reader *reader)
{
    expect_table(reader, "it");
    const int64_t id = integer_field(reader, "id", 0, INT32_MAX, EJ_ANCHOR_ID);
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
        reject(reader, "index is missing");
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
    ej_part part = {.matrix = {EJ_MATRIX_ONE, 0, 0, EJ_MATRIX_ONE, 0, 0}, .color = 0xffffffff};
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
        reject(reader, "%s is %s, not a number", field, ejl_describe(reader->L, -1));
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
        reject(reader, "%s", problem);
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
        reject(reader, "a description has at most one entry of the type \"matrix\"");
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

static const struct entry_type {
    const char *name;
    ej_sprite_type type; /* EJ_SPRITE_EMPTY: the entry is no sprite */
    void (*read)(struct reader *);
} entry_types[] = {
    {"picture", EJ_SPRITE_PICTURE, read_pieces}, {"animation", EJ_SPRITE_ANIMATION, read_animation},
    {"polygon", EJ_SPRITE_POLYGON, read_pieces}, {"label", EJ_SPRITE_LABEL, read_label},
    {"pannel", EJ_SPRITE_PANEL, read_panel},     {"panel", EJ_SPRITE_PANEL, read_panel},
    {"matrix", EJ_SPRITE_EMPTY, read_matrices},  {"particle", EJ_SPRITE_EMPTY, NULL},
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
    reject(reader, "the type%s is %s, not picture, animation, polygon, label, pannel or matrix",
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
    struct reader reader = {.L = L, .builder = builder};
    luaL_checkstack(L, STACK_NEEDED, NULL);
    lua_pushvalue(L, index);
    each_item(&reader, EJ_ITEM_SPRITE, read_entry);
    lua_pop(L, 1);
}
