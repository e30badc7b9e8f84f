/* Operations on RGBA images. Callers check that each box lies within its image. */
#ifndef EJPACK_PIXELS_H
#define EJPACK_PIXELS_H

#include <ejoy2d.h>

struct box {
    int x, y, width, height;
};

static inline uint8_t *pixel_at(const ej_image *image, int x, int y)
{
    return image->samples + ((size_t)y * image->width + x) * 4;
}

/* The smallest box around all that is not wholly transparent. It may be empty. */
struct box visible_bounds(const ej_image *image);

void copy_box(ej_image *to, int x, int y, const ej_image *from, struct box box);

/* `to` is as wide as `from` is high. */
void turn_clockwise(ej_image *to, const ej_image *from);

/* Repeats the box's outermost pixels that far outward, or up to the image's edge. */
void extrude_box(ej_image *image, struct box box, int distance);

/* Makes wholly transparent pixels black, so that images that look alike are alike. */
void clear_invisible(ej_image *image);

/* Makes opaque each pixel that is not wholly transparent. */
void make_opaque(ej_image *image);

/* The inverse of ej_image_premultiply. Of the many colours that give one faint pixel, it takes that
 * in `hints`, which may be NULL. Added light, which is brighter than its alpha, gets more alpha. */
void unpremultiply(ej_image *image, const ej_image *hints);

#endif
