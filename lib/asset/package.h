#ifndef EJ_ASSET_PACKAGE_H
#define EJ_ASSET_PACKAGE_H

#include "ejoy2d/package.h"
#include "pack/pack.h"

/* What a loaded package frees with itself. */
struct holdings {
    ej_bytes blob;
    ej_texture textures[];
};

/* Sprites reach their blob only through this. */
struct ej_package {
    ej_pack pack;
    uint64_t serial; /* unlike its address, never used again */
    struct holdings *holdings;
    ej_texture textures[];
};

static inline size_t holdings_size(const ej_package *package)
{
    return sizeof(struct holdings) + package->pack.texture_count * sizeof(ej_texture);
}

#endif
