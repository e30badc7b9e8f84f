#include "description_reader.h"

void ejl_reject(const struct reader *reader, const char *format, ...)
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

void ejl_reject_number(const struct reader *reader, const char *field, lua_Integer item,
                       lua_Integer low, lua_Integer high)
{
    lua_State *L = reader->L;
    const bool is_missing = lua_isnil(L, -1), is_number = lua_isnumber(L, -1);
    const char *found = ejl_describe(L, -1);
    field = item > 0 ? lua_pushfstring(L, "%s[%I]", field, item) : field;
    if (is_missing)
        ejl_reject(reader, "%s is missing", field);
    if (is_number)
        ejl_reject(reader, "%s is %s, which is not %I to %I", field, found, low, high);
    ejl_reject(reader, "%s is %s, not a number", field, found);
}

static bool has_type(lua_State *L, int entry, const char *type)
{
    const bool matches =
        lua_getfield(L, entry, "type") == LUA_TSTRING && strcmp(lua_tostring(L, -1), type) == 0;
    lua_pop(L, 1);
    return matches;
}

/* An emitter has false for an id. Data has names of its own. */
static void note_export(const struct reader *reader, int entry)
{
    lua_State *L = reader->L;
    if (has_type(L, entry, "data") || has_type(L, entry, "particle") ||
        lua_getfield(L, entry, "export") == LUA_TNIL || !lua_tostring(L, -1))
        return;
    if (has_type(L, entry, "emitter"))
        lua_pushboolean(L, false);
    else
        lua_getfield(L, entry, "id");
    lua_rawset(L, reader->exports);
}

static void gather_exports(const struct reader *reader)
{
    lua_State *L = reader->L;
    const int top = lua_gettop(L);
    lua_newtable(L);
    lua_replace(L, reader->exports);
    for (lua_Integer i = 1; lua_geti(L, reader->list, i) != LUA_TNIL; i++) {
        if (lua_istable(L, -1))
            note_export(reader, top + 1);
        lua_settop(L, top);
    }
    lua_settop(L, top);
}

/* Replaces the name on top with its id. A numeral that nothing is exported under is an id. */
static void look_up_export(const struct reader *reader, const char *field)
{
    lua_State *L = reader->L;
    if (lua_isnil(L, reader->exports))
        gather_exports(reader);
    lua_pushvalue(L, -1);
    const int type = lua_rawget(L, reader->exports);
    if (type == LUA_TBOOLEAN)
        ejl_reject(reader, "%s is %s, which is an emitter; a script can mount one on an anchor",
                   field, ejl_describe(L, -2));
    if (type == LUA_TNIL && !lua_isnumber(L, -2))
        ejl_reject(reader, "%s is %s, but no sprite is exported under that name", field,
                   ejl_describe(L, -2));
    lua_remove(L, type == LUA_TNIL ? -1 : -2);
}

int64_t ejl_sprite_field(const struct reader *reader, const char *field, int64_t fallback)
{
    const int type = lua_getfield(reader->L, -1, field);
    if (is_absent(reader->L, type)) {
        lua_pop(reader->L, 1);
        return fallback;
    }
    if (type == LUA_TSTRING)
        look_up_export(reader, field);
    return take_integer(reader, field, 0, 0, INT32_MAX);
}
