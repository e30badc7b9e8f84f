/* Paths are built in buffers of PATH_SPACE bytes. */
#ifndef EJ_ASSET_PATH_H
#define EJ_ASSET_PATH_H

#include "base/context.h"

enum { PATH_SPACE = 4096 };

ej_status ej_path_join(ej_context *context, char *path, ej_string start, ej_string end);

/* Of a file that `neighbour` names: in the same folder, unless the name is absolute. */
ej_status ej_path_beside(ej_context *context, char *path, const char *neighbour, ej_string file);

/* Whether it ends with that lower-case text, in either case. */
bool ej_path_has_extension(const char *path, const char *extension);

#endif
