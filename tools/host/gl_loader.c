/* GL's entry points, from GLEW. */
#include "host/surface.h"

#include <GL/glew.h>
#include <stdio.h>

/* clang-format off */
#define ENTRY_POINTS(X) \
    X(glActiveTexture) X(glAttachShader) X(glBindAttribLocation) X(glBindBuffer) X(glBindTexture) \
    X(glBindVertexArray) X(glBlendEquation) X(glBlendFunc) X(glBufferData) X(glClear) \
    X(glClearColor) X(glColorMask) X(glCompileShader) X(glCreateProgram) X(glCreateShader) \
    X(glDeleteBuffers) X(glDeleteProgram) X(glDeleteShader) X(glDeleteTextures) \
    X(glDeleteVertexArrays) X(glDisable) X(glDrawElements) X(glEnable) \
    X(glEnableVertexAttribArray) X(glGenBuffers) X(glGenTextures) X(glGenVertexArrays) \
    X(glGetIntegerv) X(glGetProgramInfoLog) X(glGetProgramiv) X(glGetShaderInfoLog) \
    X(glGetShaderiv) X(glGetString) X(glGetUniformLocation) X(glLinkProgram) X(glPixelStorei) \
    X(glReadPixels) X(glScissor) X(glShaderSource) X(glTexImage2D) X(glTexParameteri) \
    X(glTexSubImage2D) X(glUniform1fv) X(glUniform1i) X(glUniform2fv) X(glUniform3fv) \
    X(glUniform4fv) X(glUniformMatrix3fv) X(glUniformMatrix4fv) X(glUseProgram) \
    X(glVertexAttribPointer) X(glViewport)
/* clang-format on */

static ej_gl_function find_entry_point(void *user, const char *name)
{
    (void)user;
#define ENTRY(function) {#function, (ej_gl_function)(function)},
    const struct {
        const char *name;
        ej_gl_function function;
    } entries[] = {ENTRY_POINTS(ENTRY)};
    for (size_t i = 0; i < sizeof entries / sizeof *entries; i++)
        if (strcmp(entries[i].name, name) == 0)
            return entries[i].function;
    return NULL;
}

bool attach_gl(ej_context *context, struct problem *problem)
{
    /* GLEW knows desktop versions only. Told to load all that it can, it serves ES as well; and
     * under EGL it misses a GLX display only after that is done. */
    glewExperimental = GL_TRUE;
    const GLenum status = glewInit();
    if (status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY) {
        snprintf(problem->text, sizeof problem->text, "GLEW: %s",
                 (const char *)glewGetErrorString(status));
        return false;
    }
    glGetError(); /* GLEW's own probing leaves one */
    if (ej_gl_attach(context, find_entry_point, NULL) == EJ_OK)
        return true;
    snprintf(problem->text, sizeof problem->text, "%s", ej_context_error(context));
    return false;
}

void finish_gl(void)
{
    glFinish();
}
