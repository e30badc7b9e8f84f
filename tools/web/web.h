/* The host within a web page. The page's scripts own the canvas, the input and the passing of time,
 * and call these. They give input straight to the functions of ejoy2d_input.h. */
#ifndef EJ_WEB_WEB_H
#define EJ_WEB_WEB_H

#include <ejoy2d_lua.h>

struct web;

/* It lasts as long as the page. NULL if memory has run out. */
struct web *web_new(void);
struct lua_State *web_state(const struct web *web);

/* Each call that returns false has told the page why. */

/* Draws with the canvas's context, whether the first or one after a loss. */
bool web_attach_gl(struct web *web);
void web_abandon_gl(struct web *web);

/* Sets `arg[index]`. */
bool web_set_argument(struct web *web, int index, const char *text);
bool web_run_file(struct web *web, const char *path);

enum attention { ATTENDED, UNFOCUSED, HIDDEN, WITHOUT_GL };

/* Runs the updates and draws the picture that are due. Returns whether the game goes on. */
bool web_tick(struct web *web, double milliseconds, enum attention attention);

/* The same for one update and one picture, whatever the time. */
bool web_step(struct web *web);

/* JavaScript cannot pass an ej_string. A NULL `name` disconnects the pad. */
void web_text(struct web *web, const char *text);
void web_connect_gamepad(struct web *web, int pad, const char *name);

#endif
