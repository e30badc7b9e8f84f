/* The loops of loops_plain.c, eight particles at a time. They need only arithmetic, so they use the
 * compiler's own vectors: one AVX register each, or two of SSE2 or NEON. */
#include "particle/system.h"

#if HAVE_SIMD

#include <float.h>

typedef float floats __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t integers __attribute__((vector_size(LANES * sizeof(int32_t))));
typedef uint32_t colors __attribute__((vector_size(LANES * sizeof(uint32_t))));

/* The same in memory, where it may lie anywhere. */
typedef floats stored_floats __attribute__((aligned(sizeof(float)), may_alias));
typedef colors stored_colors __attribute__((aligned(sizeof(float)), may_alias));

/* These read `lanes`, which points at the first field of eight particles, and `stride`. */
#define FIELD(field) (*(stored_floats *)&lanes[(field)*stride])
#define RAMP(field, life) (FIELD(field) + FIELD((field) + 1) * (life))

struct pair {
    floats x, y;
};

/* Cosine and sine to within 1e-4: Taylor series for half the angle, which is then doubled. */
static ALWAYS_INLINE struct pair unit_vector(const floats *turns)
{
    const float rounder = 0x1.8p23F; /* a sum this large has no fraction */
    const floats half = (*turns - ((*turns + rounder) - rounder)) * (float)PI, square = half * half;
    floats cosine = square * (1.0F / 40320) - 1.0F / 720,
           sine = square * (1.0F / 362880) - 1.0F / 5040;
    cosine = ((cosine * square + 1.0F / 24) * square - 1.0F / 2) * square + 1;
    sine = (((sine * square + 1.0F / 120) * square - 1.0F / 6) * square + 1) * half;
    return (struct pair){1 - 2 * sine * sine, 2 * sine * cosine};
}

static ALWAYS_INLINE void fly(float *lanes, size_t stride, float gravity_x, float gravity_y,
                              float seconds)
{
    const floats x = FIELD(FIELD_X), y = FIELD(FIELD_Y);
    /* The floor makes the origin's direction zero, rather than not a number. */
    floats distance = x * x + (y * y + FLT_MIN);
    for (int i = 0; i < LANES; i++)
        distance[i] = sqrtf(distance[i]);
    const floats nearness = 1 / distance, out_x = x * nearness, out_y = y * nearness;
    const floats radial = FIELD(FIELD_RADIAL), tangential = FIELD(FIELD_TANGENTIAL);

    const floats velocity_x =
        FIELD(FIELD_VELOCITY_X) + (gravity_x + radial * out_x - tangential * out_y) * seconds;
    const floats velocity_y =
        FIELD(FIELD_VELOCITY_Y) + (gravity_y + radial * out_y + tangential * out_x) * seconds;
    FIELD(FIELD_VELOCITY_X) = velocity_x;
    FIELD(FIELD_VELOCITY_Y) = velocity_y;
    FIELD(FIELD_X) = x + velocity_x * seconds;
    FIELD(FIELD_Y) = y + velocity_y * seconds;
}

static ALWAYS_INLINE void orbit(float *lanes, size_t stride)
{
    const floats radius = RAMP(FIELD_RADIUS, FIELD(FIELD_LIFE)),
                 turns = RAMP(FIELD_ORBIT, FIELD(FIELD_LIFE));
    const struct pair direction = unit_vector(&turns);
    FIELD(FIELD_X) = -radius * direction.x;
    FIELD(FIELD_Y) = -radius * direction.y;
}

HOT_LOOP static void step(ej_particles *particles, float seconds)
{
    const size_t stride = particles->stride;
    const bool orbits = particles->options.orbits;
    const float gravity_x = particles->options.gravity_x, gravity_y = -particles->options.gravity_y;
    const float *end = particles->fields + particles->count;
    for (float *lanes = particles->fields; lanes < end; lanes += LANES) {
        FIELD(FIELD_LIFE) -= seconds;
        if (orbits)
            orbit(lanes, stride);
        else
            fly(lanes, stride, gravity_x, gravity_y, seconds);
    }
}

void ej_particles_step_vector(ej_particles *particles, float seconds)
{
    step(particles, seconds);
}

/* `t` is six vectors, or six numbers. */
#define TURNED(v, t) \
    ((struct pair){(v).x * (t)[0] + (v).y * (t)[2], (v).x * (t)[1] + (v).y * (t)[3]})
#define MOVED(v, t)                                            \
    ((struct pair){(v).x * (t)[0] + ((v).y * (t)[2] + (t)[4]), \
                   (v).x * (t)[1] + ((v).y * (t)[3] + (t)[5])})

/* A living particle's ramp stays between its ends, which are 0 to 255. */
#define CHANNEL(field, life) ((colors) __builtin_convertvector(RAMP(field, life), integers))

HOT_LOOP static void pose(const ej_particles *particles, uint32_t first, uint32_t count, float edge,
                          const ej_transform *outer, struct particle_poses *poses)
{
    const size_t stride = particles->stride;
    const bool left_behind = particles->options.left_behind;
    const float per_edge = edge > 0 ? 1 / edge : 0;
    const float then[] = {(float)outer->a, (float)outer->b, (float)outer->c,
                          (float)outer->d, (float)outer->x, (float)outer->y};
    for (uint32_t i = 0; i < count; i += LANES) {
        const float *lanes = &particles->fields[first + i];
        const floats life = FIELD(FIELD_LIFE), turns = RAMP(FIELD_TURN, life);
        const floats scale = RAMP(FIELD_SIZE, life) * per_edge;
        const struct pair direction = unit_vector(&turns);
        struct pair along_x = {direction.x * scale, direction.y * scale};
        struct pair along_y = {-along_x.y, along_x.x}, at = {FIELD(FIELD_X), FIELD(FIELD_Y)};
        if (left_behind) {
            const floats birth[] = {FIELD(FIELD_BIRTH),     FIELD(FIELD_BIRTH + 1),
                                    FIELD(FIELD_BIRTH + 2), FIELD(FIELD_BIRTH + 3),
                                    FIELD(FIELD_BIRTH + 4), FIELD(FIELD_BIRTH + 5)};
            along_x = TURNED(along_x, birth);
            along_y = TURNED(along_y, birth);
            at = MOVED(at, birth);
        }
        along_x = TURNED(along_x, then);
        along_y = TURNED(along_y, then);
        at = MOVED(at, then);
        *(stored_floats *)&poses->a[i] = along_x.x;
        *(stored_floats *)&poses->b[i] = along_x.y;
        *(stored_floats *)&poses->c[i] = along_y.x;
        *(stored_floats *)&poses->d[i] = along_y.y;
        *(stored_floats *)&poses->x[i] = at.x;
        *(stored_floats *)&poses->y[i] = at.y;
        *(stored_colors *)&poses->color[i] =
            CHANNEL(FIELD_ALPHA, life) << 24 | CHANNEL(FIELD_ALPHA + 2, life) << 16 |
            CHANNEL(FIELD_ALPHA + 4, life) << 8 | CHANNEL(FIELD_ALPHA + 6, life);
    }
}

void ej_particles_pose_vector(const ej_particles *particles, uint32_t first, uint32_t count,
                              float edge, const ej_transform *outer, struct particle_poses *poses)
{
    pose(particles, first, count, edge, outer, poses);
}

#endif
