/* Position, scale and rotation. The matrix holds them in fixed point, which would drift and cannot
 * tell the rotation of a sprite scaled to nothing, so the extras keep what it was made from. */
#include "sprite/extras.h"

static struct point position_in(const ej_matrix *matrix)
{
    return (struct point){(double)matrix->x / EJ_MATRIX_PIXEL, (double)matrix->y / EJ_MATRIX_PIXEL};
}

static bool same_linear_part(const ej_matrix *a, const ej_matrix *b)
{
    return a->a == b->a && a->b == b->b && a->c == b->c && a->d == b->d;
}

const ej_matrix *ej_sprite_get_matrix(const ej_sprite *sprite)
{
    return &sprite->matrix;
}

void ej_sprite_set_matrix(ej_sprite *sprite, const ej_matrix *matrix)
{
    const bool moves = matrix->x != sprite->matrix.x || matrix->y != sprite->matrix.y;
    const bool turns = !same_linear_part(matrix, &sprite->matrix);
    if (!moves && !turns)
        return;
    forget_extras(sprite, (moves ? HAS_POSITION : 0) | (turns ? HAS_STANCE : 0));
    sprite->matrix = *matrix;
    sprite_changed(sprite);
}

void ej_sprite_set_position(ej_sprite *sprite, double x, double y)
{
    const int32_t new_x = truncate_to_int32(x * EJ_MATRIX_PIXEL);
    const int32_t new_y = truncate_to_int32(y * EJ_MATRIX_PIXEL);
    if (sprite->parent && (new_x != sprite->matrix.x || new_y != sprite->matrix.y))
        sprite_changed(sprite);
    sprite->matrix.x = new_x;
    sprite->matrix.y = new_y;
    forget_extras(sprite, HAS_POSITION);
}

void ej_sprite_set_linear(ej_sprite *sprite, const ej_matrix *matrix)
{
    ej_sprite_set_matrix(sprite, &(ej_matrix){matrix->a, matrix->b, matrix->c, matrix->d,
                                              sprite->matrix.x, sprite->matrix.y});
    forget_extras(sprite, HAS_STANCE);
}

struct point ej_sprite_position(const ej_sprite *sprite)
{
    return sprite_has(sprite, HAS_POSITION) ? extras_of(sprite)->position
                                            : position_in(&sprite->matrix);
}

static bool fits_a_matrix(double pixels)
{
    return truncate_to_int32(pixels * EJ_MATRIX_PIXEL) == pixels * EJ_MATRIX_PIXEL;
}

ej_status ej_sprite_move(ej_sprite *sprite, struct point position)
{
    const bool is_rounded = !fits_a_matrix(position.x) || !fits_a_matrix(position.y);
    if (is_rounded)
        TRY(ej_sprite_need_extras(sprite));
    ej_sprite_set_position(sprite, position.x, position.y);
    if (is_rounded) {
        extras_of(sprite)->position = position;
        extras_of(sprite)->has |= HAS_POSITION;
    }
    return EJ_OK;
}

static ej_matrix matrix_of(const struct stance *stance)
{
    ej_matrix matrix = ej_matrix_make(0, 0, stance->scale_x, stance->scale_y, stance->rotation);
    if (stance->skew != 0) {
        const ej_matrix further =
            ej_matrix_make(0, 0, 1, stance->scale_y, stance->rotation + stance->skew);
        matrix.c = further.c;
        matrix.d = further.d;
    }
    return matrix;
}

static double angle_of(double x, double y)
{
    return atan2(y, x) * (180 / PI);
}

/* A mirrored matrix gets whichever negative scale leaves it the smaller rotation. */
static struct stance measure(const ej_matrix *matrix)
{
    const ej_transform t = transform_of(matrix);
    const bool is_mirrored = t.a * t.d < t.b * t.c;
    const double sign_x = is_mirrored && t.a < 0 ? -1 : 1, sign_y = is_mirrored ? -sign_x : 1;
    struct stance stance = {sign_x * hypot(t.a, t.b), sign_y * hypot(t.c, t.d), 0, 0};
    /* Adding zero turns a negative zero, whose angle is half a turn away, into the usual one. */
    const double of_x = angle_of(sign_x * t.a + 0.0, sign_x * t.b + 0.0);
    const double of_y = angle_of(sign_y * t.d + 0.0, -sign_y * t.c + 0.0);
    stance.rotation = stance.scale_x != 0 ? of_x : of_y;
    stance.skew = stance.scale_y != 0 ? remainder(of_y - stance.rotation, 360) : 0;
    return stance;
}

/* Prefers round numbers that give the same matrix, since those are what a program wrote. */
static struct stance stance_in(const ej_matrix *matrix)
{
    static const double steps_a_degree[] = {1, 10, 1000};
    const struct stance measured = measure(matrix);
    for (size_t i = 0; i < COUNT_OF(steps_a_degree); i++) {
        const struct stance rounded = {
            round(measured.scale_x * 100) / 100, round(measured.scale_y * 100) / 100,
            round(measured.rotation * steps_a_degree[i]) / steps_a_degree[i] + 0.0, 0};
        const ej_matrix made = matrix_of(&rounded);
        if (same_linear_part(&made, matrix))
            return rounded;
    }
    return measured;
}

struct stance ej_sprite_stance(const ej_sprite *sprite)
{
    if (sprite_has(sprite, HAS_STANCE))
        return extras_of(sprite)->stance;
    return same_linear_part(&sprite->matrix, &IDENTITY_MATRIX) ? (struct stance){1, 1, 0, 0}
                                                               : stance_in(&sprite->matrix);
}

static bool reads_back(const ej_matrix *matrix, const struct stance *stance)
{
    const struct stance read = stance_in(matrix);
    return read.scale_x == stance->scale_x && read.scale_y == stance->scale_y &&
           read.rotation == stance->rotation && read.skew == stance->skew;
}

ej_status ej_sprite_set_stance(ej_sprite *sprite, struct stance stance)
{
    const ej_matrix matrix = matrix_of(&stance);
    const bool is_kept = sprite->flags & FLAG_HAS_EXTRAS || !reads_back(&matrix, &stance);
    if (is_kept)
        TRY(ej_sprite_need_extras(sprite));
    ej_sprite_set_linear(sprite, &matrix);
    if (is_kept) {
        extras_of(sprite)->stance = stance;
        extras_of(sprite)->has |= HAS_STANCE;
    }
    return EJ_OK;
}
