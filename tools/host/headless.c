/* An off-screen picture, through EGL and without a display. */
#include "host/surface.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

struct headless {
    struct surface surface;
    ej_viewport size;
    EGLDisplay display;
};

static void reveal(struct surface *surface, struct listener listener, bool paced)
{
    (void)surface;
    (void)listener;
    (void)paced;
}

static bool wait_out(struct surface *surface, double seconds)
{
    (void)surface;
    const time_t whole = (time_t)seconds;
    if (seconds > 0)
        nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
    return true;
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

static bool make_current(EGLDisplay display, const struct surface_request *request,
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
    EGLConfig config;
    EGLint found = 0;
    if (!eglBindAPI(is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) ||
        !eglChooseConfig(display, wanted, &config, 1, &found) || found == 0)
        return false;
    const EGLint size[] = {EGL_WIDTH, request->width, EGL_HEIGHT, request->height, EGL_NONE};
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, versions[kind]);
    EGLSurface picture = context ? eglCreatePbufferSurface(display, config, size) : EGL_NO_SURFACE;
    return picture && eglMakeCurrent(display, picture, picture, context);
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
    *headless = (struct headless){
        {reveal, wait_out, measure, present, close_headless, USUAL_REFRESH_RATE},
        {sizeof(ej_viewport), (uint32_t)request->width, (uint32_t)request->height, 0, 0},
        display};
    for (enum gl_kind kind = 0; kind < GL_KIND_ANY; kind++)
        if ((request->kind == kind || request->kind == GL_KIND_ANY) &&
            make_current(display, request, kind))
            return &headless->surface;
    snprintf(problem->text, sizeof problem->text, "EGL offers no suitable GL context (error 0x%x)",
             (unsigned)eglGetError());
    close_headless(&headless->surface);
    return NULL;
}
