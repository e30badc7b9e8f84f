/* A package is what sprites are made from: a pack, and the textures that it draws with. */
#ifndef EJOY2D_PACKAGE_H
#define EJOY2D_PACKAGE_H

#include "pack.h"
#include "texture.h"

EJ_BEGIN_DECLS

typedef struct ej_package ej_package;

/** Makes a package with no textures set. It needs the pack's bytes, but not the pack itself. */
EJ_API ej_status ej_package_new(const ej_pack *pack, ej_package **package);

/** Free its sprites first. The textures that it was given stay; those that it was loaded with go.
 */
EJ_API void ej_package_free(ej_package *package);

/** For its exports, emitters and data. It is a part of the package. */
EJ_API const ej_pack *ej_package_get_pack(const ej_package *package);

/** The blob that a loaded package owns; none for another. */
EJ_API ej_string ej_package_get_blob(const ej_package *package);

/** Zero for one that is not set, or past the last. */
EJ_API ej_texture ej_package_get_texture(const ej_package *package, uint32_t index);

/** Sets the texture that the pack calls `index`, from 0. Fails with EJ_BAD_ARGUMENT. */
EJ_API ej_status ej_package_set_texture(ej_package *package, uint32_t index, ej_texture texture);

/** Finds the id of an exported sprite. Fails with EJ_NOT_FOUND. */
EJ_API ej_status ej_package_find(const ej_package *package, ej_string name, uint32_t *id);

EJ_END_DECLS

#endif
