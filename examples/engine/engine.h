/* The parts of the engine. Those that open add functions to the table on top of the Lua stack. */
#ifndef ENGINE_H
#define ENGINE_H

#include <SDL.h>
#include <ejoy2d_lua.h>
#include <lua.h>

/* Passes a keyboard, mouse, finger or focus event to the script, and ignores any other. */
void input_forward(lua_State *L, SDL_Window *window, const SDL_Event *event);

/* Adds `play(name)`, for sounds/NAME.wav beside the script. Without a device it stays silent. */
void sound_open(lua_State *L, const char *script);
void sound_close(void);

/* Adds `save(name, data)` and `load(name)`. Both return at once, with the id of their answer. */
bool saves_open(lua_State *L);

/* Sends the answers that are ready to the script's `message`. */
void saves_deliver(lua_State *L);

/* Waits until everything has been written. */
void saves_close(void);

#endif
