/* Linked into the example engine, it stands in for a touch screen if FINGERS is set. */
#include <SDL.h>
#include <stdlib.h>

void real_show(SDL_Window *window) __asm__("__real_SDL_ShowWindow");
void show_and_touch(SDL_Window *window) __asm__("__wrap_SDL_ShowWindow");

void show_and_touch(SDL_Window *window)
{
    SDL_Event events[] = {
        {.tfinger = {SDL_FINGERDOWN, .touchId = 1, .fingerId = 0, .x = 0.25F, .y = 0.5F}},
        {.button = {SDL_MOUSEBUTTONDOWN, .which = SDL_TOUCH_MOUSEID, .button = SDL_BUTTON_LEFT}},
        {.tfinger = {SDL_FINGERDOWN, .touchId = 1, .fingerId = 6, .x = 0.75F, .y = 0.25F}},
        {.tfinger = {SDL_FINGERDOWN, .touchId = SDL_MOUSE_TOUCHID}},
        {.tfinger = {SDL_FINGERMOTION, .touchId = 1, .fingerId = 0, .x = 0.5F, .y = 0.5F}},
        {.tfinger = {SDL_FINGERUP, .touchId = 1, .fingerId = 6, .x = 0.75F, .y = 0.25F}},
    };
    real_show(window);
    for (size_t i = 0; getenv("FINGERS") && i < SDL_arraysize(events); i++)
        SDL_PushEvent(&events[i]);
}
