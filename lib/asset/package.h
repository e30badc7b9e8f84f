#ifndef EJ_ASSET_PACKAGE_H
#define EJ_ASSET_PACKAGE_H

#include "ejoy2d/package.h"
#include "pack/pack.h"

/* Sprites reach their blob only through this, so that a reload has one place to change. */
struct ej_package {
    ej_pack pack;
    uint64_t serial; /* unlike its address, never used again */
    ej_texture textures[];
};

#endif
