/* Apart from archive.c, so that a build without zstd can still say what it was given. */
#include "asset/archive_format.h"

bool ej_archive_has_signature(const void *bytes, size_t size)
{
    /* Only the first half, so that a file whose line ends were converted is still told as ours. */
    return size >= ARCHIVE_SIGNATURE_SIZE / 2 &&
           memcmp(bytes, ARCHIVE_SIGNATURE, ARCHIVE_SIGNATURE_SIZE / 2) == 0;
}
