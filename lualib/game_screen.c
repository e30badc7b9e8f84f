/* The script's screen: how it lies in the host's window, and what it asks of that window. */
#include "game.h"

#define BAR_COLOR 0xff000000

/* A host that has told us no size may have set the viewport itself. */
static struct window_size window_of(const struct game *game)
{
    if (game->screen.window.width > 0)
        return game->screen.window;
    if (game->screen.open_targets > 0)
        return game->screen.behind_targets;
    const ej_viewport *viewport = ej_viewport_get(game->context);
    return (struct window_size){viewport->width, viewport->height, viewport->framebuffer_width,
                                viewport->framebuffer_height};
}

static ej_viewport fit_to(const struct screen *screen, struct window_size window)
{
    if (screen->logical_width > 0)
        return ej_viewport_fit(screen->logical_width, screen->logical_height, window.pixel_width,
                               window.pixel_height, screen->scaling);
    return (ej_viewport){sizeof(ej_viewport), window.width, window.height,
                         .pixel_width = window.pixel_width, .pixel_height = window.pixel_height};
}

static ej_viewport viewport_of(const struct game *game)
{
    return fit_to(&game->screen, window_of(game));
}

ej_status ejl_set_window(struct game *game, struct window_size window)
{
    const ej_viewport viewport = fit_to(&game->screen, window);
    const bool must_wait = game->screen.open_targets > 0;
    const ej_status status = must_wait ? EJ_OK : ej_viewport_set(game->context, &viewport);
    if (status == EJ_OK) {
        game->screen.window = window;
        game->screen.is_unapplied = must_wait;
    }
    return status;
}

ej_status ejl_begin_target(struct game *game, ej_texture target, uint32_t width, uint32_t height)
{
    const struct window_size window = window_of(game);
    ej_status status = ej_target_begin(game->context, target);
    if (status != EJ_OK)
        return status;
    ej_viewport viewport = *ej_viewport_get(game->context);
    viewport.width = width;
    viewport.height = height;
    status = ej_viewport_set(game->context, &viewport);
    if (status != EJ_OK) {
        ej_target_end(game->context);
        return status;
    }
    game->screen.behind_targets = window;
    game->screen.open_targets++;
    return EJ_OK;
}

ej_status ejl_end_target(struct game *game, size_t depth)
{
    const ej_status status =
        ej_target_depth(game->context) > depth ? ej_target_end(game->context) : EJ_OK;
    if (--game->screen.open_targets > 0 || !game->screen.is_unapplied)
        return status;
    const ej_status applied = ejl_set_window(game, game->screen.window);
    return status != EJ_OK ? status : applied;
}

/* A minimised window may have no size, and then the last one stands. */
bool ej_lua_resize(lua_State *L, uint32_t width, uint32_t height, uint32_t pixel_width,
                   uint32_t pixel_height)
{
    struct game *game = ejl_game(L);
    if (!game)
        return ejl_fail_unopened(L);
    if (width == 0 || height == 0 || pixel_width == 0 || pixel_height == 0)
        return true;
    const struct window_size size = {width, height, pixel_width, pixel_height};
    return ejl_set_window(game, size) == EJ_OK || ejl_fail_with_context_error(L);
}

bool ejl_announce_size(lua_State *L, struct game *game)
{
    const ej_viewport viewport = viewport_of(game);
    const struct window_size size = {viewport.width, viewport.height, viewport.pixel_width,
                                     viewport.pixel_height};
    if (memcmp(&size, &game->screen.announced, sizeof size) == 0 || !ej_lua_has_started(L))
        return true;
    game->screen.announced = size;
    return CALL_BACK(L, "on_resize", INTEGER(size.width), INTEGER(size.height));
}

void ejl_locate(const struct game *game, double *x, double *y)
{
    if (game->screen.logical_width == 0)
        return;
    const struct window_size window = window_of(game);
    const ej_viewport viewport = viewport_of(game);
    *x = *x * window.pixel_width / window.width;
    *y = *y * window.pixel_height / window.height;
    ej_viewport_locate(&viewport, x, y);
}

