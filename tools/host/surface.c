#include "host/surface.h"

#include <math.h>
#include <stdio.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

int to_pixels(int points, double density)
{
    return (int)fmax(1, round(points * density));
}

void close_surface(struct surface *surface)
{
#ifdef __SANITIZE_ADDRESS__
    /* Once the GL driver is unloaded, what it kept looks leaked and no suppression can name it. */
    fflush(NULL);
    __lsan_do_leak_check();
#endif
    if (surface)
        surface->close(surface);
}
