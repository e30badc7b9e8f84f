/* Transforms and boxes in double precision, which keeps a distant world steady. */
#ifndef EJ_BASE_GEOMETRY_H
#define EJ_BASE_GEOMETRY_H

#include "ejoy2d/matrix.h"

#include <math.h>

#define PI 3.14159265358979323846
#define IDENTITY_MATRIX ((ej_matrix){EJ_MATRIX_ONE, 0, 0, EJ_MATRIX_ONE, 0, 0})
#define IDENTITY_TRANSFORM ((ej_transform){1, 0, 0, 1, 0, 0})

struct point {
    double x, y;
};

struct box {
    double left, top, right, bottom;
};

#define EMPTY_BOX ((struct box){INFINITY, INFINITY, -INFINITY, -INFINITY})
#define ENDLESS_BOX ((struct box){-INFINITY, -INFINITY, INFINITY, INFINITY})

/* Unlike fmin and fmax, these compile to one instruction. A NaN in `a` gives `b`. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

/* A NaN gives `low`. */
static inline double clamp(double value, double low, double high)
{
    return lesser(greater(value, low), high);
}

/* Toward zero, saturating. */
static inline int32_t truncate_to_int32(double value)
{
    return (int32_t)clamp(value, INT32_MIN, INT32_MAX);
}

/* Removes the noise of floating point from a length that is about to be truncated. */
static inline double snap_to_sixteenths(double pixels)
{
    return round(pixels * EJ_MATRIX_PIXEL) / EJ_MATRIX_PIXEL;
}

static inline ej_transform transform_of(const ej_matrix *m)
{
    const double one = 1.0 / EJ_MATRIX_ONE, pixel = 1.0 / EJ_MATRIX_PIXEL;
    return (ej_transform){m->a * one, m->b * one,   m->c * one,
                          m->d * one, m->x * pixel, m->y * pixel};
}

static inline ej_transform transform_multiply(const ej_transform *first, const ej_transform *then)
{
    return (ej_transform){
        first->a * then->a + first->b * then->c,
        first->a * then->b + first->b * then->d,
        first->c * then->a + first->d * then->c,
        first->c * then->b + first->d * then->d,
        first->x * then->a + first->y * then->c + then->x,
        first->x * then->b + first->y * then->d + then->y,
    };
}

static inline ej_transform matrix_then(const ej_matrix *first, const ej_transform *then)
{
    ej_transform exact = transform_of(first);
    return transform_multiply(&exact, then);
}

static inline struct point transform_point(const ej_transform *t, double x, double y)
{
    return (struct point){x * t->a + y * t->c + t->x, x * t->b + y * t->d + t->y};
}

/* The point that the transform takes to `point`. False when it is singular. */
static inline bool transform_point_back(const ej_transform *t, struct point point,
                                        struct point *own)
{
    const double determinant = t->a * t->d - t->b * t->c, x = point.x - t->x, y = point.y - t->y;
    if (determinant == 0)
        return false;
    *own = (struct point){(x * t->d - y * t->c) / determinant, (y * t->a - x * t->b) / determinant};
    return true;
}

/* All zeros for a singular one. */
static inline ej_transform transform_inverse(const ej_transform *t)
{
    const double determinant = t->a * t->d - t->b * t->c,
                 k = determinant != 0 ? 1 / determinant : 0;
    return (ej_transform){t->d * k,
                          -t->b * k,
                          -t->c * k,
                          t->a * k,
                          (t->y * t->c - t->x * t->d) * k,
                          (t->x * t->b - t->y * t->a) * k};
}

/* The nearest fixed-point matrix. */
ej_matrix ej_matrix_round(const ej_transform *transform);

static inline bool box_is_empty(const struct box *box)
{
    return !(box->left <= box->right && box->top <= box->bottom);
}

static inline bool box_has_point(const struct box *box, struct point p)
{
    return p.x >= box->left && p.x <= box->right && p.y >= box->top && p.y <= box->bottom;
}

static inline bool boxes_overlap(const struct box *a, const struct box *b)
{
    return a->left < b->right && a->right > b->left && a->top < b->bottom && a->bottom > b->top;
}

static inline bool box_contains(const struct box *outer, const struct box *inner)
{
    return inner->left >= outer->left && inner->right <= outer->right && inner->top >= outer->top &&
           inner->bottom <= outer->bottom;
}

static inline struct box box_union(struct box a, struct box b)
{
    return (struct box){lesser(b.left, a.left), lesser(b.top, a.top), greater(b.right, a.right),
                        greater(b.bottom, a.bottom)};
}

static inline struct box box_intersection(struct box a, struct box b)
{
    return (struct box){greater(b.left, a.left), greater(b.top, a.top), lesser(b.right, a.right),
                        lesser(b.bottom, a.bottom)};
}

static inline struct box box_with_point(struct box box, struct point p)
{
    return box_union(box, (struct box){p.x, p.y, p.x, p.y});
}

/* The upright box around a transformed one, which must not be empty. */
static inline struct box transform_box(const ej_transform *t, const struct box *box)
{
    double half_width = (box->right - box->left) / 2, half_height = (box->bottom - box->top) / 2;
    struct point centre = transform_point(t, box->left + half_width, box->top + half_height);
    double reach_x = fabs(t->a * half_width) + fabs(t->c * half_height);
    double reach_y = fabs(t->b * half_width) + fabs(t->d * half_height);
    return (struct box){centre.x - reach_x, centre.y - reach_y, centre.x + reach_x,
                        centre.y + reach_y};
}

#endif
