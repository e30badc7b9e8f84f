/* Reading files, with the embedder's reader or with the C library. */
#include "base/context.h"

#include <errno.h>
#include <stdio.h>

enum { FIRST_GUESS = 4096 };

static ej_status resize(ej_context *context, ej_bytes *bytes, size_t size)
{
    void *data = ej_reallocate(context, bytes->data, bytes->size, size);
    if (!data)
        return EJ_NO_MEMORY;
    *bytes = (ej_bytes){data, size};
    return EJ_OK;
}

/* One more than its size, so that a single read meets the end. A pipe has no size to tell. */
static size_t space_for(FILE *file)
{
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    return size >= 0 && size < INT32_MAX && fseek(file, 0, SEEK_SET) == 0 ? (size_t)size + 1
                                                                          : FIRST_GUESS;
}

static ej_status read_to_end(ej_context *context, FILE *file, ej_bytes *contents)
{
    size_t length = 0;
    for (size_t space = space_for(file); length == contents->size; space *= 2) {
        if (length >= EJ_MAX_FILE_BYTES)
            return FAIL(context, EJ_OVER_LIMIT, "the file is larger than 1 GiB");
        TRY(resize(context, contents, space));
        length += fread((char *)contents->data + length, 1, space - length, file);
    }
    if (ferror(file))
        return FAIL(context, EJ_BAD_DATA, "%s", strerror(errno));
    if (length > 0)
        return resize(context, contents, length);
    ej_bytes_free(context, contents);
    return EJ_OK;
}

ej_status ej_read_with_stdio(void *user, ej_context *context, const char *path, ej_bytes *contents)
{
    (void)user;
    FILE *file = fopen(path, "rb");
    if (!file)
        return errno == ENOENT || errno == ENOTDIR
                   ? EJ_NOT_FOUND
                   : FAIL(context, EJ_BAD_DATA, "%s", strerror(errno));
    const ej_status status = read_to_end(context, file, contents);
    fclose(file);
    return status;
}

ej_status ej_file_read(ej_context *context, const char *path, ej_bytes *contents)
{
    ej_bytes read = {0};
    char former_error[sizeof context->error];
    memcpy(former_error, context->error, sizeof former_error);
    ej_set_error(context, "the file cannot be read");
    const ej_status status = context->reader(context->reader_user, context, path, &read);
    if (status == EJ_OK) {
        memcpy(context->error, former_error, sizeof former_error);
        *contents = read;
        return EJ_OK;
    }
    ej_bytes_free(context, &read);
    if (status == EJ_NOT_FOUND)
        ej_set_error(context, "there is no such file");
    ej_locate_error(context, "%s", path);
    return status;
}
