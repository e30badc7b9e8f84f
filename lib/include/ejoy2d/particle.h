/* Particle systems, after Particle Designer's model. ej_anchor_set_particles draws one. */
#ifndef EJOY2D_PARTICLE_H
#define EJOY2D_PARTICLE_H

#include "matrix.h"
#include "render.h"

EJ_BEGIN_DECLS

/** Each particle takes `value` plus `variance` times a uniform number in [-1, 1). */
typedef struct ej_range {
    float value, variance;
} ej_range;

/** Seconds, pixels and degrees. Here alone y points up, and `angle` runs anticlockwise. */
typedef struct ej_particle_options {
    size_t struct_size;
    uint64_t seed;          /**< Default: one that differs for each system of the context. */
    uint32_t max_particles; /**< One is due every `life.value / max_particles` seconds. */
    float duration;         /**< Of emitting; -1 is endless. */
    ej_range life, angle;
    float spread_x, spread_y;              /**< The variance of the place of birth. */
    ej_range start_color[4], end_color[4]; /**< Red, green, blue and alpha, 0 to 1. */
    ej_range start_size, end_size;         /**< An `end_size` of -1 keeps the start size. */
    ej_range start_rotation, end_rotation;
    ej_blend blend;
    bool left_behind; /**< Particles keep the emitter's matrix at their birth. */
    bool orbits;      /**< Selects the second group of fields below in place of the first. */

    bool rotation_is_direction; /**< Start turned by minus the heading, as ejoy2d does. */
    bool faces_direction;       /**< Start with the x axis along the heading. This one wins. */
    ej_range speed, radial_acceleration, tangential_acceleration;
    float gravity_x, gravity_y;

    ej_range start_radius, end_radius; /**< An `end_radius` of -1 keeps the start radius. */
    ej_range orbit_speed;
} ej_particle_options;

typedef struct ej_particles ej_particles;

/** Makes a system that is idle until reset. Fails with EJ_BAD_ARGUMENT or EJ_OVER_LIMIT. */
EJ_API ej_status ej_particles_new(ej_context *context, const ej_particle_options *options,
                                  ej_particles **particles);
EJ_API void ej_particles_free(ej_particles *particles);

/** Empties the system and starts emitting. With a seed, it then repeats itself exactly. */
EJ_API void ej_particles_reset(ej_particles *particles);

/** Emits, then ages every particle. Returns whether the system still emits or has particles.
 *
 * `emitter` leads to the screen, and `edge` is the side of the particles' picture in pixels; both
 * hold until the next update. Time that is negative or not a number counts as none.
 */
EJ_API bool ej_particles_update(ej_particles *particles, float seconds, const ej_matrix *emitter,
                                float edge);

EJ_API bool ej_particles_is_emitting(const ej_particles *particles);
EJ_API uint32_t ej_particles_count(const ej_particles *particles);

/** The matrix and colour of particle `index`, which must be below the count. The emitter's
 * current matrix is not applied. Particles are oldest first until one has died.
 */
EJ_API void ej_particles_get(const ej_particles *particles, uint32_t index, float edge,
                             ej_matrix *matrix, uint32_t *color);

EJ_END_DECLS

#endif
