/* Reads slices, and the entries that are no sprites: textures, fonts, emitters and data. */
#include "description.h"
#include "description_reader.h"
#include "particle_config.h"

void ejl_read_slice(struct reader *reader)
{
    static const char *const sides[] = {"left", "top", "right", "bottom"};
    lua_State *L = reader->L;
    const int slice = lua_gettop(L) + 1;
    if (!is_absent(L, lua_getfield(L, -1, "slice"))) {
        float widths[COUNT_OF(sides)];
        expect_table(reader, "slice");
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            if (lua_geti(L, slice, (lua_Integer)i + 1) == LUA_TNIL)
                lua_getfield(L, slice, sides[i]);
            const lua_Number width = lua_tonumber(L, -1);
            if (!lua_isnumber(L, -1) || !(width >= 0 && width <= UINT16_MAX))
                ejl_reject_number(reader, "slice", (lua_Integer)i + 1, 0, UINT16_MAX);
            widths[i] = (float)width;
        }
        check_status(
            L, ej_builder_set_slice(reader->builder, widths[0], widths[1], widths[2], widths[3]));
    }
    lua_settop(L, slice - 1);
}

static ej_filter read_filter(const struct reader *reader, int entry)
{
    const char *name = push_name(reader, entry, "filter").bytes;
    if (name && strcmp(name, "linear") != 0 && strcmp(name, "nearest") != 0)
        ejl_reject(reader, "filter is \"%s\", not \"linear\" or \"nearest\"", name);
    lua_pop(reader->L, 1);
    return !name ? EJ_FILTER_UNSET : *name == 'l' ? EJ_FILTER_LINEAR : EJ_FILTER_NEAREST;
}

/* These two leave the string on the stack. */

static ej_string push_file(const struct reader *reader, int entry)
{
    const ej_string file = push_name(reader, entry, "file");
    return file.bytes ? ej_str(luaL_gsub(reader->L, file.bytes, "\\", "/")) : file;
}

static ej_string push_required(const struct reader *reader, int entry, const char *field)
{
    const ej_string name = push_name(reader, entry, field);
    if (!name.bytes)
        ejl_reject(reader, "%s is missing", field);
    return name;
}

/* The builder does not know which entry this is. */
static void check_added(const struct reader *reader, ej_status status)
{
    if (status != EJ_OK)
        ejl_reject(reader, "%s", ej_context_error(context_of(reader->L)));
}

void ejl_read_texture_entry(struct reader *reader)
{
    lua_State *L = reader->L;
    const int entry = lua_gettop(L);
    lua_getfield(L, entry, "tex");
    const uint32_t index = (uint32_t)take_integer(reader, "tex", 0, 1, INT32_MAX) - 1;
    ej_texture_entry texture = {.filter = read_filter(reader, entry)};
    texture.premultiplied = ejl_boolean_field(L, entry, "premultiplied");
    texture.file = push_file(reader, entry);
    check_added(reader, ej_builder_add_texture(reader->builder, index, &texture));
    lua_settop(L, entry);
}

void ejl_read_font_entry(struct reader *reader)
{
    const int entry = lua_gettop(reader->L);
    ej_font_entry font = {.face = (uint32_t)integer_field(reader, "index", 0, UINT16_MAX, 0)};
    font.filter = read_filter(reader, entry);
    font.name = push_required(reader, entry, "name");
    font.file = push_file(reader, entry);
    check_added(reader, ej_builder_add_font(reader->builder, &font));
    lua_settop(reader->L, entry);
}

static ej_particle_options read_config(const struct reader *reader)
{
    lua_State *L = reader->L;
    const int config = lua_gettop(L);
    ej_particle_options options;
    expect_table(reader, "config");
    const char *problem = ejl_read_particles(L, config, &options);
    if (problem)
        ejl_reject(reader, "%s", problem);
    ejl_default_particle_blend(L, config, &options);
    size_t size;
    check_added(reader, ej_particles_size(context_of(L), &options, &size));
    return options;
}

void ejl_read_emitter_entry(struct reader *reader)
{
    lua_State *L = reader->L;
    const int entry = lua_gettop(L);
    const int64_t picture = ejl_sprite_field(reader, "picture", -1);
    if (picture < 0)
        ejl_reject(reader, "picture is missing");
    ej_emitter_entry emitter = {.name = push_required(reader, entry, "export"),
                                .picture = (uint32_t)picture};
    lua_getfield(L, entry, "config");
    emitter.particles = read_config(reader);
    check_added(reader, ej_builder_add_emitter(reader->builder, &emitter));
    lua_settop(L, entry);
}

void ejl_read_data_entry(struct reader *reader)
{
    lua_State *L = reader->L;
    const int entry = lua_gettop(L);
    ej_data_entry data = {.name = push_required(reader, entry, "export")};
    if (lua_getfield(L, entry, "value") == LUA_TNIL)
        ejl_reject(reader, "value is missing");
    const char *problem = ejl_encode_data(L, lua_gettop(L), &data.value);
    if (problem)
        ejl_reject(reader, "the value of \"%s\" %s", data.name.bytes, problem);
    check_added(reader, ej_builder_add_data(reader->builder, &data));
    lua_settop(L, entry);
}
