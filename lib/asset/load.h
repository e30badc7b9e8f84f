/* A load reads and decodes with a context of its own, and touches the real one only to finish. */
#ifndef EJ_ASSET_LOAD_H
#define EJ_ASSET_LOAD_H

#include "asset/package.h"
#include "asset/texture_files.h"
#include "base/array.h"
#include "ejoy2d/load.h"

#include <stdatomic.h>

struct loaded_font {
    ej_bytes file; /* unless it lies in the archive */
    ej_string data;
    ARRAY(ej_texels *) pages;
};

struct ej_load {
    ej_context *context, *worker;
    ej_load_options options; /* with the path below */
    char path[PATH_SPACE];
    uint32_t compressions;

    ej_status status;
    atomic_uint steps_done, steps; /* opening, each texture, each font */
    ej_archive archive;
    ej_bytes blob;
    ej_pack *pack;
    size_t files;                /* textures, fonts, and the pages met so far */
    uint64_t decoded_bytes;      /* so far */
    ARRAY(bool) is_drawn;        /* for each texture; listed when the first is found missing */
    ARRAY(ej_texels *) textures; /* NULL for one that nothing draws from */
    ARRAY(struct loaded_font) fonts;
};

/* What messages call the package. */
static inline const char *name_of_load(const ej_load *load)
{
    return load->path[0] ? load->path : "the package in memory";
}

#endif
