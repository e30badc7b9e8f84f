/* What the files that read a description share. Each function reads the value on top of the stack,
 * and leaves the stack as it found it, unless it says otherwise. */
#ifndef EJ_LUALIB_DESCRIPTION_READER_H
#define EJ_LUALIB_DESCRIPTION_READER_H

#include "modules.h"

struct reader {
    lua_State *L;
    ej_builder *builder;
    int list;          /* the description's place on the stack */
    int exports;       /* likewise for its ids by name, which are nil until one is needed */
    lua_Integer entry; /* its position in the list */
    bool has_begun;    /* so the builder knows which sprite this is */
    ej_item item;      /* that is being read */
    uint32_t components;
    bool in_first_frame, has_matrices;
};

/* Raises an error that begins with the reader's place. */
_Noreturn void ejl_reject(const struct reader *reader, const char *format, ...);
_Noreturn void ejl_reject_number(const struct reader *reader, const char *field, lua_Integer item,
                                 lua_Integer low, lua_Integer high);

/* A field that gives a sprite by its id or its export name. */
int64_t ejl_sprite_field(const struct reader *reader, const char *field, int64_t fallback);

/* description_extras.c */
void ejl_read_slice(struct reader *reader);
void ejl_read_texture_entry(struct reader *reader);
void ejl_read_font_entry(struct reader *reader);
void ejl_read_emitter_entry(struct reader *reader);
void ejl_read_data_entry(struct reader *reader);

static inline void expect_table(const struct reader *reader, const char *what)
{
    if (!lua_istable(reader->L, -1))
        ejl_reject(reader, "%s is %s, not a table", what, ejl_describe(reader->L, -1));
}

/* The number on top, truncated. `item` is its position if `field` is a list. */
static inline int64_t top_integer(const struct reader *reader, const char *field, lua_Integer item,
                                  int64_t low, int64_t high)
{
    int is_number;
    const lua_Number number = lua_tonumberx(reader->L, -1, &is_number);
    if (!is_number || !(number > (lua_Number)low - 1 && number < (lua_Number)high + 1))
        ejl_reject_number(reader, field, item, low, high);
    return (int64_t)number;
}

static inline int64_t take_integer(const struct reader *reader, const char *field, lua_Integer item,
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
static inline ej_string push_name(const struct reader *reader, int table, const char *field)
{
    lua_getfield(reader->L, table, field);
    if (lua_toboolean(reader->L, -1) && !lua_isstring(reader->L, -1))
        ejl_reject(reader, "%s is %s, not a string", field, ejl_describe(reader->L, -1));
    return optional_string(reader->L, -1);
}

#endif
