/* Textures by a script's ids, and the image formats that fill them. Files are read in Lua. */
#include "modules.h"

static ej_texture find_texture(lua_State *L, int index)
{
    index = lua_absindex(L, index);
    push_shared(L, SHARED_TEXTURES);
    lua_pushvalue(L, index);
    lua_rawget(L, -2);
    const ej_texture texture = {(uint64_t)lua_tointeger(L, -1)};
    lua_pop(L, 2);
    return texture;
}

static void record_texture(lua_State *L, int index, ej_texture texture)
{
    index = lua_absindex(L, index);
    push_shared(L, SHARED_TEXTURES);
    lua_pushvalue(L, index);
    if (texture.id)
        lua_pushinteger(L, (lua_Integer)texture.id);
    else
        lua_pushnil(L);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

ej_texture ejl_texture_for(lua_State *L, int index)
{
    ej_texture texture = find_texture(L, index);
    if (!texture.id) {
        check_status(L, ej_texture_new(context_of(L), &texture));
        record_texture(L, index, texture);
    }
    return texture;
}

ej_texture ejl_optional_texture(lua_State *L, int index)
{
    if (lua_isnoneornil(L, index))
        return (ej_texture){0};
    lua_pushinteger(L, ejl_check_whole(L, index));
    const ej_texture texture = ejl_texture_for(L, -1);
    lua_pop(L, 1);
    return texture;
}

/* Font tools often save glyphs as white on opaque black, which means coverage. */
static void grey_to_coverage(ej_image *image)
{
    uint8_t *end = image->samples + (size_t)image->width * image->height * 4;
    for (const uint8_t *pixel = image->samples; pixel < end; pixel += 4)
        if (pixel[3] != 255 || pixel[0] != pixel[1] || pixel[0] != pixel[2])
            return;
    for (uint8_t *pixel = image->samples; pixel < end; pixel += 4)
        pixel[3] = pixel[0];
}

enum { KEY = 1, OPTIONS };

static int upload(lua_State *L, struct guard *guard)
{
    const ej_texture_options options = {.struct_size = sizeof options,
                                        .nearest = ejl_boolean_field(L, OPTIONS, "nearest"),
                                        .half = ejl_boolean_field(L, OPTIONS, "half")};
    const ej_status status =
        ej_texture_upload(context_of(L), ejl_texture_for(L, KEY), &guard->image, &options);
    ejl_release_guard(L, guard);
    check_status(L, status);
    return 0;
}

static int upload_image(lua_State *L)
{
    luaL_checktype(L, OPTIONS, LUA_TTABLE);
    const ej_string file = check_string(L, 3);
    struct guard *guard = ejl_push_guard(L);
    check_status(L, ej_image_decode(context_of(L), file.bytes, file.length, &guard->image));
    if (!ejl_boolean_field(L, OPTIONS, "premultiplied"))
        ej_image_premultiply(&guard->image);
    if (ejl_boolean_field(L, OPTIONS, "glyphs"))
        grey_to_coverage(&guard->image);
    return upload(L, guard);
}

static struct guard *decode_pair(lua_State *L, int first, bool *four_bit)
{
    const ej_string color = optional_string(L, first), alpha = optional_string(L, first + 1);
    struct guard *guard = ejl_push_guard(L);
    check_status(L, ej_image_decode_netpbm(context_of(L), color, alpha, &guard->image, four_bit));
    return guard;
}

static int upload_netpbm(lua_State *L)
{
    luaL_checktype(L, OPTIONS, LUA_TTABLE);
    return upload(L, decode_pair(L, 3, NULL));
}

static int unload(lua_State *L)
{
    ej_texture_unload(context_of(L), find_texture(L, KEY));
    return 0;
}

static int free_texture(lua_State *L)
{
    ej_texture_free(context_of(L), find_texture(L, KEY));
    record_texture(L, KEY, (ej_texture){0});
    return 0;
}

static int decode_netpbm(lua_State *L)
{
    bool four_bit;
    struct guard *guard = decode_pair(L, 1, &four_bit);
    const ej_image *image = &guard->image;
    lua_pushinteger(L, image->width);
    lua_pushinteger(L, image->height);
    lua_pushinteger(L, image->channels);
    lua_pushboolean(L, four_bit);
    lua_pushlstring(L, (const char *)image->samples,
                    (size_t)image->width * image->height * image->channels);
    ejl_release_guard(L, guard);
    return 5;
}

static int encode_netpbm(lua_State *L)
{
    enum { WIDTH = 1, HEIGHT, CHANNELS, FOUR_BIT, SAMPLES };
    const ej_string samples = check_string(L, SAMPLES);
    const ej_image image = {(uint32_t)ejl_check_int32(L, WIDTH),
                            (uint32_t)ejl_check_int32(L, HEIGHT),
                            (uint32_t)ejl_check_int32(L, CHANNELS), (uint8_t *)samples.bytes};
    luaL_argcheck(L, (double)image.width * image.height * image.channels == (double)samples.length,
                  SAMPLES, "the samples do not match the size");
    struct guard *guard = ejl_push_guard(L);
    check_status(L, ej_image_encode_netpbm(context_of(L), &image, lua_toboolean(L, FOUR_BIT),
                                           &guard->bytes[0], &guard->bytes[1]));
    for (int i = 0; i < 2; i++)
        push_string(L, (ej_string){guard->bytes[i].data, guard->bytes[i].size});
    ejl_release_guard(L, guard);
    return 2;
}

int ejl_open_texture(lua_State *L)
{
    static const luaL_Reg functions[] = {{"upload_image", upload_image},
                                         {"upload_netpbm", upload_netpbm},
                                         {"unload", unload},
                                         {"free", free_texture},
                                         {"decode_netpbm", decode_netpbm},
                                         {"encode_netpbm", encode_netpbm},
                                         {NULL, NULL}};
    return ejl_new_module(L, functions);
}
