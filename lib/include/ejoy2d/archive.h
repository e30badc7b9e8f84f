/* The .ejp file: a blob with its textures and fonts, compressed and checksummed. */
#ifndef EJOY2D_ARCHIVE_H
#define EJOY2D_ARCHIVE_H

#include "context.h"

#endif
