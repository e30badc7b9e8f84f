/* The one sprite shader, in a variant for each effect, number of textures and set of extras: a
 * software rasteriser pays for every sampler and every line, used or not. */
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
                                    "%s"
                                    "void main() {\n"
                                    "    float slot = additive.a * 255.0;\n"
                                    "%s"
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
    "%s"
    "#ifdef GL_FRAGMENT_PRECISION_HIGH\n"
    "precision highp sampler2D;\n"
    "#endif\n"
    "#define SLOTS %u\n"
    "uniform sampler2D ej_textures[SLOTS];\n"
    "%s"
    "void main() {\n"
    "    vec4 texel;\n"
    "%s"
    "        texel = TEXEL(%u);\n"
    "    vec3 rgb = texel.rgb * v_color.rgb * v_color.a + v_additive.rgb * texel.a;\n"
    "    float alpha = texel.a * v_color.a;\n"
    "    gl_FragColor = %s%s;\n"
    "}\n";

/* WebGL 1 indexes samplers by literals only. */
static const char choice_format[] = "    if (v_additive.a < %u.5)\n"
                                    "        texel = TEXEL(%u);\n"
                                    "    else\n";

static const char plain_texel[] = "#define TEXEL(n) texture2D(ej_textures[n], v_texcoord)\n";

static const char straight_texel[] =
    "uniform float ej_straight[SLOTS];\n"
    "vec4 multiplied(vec4 texel, float straight) {\n"
    "    return vec4(texel.rgb * mix(1.0, texel.a, straight), texel.a);\n"
    "}\n"
    "#define TEXEL(n) multiplied(texture2D(ej_textures[n], v_texcoord), ej_straight[n])\n";

/* Light is flagged by the slot's top bit. It covers nothing, so the default blend just adds it. */
static const char light_varying[] = "varying float v_cover;\n";
static const char light_flag[] = "    v_cover = step(slot, 127.5);\n"
                                 "    slot -= 128.0 * (1.0 - v_cover);\n";
static const char light_factor[] = " * vec4(1.0, 1.0, 1.0, v_cover)";

static const char *const results[EFFECT_COUNT] = {
    [EFFECT_NORMAL] = "vec4(rgb, alpha)",
    [EFFECT_GRAY] = "vec4(vec3(dot(rgb, vec3(0.299, 0.587, 0.114))), alpha)",
    [EFFECT_COLOR] = "vec4(v_color.rgb * texel.a, texel.a)",
    [EFFECT_BLEND] = "vec4(rgb * texel.rgb, alpha)",
};

void ej_glsl_built_in(enum stage stage, struct variant variant, char source[BUILT_IN_SOURCE_SIZE])
{
    const char *varying = variant.has_light ? light_varying : "";
    if (stage != STAGE_FRAGMENT) {
        snprintf(source, BUILT_IN_SOURCE_SIZE, vertex_format, variant.textures, varying,
                 variant.has_light ? light_flag : "",
                 variant.textures > 1 ? "int(slot + 0.5)" : "0");
        return;
    }
    char choices[EJ_TEXTURE_UNITS * sizeof choice_format] = "";
    size_t used = 0;
    for (uint32_t slot = 0; slot + 1 < variant.textures; slot++)
        used += (size_t)snprintf(choices + used, sizeof choices - used, choice_format, slot, slot);
    snprintf(source, BUILT_IN_SOURCE_SIZE, fragment_format, varying, variant.textures,
             variant.has_straight ? straight_texel : plain_texel, choices, variant.textures - 1,
             results[variant.effect], variant.has_light ? light_factor : "");
}
