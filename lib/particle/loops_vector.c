/* The loops of loops_plain.c, four particles at a time. */
#include "particle/system.h"

#if HAVE_SIMD

#include <float.h>

struct pair {
    f32x4 x, y;
};

struct transforms {
    struct pair along_x, along_y, position;
};

static ALWAYS_INLINE f32x4 get(const float *particles, size_t stride, size_t field)
{
    return f32x4_load(&particles[field * stride]);
}

static ALWAYS_INLINE struct pair get_pair(const float *particles, size_t stride, size_t field)
{
    return (struct pair){get(particles, stride, field), get(particles, stride, field + 1)};
}

static ALWAYS_INLINE void set_pair(float *particles, size_t stride, size_t field, struct pair pair)
{
    f32x4_store(&particles[field * stride], pair.x);
    f32x4_store(&particles[(field + 1) * stride], pair.y);
}

static ALWAYS_INLINE f32x4 ramp(const float *particles, size_t stride, size_t field, f32x4 life)
{
    return f32x4_mul_add(get(particles, stride, field + 1), life, get(particles, stride, field));
}

/* pair * factor + offset */
static ALWAYS_INLINE struct pair pair_mul_add(struct pair pair, f32x4 factor, struct pair offset)
{
    return (struct pair){f32x4_mul_add(pair.x, factor, offset.x),
                         f32x4_mul_add(pair.y, factor, offset.y)};
}

static ALWAYS_INLINE struct pair pair_mul(struct pair pair, f32x4 factor)
{
    return (struct pair){f32x4_mul(pair.x, factor), f32x4_mul(pair.y, factor)};
}

static ALWAYS_INLINE struct pair quarter_turn(struct pair pair)
{
    return (struct pair){f32x4_sub(f32x4_splat(0), pair.y), pair.x};
}

static ALWAYS_INLINE struct pair pair_splat(double x, double y)
{
    return (struct pair){f32x4_splat((float)x), f32x4_splat((float)y)};
}

/* Cosine and sine to within 1e-4: Taylor series for half the angle, which is then doubled. */
static ALWAYS_INLINE struct pair unit_vector(f32x4 turns)
{
    const f32x4 half = f32x4_mul(f32x4_sub(turns, f32x4_round(turns)), f32x4_splat((float)PI));
    const f32x4 square = f32x4_mul(half, half), one = f32x4_splat(1);
    struct pair sum = pair_splat(1.0 / 40320, 1.0 / 362880);
    sum = pair_mul_add(sum, square, pair_splat(-1.0 / 720, -1.0 / 5040));
    sum = pair_mul_add(sum, square, pair_splat(1.0 / 24, 1.0 / 120));
    sum = pair_mul_add(sum, square, pair_splat(-1.0 / 2, -1.0 / 6));
    sum = pair_mul_add(sum, square, (struct pair){one, one});
    const f32x4 sine = f32x4_mul(sum.y, half), twice_sine = f32x4_add(sine, sine);
    return (struct pair){f32x4_sub(one, f32x4_mul(twice_sine, sine)), f32x4_mul(twice_sine, sum.x)};
}

static ALWAYS_INLINE void fly(float *particles, size_t stride, struct pair gravity, f32x4 seconds)
{
    const struct pair at = get_pair(particles, stride, FIELD_X);
    const f32x4 square = f32x4_mul_add(at.x, at.x, f32x4_mul(at.y, at.y));
    /* The floor makes the origin's direction zero, rather than not a number. */
    const f32x4 distance = f32x4_sqrt(f32x4_max(square, f32x4_splat(FLT_MIN)));
    const struct pair out = pair_mul(at, f32x4_div(f32x4_splat(1), distance));

    struct pair pull = pair_mul_add(out, get(particles, stride, FIELD_RADIAL), gravity);
    pull = pair_mul_add(quarter_turn(out), get(particles, stride, FIELD_TANGENTIAL), pull);
    const struct pair velocity =
        pair_mul_add(pull, seconds, get_pair(particles, stride, FIELD_VELOCITY_X));
    set_pair(particles, stride, FIELD_VELOCITY_X, velocity);
    set_pair(particles, stride, FIELD_X, pair_mul_add(velocity, seconds, at));
}

