/* Something to draw on, with its GL context current: a window, or an off-screen picture. */
#ifndef EJ_HOST_SURFACE_H
#define EJ_HOST_SURFACE_H

#include <ejoy2d_lua.h>

enum gl_kind { GL_KIND_ES2, GL_KIND_DESKTOP_21, GL_KIND_CORE, GL_KIND_ANY };

struct surface_request {
    int width, height;
    enum gl_kind kind; /* GL_KIND_ANY tries each in turn */
    const char *title;
};

/* Says why a surface could not be opened. */
struct problem {
    char text[400];
};

struct listener {
    void (*touch)(void *user, ej_touch what, double x, double y);
    void *user;
};

struct surface {
    /* Brings it on screen. With `paced`, showing a picture waits for the display. */
    void (*reveal)(struct surface *, struct listener, bool paced);

    /* Delivers input, waiting for it up to that long. False once the user has closed it. */
    bool (*wait)(struct surface *, double seconds);

    ej_viewport (*measure)(struct surface *);
    void (*present)(struct surface *);
    void (*close)(struct surface *);
    int refresh_rate; /* pictures a second */
};

enum { USUAL_REFRESH_RATE = 60 };

/* Call this first. */
void prepare_process(void);

/* Each returns NULL on failure. A window stays hidden until it is revealed. */
struct surface *window_open(const struct surface_request *request, struct problem *problem);
struct surface *headless_open(const struct surface_request *request, struct problem *problem);

/* Call this last. NULL is allowed. */
void close_surface(struct surface *surface);

/* Hands the current GL context's entry points to the core. */
bool attach_gl(ej_context *context, struct problem *problem);

/* Returns when GL has done all that it was given. */
void finish_gl(void);

#endif
