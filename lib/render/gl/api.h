/* The part of OpenGL ES 2.0 that we use, declared here so that the core needs no GL headers. */
#ifndef EJ_RENDER_GL_API_H
#define EJ_RENDER_GL_API_H

#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define GL_CALL __stdcall
#else
#define GL_CALL
#endif

typedef unsigned GLenum;
typedef unsigned GLuint;
typedef int GLint;
typedef unsigned char GLboolean;

enum {
    GL_TRIANGLES = 0x0004,
    GL_CULL_FACE = 0x0B44,
    GL_DEPTH_TEST = 0x0B71,
    GL_STENCIL_TEST = 0x0B90,
    GL_BLEND = 0x0BE2,
    GL_SCISSOR_TEST = 0x0C11,
    GL_UNPACK_ALIGNMENT = 0x0CF5,
    GL_PACK_ALIGNMENT = 0x0D05,
    GL_MAX_TEXTURE_SIZE = 0x0D33,
    GL_TEXTURE_2D = 0x0DE1,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_UNSIGNED_SHORT = 0x1403,
    GL_FLOAT = 0x1406,
    GL_RGBA = 0x1908,
    GL_VERSION = 0x1F02,
    GL_NEAREST = 0x2600,
    GL_LINEAR = 0x2601,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_WRAP_S = 0x2802,
    GL_TEXTURE_WRAP_T = 0x2803,
    GL_COLOR_BUFFER_BIT = 0x4000,
    GL_FUNC_ADD = 0x8006,
    GL_CLAMP_TO_EDGE = 0x812F,
    GL_TEXTURE0 = 0x84C0,
    GL_ARRAY_BUFFER = 0x8892,
    GL_ELEMENT_ARRAY_BUFFER = 0x8893,
    GL_STREAM_DRAW = 0x88E0,
    GL_STATIC_DRAW = 0x88E4,
    GL_FRAGMENT_SHADER = 0x8B30,
    GL_VERTEX_SHADER = 0x8B31,
    GL_COMPILE_STATUS = 0x8B81,
    GL_LINK_STATUS = 0x8B82,

    /* Desktop 3.2 */
    GL_CONTEXT_PROFILE_MASK = 0x9126,
    GL_CONTEXT_CORE_PROFILE_BIT = 1
};

/* X(result, name, parameters) */
/* clang-format off */
#define GL_FUNCTIONS(X) \
    X(void, ActiveTexture, (GLenum)) \
    X(void, AttachShader, (GLuint, GLuint)) \
    X(void, BindAttribLocation, (GLuint, GLuint, const char *)) \
    X(void, BindBuffer, (GLenum, GLuint)) \
    X(void, BindTexture, (GLenum, GLuint)) \
    X(void, BlendEquation, (GLenum)) \
    X(void, BlendFunc, (GLenum, GLenum)) \
    X(void, BufferData, (GLenum, ptrdiff_t, const void *, GLenum)) \
    X(void, Clear, (GLuint)) \
    X(void, ClearColor, (float, float, float, float)) \
    X(void, ColorMask, (GLboolean, GLboolean, GLboolean, GLboolean)) \
    X(void, CompileShader, (GLuint)) \
    X(GLuint, CreateProgram, (void)) \
    X(GLuint, CreateShader, (GLenum)) \
    X(void, DeleteBuffers, (GLint, const GLuint *)) \
    X(void, DeleteProgram, (GLuint)) \
    X(void, DeleteShader, (GLuint)) \
    X(void, DeleteTextures, (GLint, const GLuint *)) \
    X(void, Disable, (GLenum)) \
    X(void, DrawElements, (GLenum, GLint, GLenum, const void *)) \
    X(void, Enable, (GLenum)) \
    X(void, EnableVertexAttribArray, (GLuint)) \
    X(void, GenBuffers, (GLint, GLuint *)) \
    X(void, GenTextures, (GLint, GLuint *)) \
    X(void, GetIntegerv, (GLenum, GLint *)) \
    X(void, GetProgramInfoLog, (GLuint, GLint, GLint *, char *)) \
    X(void, GetProgramiv, (GLuint, GLenum, GLint *)) \
    X(void, GetShaderInfoLog, (GLuint, GLint, GLint *, char *)) \
    X(void, GetShaderiv, (GLuint, GLenum, GLint *)) \
    X(const unsigned char *, GetString, (GLenum)) \
    X(GLint, GetUniformLocation, (GLuint, const char *)) \
    X(void, LinkProgram, (GLuint)) \
    X(void, PixelStorei, (GLenum, GLint)) \
    X(void, ReadPixels, (GLint, GLint, GLint, GLint, GLenum, GLenum, void *)) \
    X(void, Scissor, (GLint, GLint, GLint, GLint)) \
    X(void, ShaderSource, (GLuint, GLint, const char *const *, const GLint *)) \
    X(void, TexImage2D, (GLenum, GLint, GLint, GLint, GLint, GLint, GLenum, GLenum, const void *)) \
    X(void, TexParameteri, (GLenum, GLenum, GLint)) \
    X(void, TexSubImage2D, \
      (GLenum, GLint, GLint, GLint, GLint, GLint, GLenum, GLenum, const void *)) \
    X(void, Uniform1fv, (GLint, GLint, const float *)) \
    X(void, Uniform1i, (GLint, GLint)) \
    X(void, Uniform2fv, (GLint, GLint, const float *)) \
    X(void, Uniform3fv, (GLint, GLint, const float *)) \
    X(void, Uniform4fv, (GLint, GLint, const float *)) \
    X(void, UniformMatrix3fv, (GLint, GLint, GLboolean, const float *)) \
    X(void, UniformMatrix4fv, (GLint, GLint, GLboolean, const float *)) \
    X(void, UseProgram, (GLuint)) \
    X(void, VertexAttribPointer, (GLuint, GLint, GLenum, GLboolean, GLint, const void *)) \
    X(void, Viewport, (GLint, GLint, GLint, GLint))

/* From ES 3.0 and desktop 3.0 on. */
#define GL_VERTEX_ARRAY_FUNCTIONS(X) \
    X(void, BindVertexArray, (GLuint)) \
    X(void, DeleteVertexArrays, (GLint, const GLuint *)) \
    X(void, GenVertexArrays, (GLint, GLuint *))
/* clang-format on */

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator */
#define GL_MEMBER(result, name, parameters) result(GL_CALL *name) parameters;

struct gl_api {
    GL_FUNCTIONS(GL_MEMBER)
    GL_VERTEX_ARRAY_FUNCTIONS(GL_MEMBER)
};

#endif