static ALWAYS_INLINE void orbit(float *particles, size_t stride, f32x4 life)
{
    const f32x4 inward = f32x4_sub(f32x4_splat(0), ramp(particles, stride, FIELD_RADIUS, life));
    set_pair(particles, stride, FIELD_X,
             pair_mul(unit_vector(ramp(particles, stride, FIELD_ORBIT, life)), inward));
}

void ej_particles_step_vector(ej_particles *particles, float seconds)
{
    const size_t stride = particles->stride;
    const bool orbits = particles->options.orbits;
    const f32x4 step = f32x4_splat(seconds);
    const struct pair gravity =
        pair_splat(particles->options.gravity_x, -particles->options.gravity_y);
    float *end = particles->fields + particles->count;
    for (float *four = particles->fields; four < end; four += LANES) {
        const f32x4 life = f32x4_sub(get(four, stride, FIELD_LIFE), step);
        f32x4_store(&four[FIELD_LIFE * stride], life);
        if (orbits)
            orbit(four, stride, life);
        else
            fly(four, stride, gravity, step);
    }
}

static ALWAYS_INLINE struct pair turn_by(struct pair v, const struct transforms *t)
{
    return pair_mul_add(t->along_x, v.x, pair_mul(t->along_y, v.y));
}

static ALWAYS_INLINE struct transforms multiply(const struct transforms *first,
                                                const struct transforms *then)
{
    const struct pair rest = pair_mul_add(then->along_y, first->position.y, then->position);
    return (struct transforms){turn_by(first->along_x, then), turn_by(first->along_y, then),
                               pair_mul_add(then->along_x, first->position.x, rest)};
}

static ALWAYS_INLINE u32x4 channel(const float *particles, size_t stride, size_t field, f32x4 life)
{
    /* A living particle's ramp stays between its ends, which are 0 to 255. */
    return u32x4_truncate(ramp(particles, stride, field, life));
}

static ALWAYS_INLINE u32x4 colors_of(const float *particles, size_t stride, f32x4 life)
{
    u32x4 colors = channel(particles, stride, FIELD_ALPHA, life);
    colors = u32x4_append_byte(colors, channel(particles, stride, FIELD_ALPHA + 2, life));
    colors = u32x4_append_byte(colors, channel(particles, stride, FIELD_ALPHA + 4, life));
    return u32x4_append_byte(colors, channel(particles, stride, FIELD_ALPHA + 6, life));
}

HOT_LOOP static void pose_block(const ej_particles *particles, uint32_t first, uint32_t count,
                                float edge, const ej_transform *outer, struct particle_poses *poses)
{
    const size_t stride = particles->stride;
    const bool left_behind = particles->options.left_behind;
    const f32x4 per_edge = f32x4_splat(edge > 0 ? 1 / edge : 0);
    const struct transforms then = {pair_splat(outer->a, outer->b), pair_splat(outer->c, outer->d),
                                    pair_splat(outer->x, outer->y)};
    for (uint32_t i = 0; i < count; i += LANES) {
        const float *four = &particles->fields[first + i];
        const f32x4 life = get(four, stride, FIELD_LIFE);
        const f32x4 scale = f32x4_mul(ramp(four, stride, FIELD_SIZE, life), per_edge);
        const struct pair along_x =
            pair_mul(unit_vector(ramp(four, stride, FIELD_TURN, life)), scale);
        struct transforms t = {along_x, quarter_turn(along_x), get_pair(four, stride, FIELD_X)};
        if (left_behind)
            t = multiply(&t, &(struct transforms){get_pair(four, stride, FIELD_BIRTH),
                                                  get_pair(four, stride, FIELD_BIRTH + 2),
                                                  get_pair(four, stride, FIELD_BIRTH + 4)});
        t = multiply(&t, &then);
        f32x4_store(&poses->a[i], t.along_x.x);
        f32x4_store(&poses->b[i], t.along_x.y);
        f32x4_store(&poses->c[i], t.along_y.x);
        f32x4_store(&poses->d[i], t.along_y.y);
        f32x4_store(&poses->x[i], t.position.x);
        f32x4_store(&poses->y[i], t.position.y);
        u32x4_store(&poses->color[i], colors_of(four, stride, life));
    }
}

void ej_particles_pose_vector(const ej_particles *particles, uint32_t first, uint32_t count,
                              float edge, const ej_transform *outer, struct particle_poses *poses)
{
    pose_block(particles, first, count, edge, outer, poses);
}

#endif
