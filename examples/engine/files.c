#include "files.h"

#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static int read_all(FILE *file, char **data, size_t *size)
{
    struct stat facts;
    if (fstat(fileno(file), &facts) != 0)
        return errno;
    *data = malloc((size_t)facts.st_size + 1);
    if (!*data)
        return ENOMEM;
    *size = fread(*data, 1, (size_t)facts.st_size, file);
    return ferror(file) ? errno : 0;
}

int file_read(const char *path, char **data, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return errno;
    const int error = read_all(file, data, size);
    fclose(file);
    return error;
}

static int write_to_disk(const char *path, const char *data, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return errno;
    const bool is_written =
        fwrite(data, 1, size, file) == size && fflush(file) == 0 && fsync(fileno(file)) == 0;
    const int error = is_written ? 0 : errno;
    return fclose(file) == 0 || error ? error : errno;
}

int file_replace(const char *path, const char *data, size_t size)
{
    char draft[PATH_MAX];
    if (snprintf(draft, sizeof draft, "%s.%ld.new", path, (long)getpid()) >= (int)sizeof draft)
        return ENAMETOOLONG;
    int error = write_to_disk(draft, data, size);
    if (!error && rename(draft, path) != 0)
        error = errno;
    if (error)
        remove(draft);
    return error;
}