ej_status ejl_begin_frame(ej_context *context)
{
    const ej_status status = ej_frame_begin(context);
    return status == EJ_OK ? ej_frame_clear_bars(context, BAR_COLOR) : status;
}

/* Nil and false are zero. */
static uint32_t count_field(lua_State *L, const char *name)
{
    lua_getfield(L, 1, name);
    const int32_t count = ejl_truncate(lua_tonumber(L, -1));
    lua_pop(L, 1);
    return count > 0 ? (uint32_t)count : 0;
}

static int choice_field(lua_State *L, const char *name, const char *const *choices)
{
    lua_getfield(L, 1, name);
    const int choice = luaL_checkoption(L, -1, NULL, choices);
    lua_pop(L, 1);
    return choice;
}

/* The registry keeps the string, under the address of the pointer to it. */
static void read_title(lua_State *L, ej_lua_settings *settings)
{
    const char *title = lua_getfield(L, 1, "title") == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
    lua_rawsetp(L, LUA_REGISTRYINDEX, &settings->title);
    settings->title = title;
}

static void read_settings(lua_State *L, ej_lua_settings *settings)
{
    static const char *const idlings[] = {"run", "throttle", "pause", NULL};
    read_title(L, settings);
    settings->resizable = ejl_boolean_field(L, 1, "resizable");
    settings->fullscreen = ejl_boolean_field(L, 1, "fullscreen");
    settings->dense = ejl_boolean_field(L, 1, "dense");
    settings->vsync = ejl_boolean_field(L, 1, "vsync");
    settings->frame_cap = count_field(L, "frame_cap");
    settings->when_minimized = (ej_idling)choice_field(L, "when_minimized", idlings);
    settings->when_unfocused = (ej_idling)choice_field(L, "when_unfocused", idlings);
}

static void read_resolution(lua_State *L, struct screen *screen)
{
    static const char *const scalings[] = {"fit", "fill", "stretch", "integer", "expand", NULL};
    screen->scaling = (ej_scaling)choice_field(L, "scaling", scalings);
    screen->logical_width = count_field(L, "logical_width");
    screen->logical_height = count_field(L, "logical_height");
}

/* ejoy2d/window.lua has checked the values. Until there is GL there is no window, and the size
 * that was asked for stands in for one. */
static int configure(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    struct game *game = ejl_game(L);
    ej_lua_settings *settings = &game->settings;
    struct window_size window = window_of(game);
    read_settings(L, settings);
    read_resolution(L, &game->screen);
    if (!lua_isnoneornil(L, 2)) {
        const uint32_t width = (uint32_t)luaL_checkinteger(L, 2);
        const uint32_t height = (uint32_t)luaL_checkinteger(L, 3);
        luaL_argcheck(L, width > 0 && height > 0, 2, "a window's sides must be positive");
        settings->width = width;
        settings->height = height;
        settings->size_changes++;
        if (!ej_gl_is_attached(game->context))
            window = (struct window_size){width, height, width, height};
    }
    check_status(L, ejl_set_window(game, window));
    if (game->host.apply_settings)
        game->host.apply_settings(game->host.user, settings);
    return 0;
}

static int window_size(lua_State *L)
{
    const struct window_size window = window_of(ejl_game(L));
    lua_pushinteger(L, window.width);
    lua_pushinteger(L, window.height);
    lua_pushinteger(L, window.pixel_width);
    lua_pushinteger(L, window.pixel_height);
    return 4;
}

static int screen_size(lua_State *L)
{
    const struct game *game = ejl_game(L);
    const ej_viewport viewport =
        game->screen.open_targets > 0 ? *ej_viewport_get(game->context) : viewport_of(game);
    lua_pushinteger(L, viewport.width);
    lua_pushinteger(L, viewport.height);
    return 2;
}

const luaL_Reg ejl_screen_functions[] = {{"configure", configure},
                                         {"window_size", window_size},
                                         {"screen_size", screen_size},
                                         {NULL, NULL}};
