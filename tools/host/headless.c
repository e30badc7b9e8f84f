/* An off-screen picture, through EGL and without a display. */
#include "host/surface.h"
#include "host/system.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>

struct headless {
    struct surface surface;
    ej_viewport size;
    double density;
    EGLDisplay display;
    EGLConfig config;
    EGLContext context;
    EGLSurface picture;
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
    const EGLint size[] = {EGL_WIDTH, pixel_width, EGL_HEIGHT, pixel_height, EGL_NONE};
    EGLSurface picture = eglCreatePbufferSurface(headless->display, headless->config, size);
    if (!picture || !eglMakeCurrent(headless->display, picture, picture, headless->context))
        return false;
    if (headless->picture)
        eglDestroySurface(headless->display, headless->picture);
    headless->picture = picture;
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

/* Ending the display frees its contexts and surfaces. */
static void close_headless(struct surface *surface)
{
    struct headless *headless = (struct headless *)surface;
    eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(headless->display);
    eglReleaseThread();
    free(headless);
}

static bool make_current(struct headless *headless, const struct surface_request *request,
                         enum gl_kind kind)
{
    static const EGLint versions[][7] = {
        [GL_KIND_ES2] = {EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE},
        [GL_KIND_DESKTOP_21] = {EGL_CONTEXT_MAJOR_VERSION, 2, EGL_CONTEXT_MINOR_VERSION, 1,
                                EGL_NONE},
        [GL_KIND_CORE] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 2,
                          EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                          EGL_NONE},
    };
    const bool is_es = kind == GL_KIND_ES2;
    /* clang-format off */
    const EGLint wanted[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
        EGL_RENDERABLE_TYPE, is_es ? EGL_OPENGL_ES2_BIT : EGL_OPENGL_BIT,
        EGL_RED_SIZE, 8, EGL_GREEN_SIZE, 8, EGL_BLUE_SIZE, 8, EGL_ALPHA_SIZE, 8,
        EGL_NONE};
    /* clang-format on */
    EGLint found = 0;
    if (!eglBindAPI(is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) ||
        !eglChooseConfig(headless->display, wanted, &headless->config, 1, &found) || found == 0)
        return false;
    headless->context =
        eglCreateContext(headless->display, headless->config, EGL_NO_CONTEXT, versions[kind]);
    return headless->context && replace_picture(headless, request->width, request->height);
}

static EGLDisplay open_display(void)
{
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (display && eglInitialize(display, NULL, NULL))
        return display;
    display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    return display && eglInitialize(display, NULL, NULL) ? display : EGL_NO_DISPLAY;
}

struct surface *headless_open(const struct surface_request *request, struct problem *problem)
{
    struct headless *headless = malloc(sizeof *headless);
    EGLDisplay display = headless ? open_display() : EGL_NO_DISPLAY;
    if (!display) {
        snprintf(
            problem->text, sizeof problem->text,
            "EGL has no driver (on Debian and Ubuntu, install libegl-mesa0 and libgl1-mesa-dri)");
        free(headless);
        return NULL;
    }
    *headless = (struct headless){.surface = {reveal, configure, resize, wait_out, measure, present,
                                              close_headless, .refresh_rate = USUAL_REFRESH_RATE},
                                  .density = request->density > 0 ? request->density : 1,
                                  .display = display};
    for (enum gl_kind kind = 0; kind < GL_KIND_ANY; kind++)
        if ((request->kind == kind || request->kind == GL_KIND_ANY) &&
            make_current(headless, request, kind))
            return &headless->surface;
    snprintf(problem->text, sizeof problem->text, "EGL offers no suitable GL context (error 0x%x)",
             (unsigned)eglGetError());
    close_headless(&headless->surface);
    return NULL;
}
