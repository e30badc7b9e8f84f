/* What the two halves of a GLFW window share. */
#ifndef EJ_HOST_WINDOW_H
#define EJ_HOST_WINDOW_H

#include "host/surface.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

struct window {
    struct surface surface;
    GLFWwindow *glfw;
    struct listener listener;
    const char *usual_title;
    double forced_density; /* 0 for the display's own */
    double units_per_pixel;
    bool is_dense;
    bool is_size_imposed;          /* the window manager has ignored a request */
    int pixel_width, pixel_height; /* as last measured */
    struct {
        int x, y, width, height;
    } windowed;  /* where to go back to from full screen, in GLFW's units */
    double x, y; /* of the pointer in those units, as of the event being delivered */
    bool has_pad[EJ_MAX_PADS];
};

/* GLFW's units to a point. They are pixels on X11 and Windows, and points on macOS and Wayland. */
double units_per_point(const struct window *window);

/* Has GLFW tell the window's listener of its input. */
void listen_to_input(struct window *window);

/* GLFW has no events for these. */
void poll_gamepads(struct window *window);

#endif
