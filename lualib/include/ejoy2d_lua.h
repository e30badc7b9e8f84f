/* Runs ejoy2d scripts in a lua_State of your own. */
#ifndef EJOY2D_LUA_H
#define EJOY2D_LUA_H

#include <ejoy2d.h>

EJ_BEGIN_DECLS

struct lua_State;

/** Makes `require` find our modules, ahead of any file. The standard libraries must be open, and
 * the context must outlive the state.
 *
 * This and the calls below never raise a Lua error, and leave the stack as they found it. They
 * return false on failure; ej_lua_error then tells why.
 */
EJ_API bool ej_lua_open(struct lua_State *L, ej_context *context);

/** The last failure's message and traceback, valid until the next one. */
EJ_API const char *ej_lua_error(struct lua_State *L);

/** Whether a script has called `ejoy2d.start`. */
EJ_API bool ej_lua_has_started(struct lua_State *L);

/* Each of these calls the script's callback of that name, if it has one. After an error, they also
 * call its `handle_error`, and end the clips that the callback left open. */

/** First steps all that plays by a thirtieth of a second, and calls back for its events. */
EJ_API bool ej_lua_update(struct lua_State *L);

/** Also begins and ends the frame. */
EJ_API bool ej_lua_drawframe(struct lua_State *L);

typedef enum ej_touch { EJ_TOUCH_BEGIN, EJ_TOUCH_END, EJ_TOUCH_MOVE, EJ_TOUCH_CANCEL } ej_touch;

/** If `taken` is not NULL, it tells whether the script wants no gesture made of this touch. */
EJ_API bool ej_lua_touch(struct lua_State *L, ej_touch what, double x, double y, int id,
                         bool *taken);

typedef enum ej_gesture {
    EJ_GESTURE_PAN,
    EJ_GESTURE_TAP,
    EJ_GESTURE_PINCH,
    EJ_GESTURE_PRESS,
    EJ_GESTURE_DOUBLE_TAP
} ej_gesture;

EJ_API bool ej_lua_gesture(struct lua_State *L, ej_gesture what, double x1, double y1, double x2,
                           double y2, int state);

/** A string that is none arrives as nil. */
EJ_API bool ej_lua_message(struct lua_State *L, int id, ej_string state, ej_string data,
                           double number);

EJ_API bool ej_lua_pause(struct lua_State *L);
EJ_API bool ej_lua_resume(struct lua_State *L);

EJ_END_DECLS

#endif
