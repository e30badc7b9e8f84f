/* Choosing among the files that a texture may come from. Nothing here needs GL. */
#ifndef EJ_ASSET_TEXTURE_FILES_H
#define EJ_ASSET_TEXTURE_FILES_H

#include "base/context.h"
#include "ejoy2d/archive.h"
#include "ejoy2d/texels.h"

enum { PATH_SPACE = 4096 };

struct texel_request {
    ej_texels_options decoding;
    uint32_t compressions; /* that the device has */
};

/* Joins two parts into a buffer of PATH_SPACE bytes. */
ej_status ej_path_join(ej_context *context, char *path, ej_string start, ej_string end);

/* Up to and with the last slash. */
ej_string ej_path_folder(const char *path);

/* Whether it ends with that lower-case text, in either case. */
bool ej_path_has_extension(const char *path, const char *extension);

/* As load.h describes. */
ej_status ej_texels_find(ej_context *context, const char *path, const struct texel_request *request,
                         ej_texels **texels);

/* The same among an archive's files. Stores NULL when there are none. */
ej_status ej_texels_choose(ej_context *context, const ej_texture_files *files,
                           const struct texel_request *request, ej_texels **texels);

#endif
