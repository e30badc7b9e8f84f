/* Linked into the example engine, it copies all that the mixer gives the device to mixed.raw. */
#include <SDL_mixer.h>
#include <stdio.h>
#include <stdlib.h>

int real_open(int rate, Uint16 format, int channels, int samples, const char *device,
              int changes) __asm__("__real_Mix_OpenAudioDevice");
int tapped_open(int rate, Uint16 format, int channels, int samples, const char *device,
                int changes) __asm__("__wrap_Mix_OpenAudioDevice");

static void record(void *file, Uint8 *stream, int size)
{
    if (fwrite(stream, (size_t)size, 1, file) != 1 || fflush(file) != 0)
        abort();
}

int tapped_open(int rate, Uint16 format, int channels, int samples, const char *device, int changes)
{
    FILE *file = fopen("mixed.raw", "wb");
    if (!file)
        abort();
    const int status = real_open(rate, format, channels, samples, device, changes);
    Mix_SetPostMix(record, file);
    return status;
}
