/* An off-screen picture. Windows gives GL only to a window, and a hidden window need not keep its
 * pixels, so the picture is a framebuffer object. */
#include "host/surface.h"
#include "host/system.h"

#include <GL/glew.h>
#include <stdio.h>
#include <stdlib.h>

struct headless {
    struct surface surface;
    struct surface *window;
    ej_viewport size;
    double density;
    GLuint framebuffer, picture;
};

static void reveal(struct surface *surface, const struct listener *listener)
{
    (void)surface;
    (void)listener;
}

static void configure(struct surface *surface, const ej_lua_settings *settings)
{
    (void)surface;
    (void)settings;
}

/* After a failure the old picture stays. */
static bool replace_picture(struct headless *headless, int width, int height)
{
    const int pixel_width = to_pixels(width, headless->density);
    const int pixel_height = to_pixels(height, headless->density);
    glGetError();
    glBindRenderbuffer(GL_RENDERBUFFER, headless->picture);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, pixel_width, pixel_height);
    if (glGetError() != GL_NO_ERROR)
        return false;
    headless->size =
        (ej_viewport){sizeof(ej_viewport), (uint32_t)width, (uint32_t)height,
                      .pixel_width = (uint32_t)pixel_width, .pixel_height = (uint32_t)pixel_height};
    return true;
}

static ej_viewport resize(struct surface *surface, int width, int height)
{
    struct headless *headless = (struct headless *)surface;
    if (headless->size.width != (uint32_t)width || headless->size.height != (uint32_t)height)
        replace_picture(headless, width, height);
    return headless->size;
}

static void wait_out(struct surface *surface, double seconds)
{
    (void)surface;
    if (seconds > 0)
        sleep_for(seconds);
}

static ej_viewport measure(struct surface *surface)
{
    return ((struct headless *)surface)->size;
}

static void present(struct surface *surface)
{
    (void)surface;
}

static void close_headless(struct surface *surface)
{
    struct headless *headless = (struct headless *)surface;
    close_surface(headless->window);
    free(headless);
}

static bool bind_picture(struct headless *headless, const struct surface_request *request)
{
    glewExperimental = GL_TRUE;
    if (glewInit() != GLEW_OK || !glGenFramebuffers)
        return false;
    glGenFramebuffers(1, &headless->framebuffer);
    glGenRenderbuffers(1, &headless->picture);
    if (!replace_picture(headless, request->width, request->height))
        return false;
    glBindFramebuffer(GL_FRAMEBUFFER, headless->framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                              headless->picture);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return false;
    glClear(GL_COLOR_BUFFER_BIT);
    return true;
}

struct surface *headless_open(const struct surface_request *request, struct problem *problem)
{
    struct headless *headless = malloc(sizeof *headless);
    if (!headless) {
        snprintf(problem->text, sizeof problem->text, "out of memory");
        return NULL;
    }
    const struct surface_request hidden = {1, 1, request->kind, request->title, 1};
    *headless = (struct headless){.surface = {reveal, configure, resize, wait_out, measure, present,
                                              close_headless, .refresh_rate = USUAL_REFRESH_RATE},
                                  .window = window_open(&hidden, problem),
                                  .density = request->density > 0 ? request->density : 1};
    if (headless->window && bind_picture(headless, request))
        return &headless->surface;
    snprintf(problem->text, sizeof problem->text, "the graphics driver offers no %s",
             headless->window ? "off-screen picture of that size" : "suitable GL context");
    close_headless(&headless->surface);
    return NULL;
}
