/* The one sprite shader, in a variant for each effect and each number of textures: a software
 * rasteriser pays for every sampler, used or not. */
#include "render/gl/glsl.h"

#include <stdio.h>

/* Colours arrive in memory order, blue first. The additive's last byte is the texture's slot. */
static const char vertex_format[] = "attribute vec4 position;\n"
                                    "attribute vec2 texcoord;\n"
                                    "attribute vec4 color;\n"
                                    "attribute vec4 additive;\n"
                                    "uniform mat4 ej_projection;\n"
                                    "uniform vec2 ej_scales[%u];\n"
                                    "varying vec2 v_texcoord;\n"
                                    "varying vec4 v_color;\n"
                                    "varying vec4 v_additive;\n"
                                    "void main() {\n"
                                    "    float slot = additive.a * 255.0;\n"
                                    "    v_texcoord = texcoord * ej_scales[%s];\n"
                                    "    v_color = color.bgra;\n"
                                    "    v_additive = vec4(additive.bgr, slot);\n"
                                    "    gl_Position = ej_projection * position;\n"
                                    "}\n";

/* All is in the highest precision that the device has. Texture coordinates need that, and for the
 * colours a software rasteriser takes a fifth longer to imitate less. */
static const char fragment_format[] =
    "varying vec2 v_texcoord;\n"
    "varying vec4 v_color;\n"
    "varying vec4 v_additive;\n"
    "#ifdef GL_FRAGMENT_PRECISION_HIGH\n"
    "precision highp sampler2D;\n"
    "#endif\n"
    "uniform sampler2D ej_textures[%u];\n"
    "void main() {\n"
    "    vec4 texel;\n"
    "%s"
    "        texel = texture2D(ej_textures[%u], v_texcoord);\n"
    "    vec3 rgb = texel.rgb * v_color.rgb * v_color.a + v_additive.rgb * texel.a;\n"
    "    float alpha = texel.a * v_color.a;\n"
    "    gl_FragColor = %s;\n"
    "}\n";

/* WebGL 1 indexes samplers by literals only. */
static const char choice_format[] = "    if (v_additive.a < %u.5)\n"
                                    "        texel = texture2D(ej_textures[%u], v_texcoord);\n"
                                    "    else\n";

static const char *const results[EFFECT_COUNT] = {
    [EFFECT_NORMAL] = "vec4(rgb, alpha)",
    [EFFECT_GRAY] = "vec4(vec3(dot(rgb, vec3(0.299, 0.587, 0.114))), alpha)",
    [EFFECT_COLOR] = "vec4(v_color.rgb * texel.a, texel.a)",
    [EFFECT_BLEND] = "vec4(rgb * texel.rgb, alpha)",
};

void ej_glsl_built_in(enum stage stage, enum effect effect, uint32_t textures,
                      char source[BUILT_IN_SOURCE_SIZE])
{
    if (stage == STAGE_VERTEX) {
        snprintf(source, BUILT_IN_SOURCE_SIZE, vertex_format, textures,
                 textures > 1 ? "int(slot + 0.5)" : "0");
        return;
    }
    char choices[EJ_TEXTURE_UNITS * sizeof choice_format] = "";
    size_t used = 0;
    for (uint32_t slot = 0; slot + 1 < textures; slot++)
        used += (size_t)snprintf(choices + used, sizeof choices - used, choice_format, slot, slot);
    snprintf(source, BUILT_IN_SOURCE_SIZE, fragment_format, textures, choices, textures - 1,
             results[effect]);
}
