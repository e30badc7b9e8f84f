/* Stands in for lib/asset/archive.c in a build with COMPRESSION=no. */
#include "base/context.h"
#include "ejoy2d/archive.h"

static ej_status refuse(ej_context *context)
{
    return FAIL(context, EJ_UNSUPPORTED,
                "this build has no .ejp files: it was made with COMPRESSION=no; use a bare blob");
}

ej_status ej_archive_open(ej_context *context, const void *bytes, size_t size, ej_archive *archive)
{
    (void)bytes, (void)size, (void)archive;
    return refuse(context);
}

ej_status ej_archive_write(ej_context *context, const ej_archive *archive, ej_bytes *file)
{
    (void)archive, (void)file;
    return refuse(context);
}
