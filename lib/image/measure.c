#include "image/container.h"
#include "image/image.h"

static uint64_t png_pixels(ej_string file)
{
    enum { WIDTH = 16, HEIGHT = 20, END = 24 };
    if (file.length < END)
        return 0;
    return (uint64_t)number_at(file, WIDTH, 4, true) * number_at(file, HEIGHT, 4, true);
}

/* Of the markers from C0 to CF, all but three begin a frame. */
static uint64_t jpeg_pixels(ej_string file)
{
    enum { FIRST = 2, LENGTH = 2, HEIGHT = 5, WIDTH = 7, END = 9 };
    for (size_t at = FIRST; at + END <= file.length;) {
        const uint32_t marker = number_at(file, at, 2, true);
        if (marker >> 4 == 0xffc && marker != 0xffc4 && marker != 0xffc8 && marker != 0xffcc)
            return (uint64_t)number_at(file, at + WIDTH, 2, true) *
                   number_at(file, at + HEIGHT, 2, true);
        const bool is_segment = marker >= 0xffc0 && marker < 0xffff && marker >> 3 != 0xffd0 >> 3;
        at += is_segment ? LENGTH + number_at(file, at + LENGTH, 2, true) : 1;
    }
    return 0;
}

uint64_t ej_image_stated_pixels(ej_string file)
{
    if (string_starts_with(file, "\x89PNG"))
        return png_pixels(file);
    return string_starts_with(file, "\xff\xd8") ? jpeg_pixels(file) : 0;
}
