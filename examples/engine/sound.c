/* Sound, through SDL2_mixer. A file is loaded when it is first played. */
#include "engine.h"

#include <SDL_mixer.h>
#include <lauxlib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLE_RATE = 22050, MONO = 1, BUFFER_SAMPLES = 512 };

struct sound {
    struct sound *next;
    Mix_Chunk *chunk;
    char path[];
};

static struct sound *sounds;
static bool has_device;

static Mix_Chunk *find_or_load(const char *path)
{
    for (const struct sound *sound = sounds; sound; sound = sound->next)
        if (strcmp(sound->path, path) == 0)
            return sound->chunk;

    const size_t size = strlen(path) + 1;
    struct sound *sound = malloc(sizeof *sound + size);
    if (!sound) {
        SDL_OutOfMemory();
        return NULL;
    }
    sound->chunk = Mix_LoadWAV(path);
    if (!sound->chunk) {
        free(sound);
        return NULL;
    }
    memcpy(sound->path, path, size);
    sound->next = sounds;
    sounds = sound;
    return sound->chunk;
}

static int play(lua_State *L)
{
    const char *name = luaL_checkstring(L, 1), *folder = lua_tostring(L, lua_upvalueindex(1));
    if (!has_device)
        return 0;
    Mix_Chunk *chunk = find_or_load(lua_pushfstring(L, "%ssounds/%s.wav", folder, name));
    if (!chunk)
        return luaL_error(L, "cannot play \"%s\": %s", name, SDL_GetError());
    Mix_PlayChannel(-1, chunk, 0); /* When all channels are busy, nobody misses one more. */
    return 0;
}

void sound_open(lua_State *L, const char *script)
{
    has_device = Mix_OpenAudioDevice(SAMPLE_RATE, AUDIO_S16SYS, MONO, BUFFER_SAMPLES, NULL, 0) == 0;
    if (!has_device)
        fprintf(stderr, "engine: there will be no sound: %s\n", SDL_GetError());

    const char *slash = strrchr(script, '/');
    lua_pushlstring(L, script, slash ? (size_t)(slash - script) + 1 : 0);
    lua_pushcclosure(L, play, 1);
    lua_setfield(L, -2, "play");
}

void sound_close(void)
{
    while (sounds) {
        struct sound *sound = sounds;
        sounds = sound->next;
        Mix_FreeChunk(sound->chunk);
        free(sound);
    }
    if (has_device)
        Mix_CloseAudio();
}
