/* The innermost loops of drawing, in single precision: placing a part, and writing a quad. */
#ifndef EJ_RENDER_QUAD_H
#define EJ_RENDER_QUAD_H

#include "base/simd.h"
#include "pack/format.h"
#include "render/renderer.h"

/* A transform from a quad's units, in a package sixteenths of a pixel, to pixels. The position is
 * held twice, to fill a vector. */
struct affine {
    float linear[4];
    float position[4];
};

/* A quad that is ready for a transform. */
struct flat_quad {
    float x[QUAD_CORNERS], y[QUAD_CORNERS];
    uint16_t texels[2 * QUAD_CORNERS];
};

static ALWAYS_INLINE struct flat_quad flat_quad_of(const struct pack_quad *quad)
{
    struct flat_quad flat;
    for (int i = 0; i < QUAD_CORNERS; i++) {
        flat.x[i] = (float)quad->x[i];
        flat.y[i] = (float)quad->y[i];
    }
    memcpy(flat.texels, quad->texels, sizeof flat.texels);
    return flat;
}

/* An upright rectangle, and the texels that it shows. */
static ALWAYS_INLINE struct flat_quad flat_rectangle(struct box box, struct box texels)
{
    const uint16_t u = (uint16_t)texels.left, v = (uint16_t)texels.top;
    const uint16_t far_u = (uint16_t)texels.right, far_v = (uint16_t)texels.bottom;
    return (struct flat_quad){
        {(float)box.left, (float)box.right, (float)box.right, (float)box.left},
        {(float)box.top, (float)box.top, (float)box.bottom, (float)box.bottom},
        {u, v, far_u, v, far_u, far_v, u, far_v}};
}

static ALWAYS_INLINE void affine_move_to(struct affine *affine, float x, float y)
{
    affine->position[0] = affine->position[2] = x;
    affine->position[1] = affine->position[3] = y;
}

static ALWAYS_INLINE struct affine affine_of(const ej_transform *t)
{
    const double pixel = 1.0 / EJ_MATRIX_PIXEL;
    return (struct affine){{(float)(t->a * pixel), (float)(t->b * pixel), (float)(t->c * pixel),
                            (float)(t->d * pixel)},
                           {(float)t->x, (float)t->y, (float)t->x, (float)t->y}};
}

/* `first`, then `then`. */
static ALWAYS_INLINE void affine_after_plain(struct affine *result, const ej_matrix *first,
                                             const struct affine *then)
{
    const float one = 1.0F / EJ_MATRIX_ONE;
    for (int axis = 0; axis < 2; axis++) {
        const float along_x = then->linear[axis], along_y = then->linear[2 + axis];
        result->linear[axis] = ((float)first->a * along_x + (float)first->b * along_y) * one;
        result->linear[2 + axis] = ((float)first->c * along_x + (float)first->d * along_y) * one;
        result->position[axis] = result->position[2 + axis] =
            (float)first->x * along_x + ((float)first->y * along_y + then->position[axis]);
    }
}

static ALWAYS_INLINE uint16_t scale_texel(uint16_t texel, const struct binding *bound, int axis)
{
    return (uint16_t)((texel < bound->size[axis] ? texel : bound->size[axis]) * bound->step[axis]);
}

static ALWAYS_INLINE void write_quad_plain(struct vertex *to, const struct flat_quad *quad,
                                           const struct affine *at, const struct binding *bound,
                                           struct tint tint)
{
    for (size_t i = 0; i < QUAD_CORNERS; i++) {
        const float x = quad->x[i], y = quad->y[i];
        to[i] = (struct vertex){
            x * at->linear[0] + (y * at->linear[2] + at->position[0]),
            x * at->linear[1] + (y * at->linear[3] + at->position[1]),
            scale_texel(quad->texels[2 * i], bound, 0),
            scale_texel(quad->texels[2 * i + 1], bound, 1),
            tint.color,
            tint.additive | bound->slot_bits,
        };
    }
}

#if HAVE_SIMD

static ALWAYS_INLINE void affine_after_vector(struct affine *result, const ej_matrix *first,
                                              const struct affine *then)
{
    const f32x4 linear = f32x4_load(then->linear);
    const f32x4 along_x = f32x4_0101(linear), along_y = f32x4_2323(linear);
    const f32x4 abcd = f32x4_from_signed(u32x4_load(first));
    const f32x4 cdxy = f32x4_from_signed(u32x4_load((const char *)first + offsetof(ej_matrix, c)));

    f32x4 product = f32x4_mul_add(f32x4_0022(abcd), along_x, f32x4_mul(f32x4_1133(abcd), along_y));
    f32x4 position = f32x4_mul_add(f32x4_3333(cdxy), along_y, f32x4_load(then->position));
    f32x4_store(result->linear, f32x4_mul(product, f32x4_splat(1.0F / EJ_MATRIX_ONE)));
    f32x4_store(result->position, f32x4_mul_add(f32x4_2222(cdxy), along_x, position));
}

static ALWAYS_INLINE u32x4 splat_pair(const uint16_t pair[2])
{
    uint32_t both;
    memcpy(&both, pair, sizeof both);
    return u32x4_splat(both);
}

/* Turns four lanes of each field into four vertices. */
static ALWAYS_INLINE void store_corners(struct vertex *to, f32x4 x, f32x4 y, u32x4 texels,
                                        uint32_t color, uint32_t additive)
{
    const u32x4 xs = u32x4_bits_of(x), ys = u32x4_bits_of(y), colors = u32x4_splat(color);
    const u32x4 places_low = u32x4_zip_low(xs, ys), places_high = u32x4_zip_high(xs, ys);
    const u32x4 looks_low = u32x4_zip_low(texels, colors),
                looks_high = u32x4_zip_high(texels, colors);
    u32x4_store(&to[0], u32x4_low_halves(places_low, looks_low));
    u32x4_store(&to[1], u32x4_high_halves(places_low, looks_low));
    u32x4_store(&to[2], u32x4_low_halves(places_high, looks_high));
    u32x4_store(&to[3], u32x4_high_halves(places_high, looks_high));
    to[0].additive = to[1].additive = to[2].additive = to[3].additive = additive;
}

static ALWAYS_INLINE void write_quad_vector(struct vertex *to, const struct flat_quad *quad,
                                            const struct affine *at, const struct binding *bound,
                                            struct tint tint)
{
    const f32x4 x = f32x4_load(quad->x), y = f32x4_load(quad->y);
    const f32x4 rest_x = f32x4_mul_add(y, f32x4_splat(at->linear[2]), f32x4_splat(at->position[0]));
    const f32x4 rest_y = f32x4_mul_add(y, f32x4_splat(at->linear[3]), f32x4_splat(at->position[1]));
    const u32x4 texels = u16x8_min(u32x4_load(quad->texels), splat_pair(bound->size));
    store_corners(to, f32x4_mul_add(x, f32x4_splat(at->linear[0]), rest_x),
                  f32x4_mul_add(x, f32x4_splat(at->linear[1]), rest_y),
                  u16x8_mul(texels, splat_pair(bound->step)), tint.color,
                  tint.additive | bound->slot_bits);
}

#endif

#endif
