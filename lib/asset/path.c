#include "asset/path.h"

#include <ctype.h>

ej_status ej_path_join(ej_context *context, char *path, ej_string start, ej_string end)
{
    if (start.length + end.length >= PATH_SPACE)
        return FAIL(context, EJ_OVER_LIMIT, "%.*s...: the path is longer than %d bytes",
                    STRING_ARGS(start), PATH_SPACE - 1);
    memcpy(path, start.bytes, start.length);
    memcpy(path + start.length, end.bytes, end.length);
    path[start.length + end.length] = '\0';
    return EJ_OK;
}

bool ej_path_has_extension(const char *path, const char *extension)
{
    const size_t length = strlen(path), wanted = strlen(extension);
    for (size_t i = 0; i < wanted; i++)
        if (length < wanted || tolower((unsigned char)path[length - wanted + i]) != extension[i])
            return false;
    return true;
}

/* Up to and with the last slash. */
static ej_string folder_of(const char *path)
{
    size_t length = strlen(path);
    while (length > 0 && path[length - 1] != '/' && path[length - 1] != '\\')
        length--;
    return (ej_string){path, length};
}

ej_status ej_path_beside(ej_context *context, char *path, const char *neighbour, ej_string file)
{
    if (!file.bytes || memchr(file.bytes, '\0', file.length))
        return FAIL(context, EJ_BAD_DATA, "%s: the name of one of its files is missing", neighbour);
    const bool has_drive = file.length > 2 && memcmp(file.bytes + 1, ":/", 2) == 0;
    const bool is_absolute = has_drive || string_starts_with(file, "/");
    const ej_string folder = is_absolute ? ej_str("") : folder_of(neighbour);
    TRY(ej_path_join(context, path, folder, file));
    for (char *slash = path + folder.length; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return EJ_OK;
}
