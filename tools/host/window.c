/* A window, through GLFW. */
#include "host/surface.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>

struct window {
    struct surface surface;
    GLFWwindow *glfw;
    struct listener listener;
    bool is_pressed;
    double x, y; /* of the pointer, as of the event being delivered */
};

static void report(const struct window *window, ej_touch what)
{
    window->listener.touch(window->listener.user, what, window->x, window->y);
}

static void on_button(GLFWwindow *glfw, int button, int action, int modifiers)
{
    (void)modifiers;
    struct window *window = glfwGetWindowUserPointer(glfw);
    if (button != GLFW_MOUSE_BUTTON_LEFT || window->is_pressed == (action == GLFW_PRESS))
        return;
    window->is_pressed = action == GLFW_PRESS;
    report(window, window->is_pressed ? EJ_TOUCH_BEGIN : EJ_TOUCH_END);
}

static void on_motion(GLFWwindow *glfw, double x, double y)
{
    struct window *window = glfwGetWindowUserPointer(glfw);
    const bool moved = x != window->x || y != window->y;
    window->x = x;
    window->y = y;
    if (window->is_pressed && moved)
        report(window, EJ_TOUCH_MOVE);
}

static void on_focus(GLFWwindow *glfw, int has_focus)
{
    struct window *window = glfwGetWindowUserPointer(glfw);
    if (has_focus || !window->is_pressed)
        return;
    window->is_pressed = false;
    report(window, EJ_TOUCH_CANCEL);
}

static void reveal(struct surface *surface, struct listener listener, bool paced)
{
    struct window *window = (struct window *)surface;
    window->listener = listener;
    glfwSetWindowUserPointer(window->glfw, window);
    glfwSetMouseButtonCallback(window->glfw, on_button);
    glfwSetCursorPosCallback(window->glfw, on_motion);
    glfwSetWindowFocusCallback(window->glfw, on_focus);
    glfwSwapInterval(paced);
    glfwShowWindow(window->glfw);
    glfwGetCursorPos(window->glfw, &window->x, &window->y);
}

static bool wait_for_input(struct surface *surface, double seconds)
{
    if (seconds > 0)
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();
    return !glfwWindowShouldClose(((struct window *)surface)->glfw);
}

/* A minimised window may have no size. */
static uint32_t at_least_one(int pixels)
{
    return pixels > 0 ? (uint32_t)pixels : 1;
}

static ej_viewport measure(struct surface *surface)
{
    GLFWwindow *glfw = ((struct window *)surface)->glfw;
    int width, height, pixel_width, pixel_height;
    glfwGetWindowSize(glfw, &width, &height);
    glfwGetFramebufferSize(glfw, &pixel_width, &pixel_height);
    return (ej_viewport){sizeof(ej_viewport), at_least_one(width), at_least_one(height),
                         at_least_one(pixel_width), at_least_one(pixel_height)};
}

static void present(struct surface *surface)
{
    glfwSwapBuffers(((struct window *)surface)->glfw);
}

static void close_window(struct surface *surface)
{
    glfwTerminate();
    free(surface);
}

static GLFWwindow *create(const struct surface_request *request, enum gl_kind kind)
{
    static const int versions[][2] = {
        [GL_KIND_ES2] = {2, 0}, [GL_KIND_DESKTOP_21] = {2, 1}, [GL_KIND_CORE] = {3, 2}};
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_CLIENT_API, kind == GL_KIND_ES2 ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, versions[kind][0]);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, versions[kind][1]);
    if (kind == GL_KIND_CORE) {
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    }
    return glfwCreateWindow(request->width, request->height, request->title, NULL, NULL);
}

static int refresh_rate(void)
{
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    return mode && mode->refreshRate > 0 ? mode->refreshRate : USUAL_REFRESH_RATE;
}

struct surface *window_open(const struct surface_request *request, struct problem *problem)
{
    GLFWwindow *glfw = NULL;
    const bool has_display = glfwInit();
    for (enum gl_kind kind = 0; has_display && !glfw && kind < GL_KIND_ANY; kind++)
        if (request->kind == kind || request->kind == GL_KIND_ANY)
            glfw = create(request, kind);
    struct window *window = glfw ? malloc(sizeof *window) : NULL;
    if (!window) {
        const char *cause = NULL;
        glfwGetError(&cause);
        snprintf(problem->text, sizeof problem->text,
                 "cannot open a window (%s); --headless runs without one",
                 cause ? cause : "out of memory");
        glfwTerminate();
        return NULL;
    }
    glfwMakeContextCurrent(glfw);
    *window = (struct window){
        .surface = {reveal, wait_for_input, measure, present, close_window, refresh_rate()},
        .glfw = glfw};
    return &window->surface;
}
