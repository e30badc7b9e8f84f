/* A particle system keeps an array for each field, so that its loops take many particles at once.
 */
#ifndef EJ_PARTICLE_SYSTEM_H
#define EJ_PARTICLE_SYSTEM_H

#include "base/context.h"
#include "base/geometry.h"
#include "base/simd.h"
#include "ejoy2d/particle.h"

/* What changes linearly is kept as its value at death and its slope, the next field, so only the
 * life left needs stepping: value = end + slope * life. Angles are in whole turns. */
enum field {
    FIELD_LIFE,
    FIELD_X,
    FIELD_Y,
    FIELD_VELOCITY_X,
    FIELD_VELOCITY_Y,
    FIELD_RADIAL,
    FIELD_TANGENTIAL,
    FIELD_SIZE,
    FIELD_TURN = FIELD_SIZE + 2,
    FIELD_ALPHA = FIELD_TURN + 2,  /* then red, green and blue, 0 to 255 */
    FIELD_BIRTH = FIELD_ALPHA + 8, /* six fields of the emitter's transform, if left behind */
    FIELD_COUNT = FIELD_BIRTH + 6,

    /* Orbiting particles use the same space otherwise. */
    FIELD_RADIUS = FIELD_VELOCITY_X,
    FIELD_ORBIT = FIELD_RADIAL
};

enum { LANES = 8, POSE_BLOCK = 64 };

struct ej_particles {
    ej_context *context;
    ej_particle_options options;
    uint64_t random;
    ej_transform emitter;
    struct point origin; /* what places of birth are measured from, to keep their floats small */
    float edge;
    float owed;     /* seconds toward the next birth */
    double elapsed; /* since the reset */
    bool emitting;
    uint32_t count;
    uint32_t stride; /* floats in a field: the capacity, in whole vectors */
    float fields[];
};

/* Where a run of particles is drawn: transforms in pixels, and colours. */
struct particle_poses {
    float a[POSE_BLOCK], b[POSE_BLOCK], c[POSE_BLOCK], d[POSE_BLOCK], x[POSE_BLOCK], y[POSE_BLOCK];
    uint32_t color[POSE_BLOCK];
};

static inline ej_transform pose_transform(const struct particle_poses *poses, uint32_t i)
{
    return (ej_transform){poses->a[i], poses->b[i], poses->c[i],
                          poses->d[i], poses->x[i], poses->y[i]};
}

/* As ej_particles_update, keeping the edge. */
bool ej_particles_advance(ej_particles *particles, float seconds, const ej_transform *emitter);
void ej_particles_burst(ej_particles *particles, uint32_t count, const ej_transform *emitter);

/* Poses the next block from `first` on, and returns its count. `outer` leads to the screen from the
 * emitter, or for particles left behind, from the space that they were born into. */
uint32_t ej_particles_pose(const ej_particles *particles, uint32_t first, const ej_transform *outer,
                           struct particle_poses *poses);

/* Each is one loop in two versions. The vector ones also work on the spare lanes past the count. */
#define PARTICLE_LOOPS(version)                                                                \
    /* Moves and ages every particle. */                                                       \
    void ej_particles_step_##version(ej_particles *particles, float seconds);                  \
    /* Poses up to POSE_BLOCK particles from `first`, a multiple of LANES, through `outer`. */ \
    void ej_particles_pose_##version(const ej_particles *particles, uint32_t first,            \
                                     uint32_t count, float edge, const ej_transform *outer,    \
                                     struct particle_poses *poses);

PARTICLE_LOOPS(plain)
#if HAVE_SIMD
PARTICLE_LOOPS(vector)
#endif

#endif
