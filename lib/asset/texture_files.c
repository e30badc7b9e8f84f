#include "asset/texture_files.h"

#include "ejoy2d/gl.h"
#include "ejoy2d/load.h"

#include <ctype.h>

/* In order of preference. */
static const char extensions[][6] = {".ktx2", ".ktx", ".pkm", ".astc", ".png", ".jpg", ".jpeg"};
enum { FIRST_UNCOMPRESSED = 4 };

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

ej_string ej_path_folder(const char *path)
{
    size_t length = strlen(path);
    while (length > 0 && path[length - 1] != '/' && path[length - 1] != '\\')
        length--;
    return (ej_string){path, length};
}

bool ej_path_has_extension(const char *path, const char *extension)
{
    const size_t length = strlen(path), wanted = strlen(extension);
    for (size_t i = 0; i < wanted; i++)
        if (length < wanted || tolower((unsigned char)path[length - wanted + i]) != extension[i])
            return false;
    return true;
}

static ej_status decode(ej_context *context, ej_string file, const struct texel_request *request,
                        ej_texels **texels)
{
    TRY(ej_texels_decode(context, file.bytes, file.length, &request->decoding, texels));
    const ej_compression lacking = ej_texels_compression(*texels) & ~request->compressions;
    if (!lacking)
        return EJ_OK;
    ej_texels_free(*texels);
    *texels = NULL;
    return FAIL(context, EJ_UNSUPPORTED,
                "this device lacks %s textures, and there is no PNG beside the file to use instead",
                lacking == EJ_COMPRESSION_ASTC   ? "ASTC"
                : lacking == EJ_COMPRESSION_ETC2 ? "ETC2"
                                                 : "ETC1");
}

static ej_status decode_pair(ej_context *context, ej_string color, ej_string alpha,
                             ej_texels **texels)
{
    ej_image image;
    TRY(ej_image_decode_netpbm(context, color, alpha, &image, NULL));
    const ej_status status = ej_texels_adopt(context, &image, texels);
    ej_image_free(context, &image);
    return status;
}

ej_status ej_texels_choose(ej_context *context, const ej_texture_files *files,
                           const struct texel_request *request, ej_texels **texels)
{
    *texels = NULL;
    if (files->color.bytes || files->alpha.bytes)
        return decode_pair(context, files->color, files->alpha, texels);
    if (files->compressed.bytes) {
        const ej_status status = decode(context, files->compressed, request, texels);
        if (status != EJ_UNSUPPORTED || !files->image.bytes)
            return status;
    }
    return files->image.bytes ? decode(context, files->image, request, texels) : EJ_OK;
}

static ej_status read_pair(ej_context *context, ej_string stem, ej_texels **texels)
{
    ej_bytes files[2] = {0};
    ej_string found[2] = {0};
    ej_status status = EJ_OK;
    char path[PATH_SPACE];
    for (int i = 0; i < 2 && (status == EJ_OK || status == EJ_NOT_FOUND); i++) {
        status = ej_path_join(context, path, stem, ej_str(i == 0 ? ".ppm" : ".pgm"));
        status = status == EJ_OK ? ej_file_read(context, path, &files[i]) : status;
        found[i] = status == EJ_OK ? bytes_as_string(files[i]) : ej_str(NULL);
    }
    if (status == EJ_OK || (status == EJ_NOT_FOUND && found[0].bytes)) {
        status = decode_pair(context, found[0], found[1], texels);
        if (status != EJ_OK)
            ej_locate_error(context, "%.*s", (int)stem.length, stem.bytes);
    }
    ej_bytes_free(context, &files[0]);
    ej_bytes_free(context, &files[1]);
    return status;
}

static ej_status read_file(ej_context *context, const char *path,
                           const struct texel_request *request, ej_texels **texels)
{
    ej_bytes file;
    TRY(ej_file_read(context, path, &file));
    const ej_status status = decode(context, bytes_as_string(file), request, texels);
    ej_bytes_free(context, &file);
    if (status != EJ_OK)
        ej_locate_error(context, "%s", path);
    return status;
}

/* Tries the extensions from `first` on. `status` is the outcome so far: a format that the device
 * lacks is worth telling of, and a name that does not exist is not. */
static ej_status try_extensions(ej_context *context, ej_string stem, size_t first, ej_status status,
                                const struct texel_request *request, ej_texels **texels)
{
    char path[PATH_SPACE], cause[sizeof context->error];
    for (size_t i = first; i < COUNT_OF(extensions); i++) {
        if (status != EJ_NOT_FOUND && status != EJ_UNSUPPORTED)
            break;
        memcpy(cause, context->error, sizeof cause);
        TRY(ej_path_join(context, path, stem, ej_str(extensions[i])));
        const ej_status tried = read_file(context, path, request, texels);
        status = tried == EJ_NOT_FOUND ? FAIL(context, status, "%s", cause) : tried;
    }
    return status;
}

static ej_status find_named(ej_context *context, const char *path,
                            const struct texel_request *request, ej_texels **texels)
{
    const char *dot = strrchr(path, '.');
    const ej_string stem = {path, dot ? (size_t)(dot - path) : 0};
    if (ej_path_has_extension(path, ".ppm") || ej_path_has_extension(path, ".pgm"))
        return read_pair(context, stem, texels);
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (!ej_path_has_extension(path, extensions[i]))
            continue;
        const ej_status status = read_file(context, path, request, texels);
        return status == EJ_UNSUPPORTED
                   ? try_extensions(context, stem, FIRST_UNCOMPRESSED, status, request, texels)
                   : status;
    }
    return EJ_NOT_FOUND;
}

ej_status ej_texels_find(ej_context *context, const char *path, const struct texel_request *request,
                         ej_texels **texels)
{
    ej_status status = find_named(context, path, request, texels);
    if (status != EJ_NOT_FOUND)
        return status;
    status = read_pair(context, ej_str(path), texels);
    status = try_extensions(context, ej_str(path), 0, status, request, texels);
    if (status != EJ_NOT_FOUND)
        return status;
    return FAIL(context, EJ_NOT_FOUND,
                "%s: there is no such texture, by that name or as .png, .jpg, .jpeg, .ppm, .pgm, "
                ".ktx2, .ktx, .pkm or .astc",
                path);
}

ej_status ej_texture_load(ej_context *context, ej_texture texture, const char *path,
                          const ej_texels_options *decoding, const ej_texture_options *options)
{
    struct texel_request request;
    ej_texels *texels;
    ej_read_options(&request.decoding, sizeof request.decoding, decoding);
    TRY(ej_gl_compressions(context, &request.compressions));
    TRY(ej_texels_find(context, path, &request, &texels));
    const ej_status status = ej_texture_upload_texels(context, texture, texels, options);
    ej_texels_free(texels);
    if (status != EJ_OK)
        ej_locate_error(context, "%s", path);
    return status;
}
