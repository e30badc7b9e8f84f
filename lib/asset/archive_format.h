/* The .ejp file, version 1. docs/format.md describes it. */
#ifndef EJ_ASSET_ARCHIVE_FORMAT_H
#define EJ_ASSET_ARCHIVE_FORMAT_H

#include "ejoy2d/archive.h"

#define ARCHIVE_SIGNATURE "\211EJP\r\n\032\n"
#define ARCHIVE_NO_FILE UINT64_MAX

enum { ARCHIVE_SIGNATURE_SIZE = 8, ARCHIVE_VERSION = 1, ARCHIVE_ALIGNMENT = 8 };

/* One zstd frame follows. It holds the blob, four files for each texture, and for each font a count
 * of pages, its file and those pages. A file is its size and then its bytes, padded. */
struct archive_header {
    char signature[ARCHIVE_SIGNATURE_SIZE];
    uint64_t checksum; /* XXH3 of all that follows it */
    uint32_t version;
    uint32_t texture_count, font_count, page_count;
    uint64_t size, unpacked_size;
};

_Static_assert(sizeof(struct archive_header) == 48, "padding");

#endif
