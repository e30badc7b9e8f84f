/* JSON and property lists as Lua tables. meta/tree.lua gives their shape. */
#include "ejpack/held.h"
#include "ejpack/modules.h"

#include <cJSON.h>
#include <limits.h>
#include <plist/plist.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 100, SLOTS_PER_LEVEL = 8 };

static void open_container(lua_State *L, int depth, bool has_names)
{
    if (depth >= MAX_DEPTH)
        luaL_error(L, "it is nested more than %d levels deep", MAX_DEPTH);
    luaL_checkstack(L, SLOTS_PER_LEVEL, NULL);
    lua_newtable(L);
    if (has_names) {
        lua_newtable(L);
        lua_rawseti(L, -2, 0);
    }
}

/* Pops a value into the container at `container`. `name` is NULL in a list. */
static void add_member(lua_State *L, int container, const char *name)
{
    const lua_Integer position = (lua_Integer)lua_rawlen(L, container) + 1;
    if (name) {
        lua_rawgeti(L, container, 0);
        lua_pushstring(L, name);
        lua_rawseti(L, -2, position);
        lua_pop(L, 1);
        lua_pushvalue(L, -1);
        lua_setfield(L, container, name);
    }
    lua_rawseti(L, container, position);
}

static void push_number(lua_State *L, double number)
{
    if (number > -0x1p53 && number < 0x1p53 && number == (double)(lua_Integer)number)
        lua_pushinteger(L, (lua_Integer)number);
    else
        lua_pushnumber(L, number);
}

static void push_json(lua_State *L, const cJSON *node, int depth)
{
    if (cJSON_IsString(node)) {
        lua_pushstring(L, node->valuestring);
    } else if (cJSON_IsNumber(node)) {
        push_number(L, node->valuedouble);
    } else if (cJSON_IsArray(node) || cJSON_IsObject(node)) {
        open_container(L, depth, cJSON_IsObject(node));
        for (const cJSON *member = node->child; member; member = member->next) {
            if (member->string && cJSON_IsNull(member))
                continue;
            push_json(L, member, depth + 1);
            add_member(L, lua_gettop(L) - 1, member->string);
        }
    } else {
        lua_pushboolean(L, cJSON_IsTrue(node));
    }
}

static void free_json(void *root)
{
    cJSON_Delete(root);
}

static int read_json(lua_State *L)
{
    size_t size;
    const char *text = luaL_checklstring(L, 1, &size), *stop = text;
    struct held *root = push_held(L, free_json);
    root->object = cJSON_ParseWithLengthOpts(text, size + 1, &stop, true);
    if (!root->object) {
        lua_pushnil(L);
        lua_pushinteger(L, stop - text);
        return 2;
    }
    push_json(L, root->object, 0);
    release_held(root);
    return 1;
}

static void push_plist(lua_State *L, plist_t node, int depth);

/* libplist aborts when asked for a key that holds a zero byte, and shows one only in its XML. */
static char *copy_key(lua_State *L, plist_t member)
{
    char *xml = NULL, *key = NULL;
    uint32_t size = 0;
    plist_to_xml(plist_dict_item_get_key(member), &xml, &size);
    const bool has_zero = xml && memchr(xml, 0, size);
    if (xml && !has_zero)
        plist_dict_get_item_key(member, &key);
    free(xml);
    if (!key)
        luaL_error(L, has_zero ? "a key holds a zero byte" : "out of memory");
    return key;
}

static void add_plist_members(lua_State *L, plist_t node, int depth)
{
    const int container = lua_gettop(L);
    struct held *cursor = push_held(L, free), *name = push_held(L, free);
    (PLIST_IS_DICT(node) ? plist_dict_new_iter : plist_array_new_iter)(node, &cursor->object);
    for (;;) {
        plist_t member = NULL;
        if (PLIST_IS_DICT(node))
            plist_dict_next_item(node, cursor->object, NULL, &member);
        else
            plist_array_next_item(node, cursor->object, &member);
        if (!member)
            break;
        name->object = PLIST_IS_DICT(node) ? copy_key(L, member) : NULL;
        push_plist(L, member, depth + 1);
        add_member(L, container, name->object);
        release_held(name);
    }
    release_held(cursor);
    lua_settop(L, container);
}

static void push_plist(lua_State *L, plist_t node, int depth)
{
    const plist_type type = plist_get_node_type(node);
    uint64_t integer = 0;
    double real = 0;
    if (type == PLIST_DICT || type == PLIST_ARRAY) {
        open_container(L, depth, type == PLIST_DICT);
        add_plist_members(L, node, depth);
    } else if (type == PLIST_STRING || type == PLIST_DATA) {
        const char *bytes =
            (type == PLIST_STRING ? plist_get_string_ptr : plist_get_data_ptr)(node, &integer);
        lua_pushlstring(L, bytes, bytes ? integer : 0);
    } else if (type == PLIST_UINT) {
        plist_get_uint_val(node, &integer);
        lua_pushinteger(L, (lua_Integer)integer);
    } else if (type == PLIST_REAL) {
        plist_get_real_val(node, &real);
        push_number(L, real);
    } else {
        lua_pushboolean(L, plist_bool_val_is_true(node));
    }
}

static int read_plist(lua_State *L)
{
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    struct held *root = push_held(L, plist_free);
    if (size <= INT_MAX && plist_is_binary(bytes, (uint32_t)size))
        plist_from_bin(bytes, (uint32_t)size, &root->object);
    else if (size <= INT_MAX)
        plist_from_xml(bytes, (uint32_t)size, &root->object);
    if (!root->object)
        return 0;
    push_plist(L, root->object, 0);
    release_held(root);
    return 1;
}

NATIVE_MODULE(tree)
{
    static const luaL_Reg functions[] = {{"json", read_json}, {"plist", read_plist}, {NULL, NULL}};
    luaL_newlib(L, functions);
    lua_pushinteger(L, MAX_DEPTH);
    lua_setfield(L, -2, "MAX_DEPTH");
    return 1;
}
