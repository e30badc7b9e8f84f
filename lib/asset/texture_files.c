#include "asset/texture_files.h"

#include "asset/path.h"
#include "ejoy2d/gl.h"
#include "ejoy2d/load.h"
#include "image/texels.h"

/* In order of preference. */
static const char extensions[][6] = {".ktx2", ".ktx", ".pkm", ".astc", ".png", ".jpg", ".jpeg"};
enum { FIRST_UNCOMPRESSED = 4 };

void ej_texture_source_free(ej_context *context, struct texture_source *source)
{
    ej_bytes_free(context, &source->held[0]);
    ej_bytes_free(context, &source->held[1]);
    if (source->path)
        ej_release(context, source->path, strlen(source->path) + 1);
    *source = (struct texture_source){0};
}

static ej_status take_file(ej_context *context, ej_string file, uint32_t compressions,
                           struct texture_source *source)
{
    struct texel_view view;
    TRY(ej_texels_measure(context, file, &view));
    if (view.format.compression & ~compressions)
        return FAIL(
            context, EJ_UNSUPPORTED,
            "this device lacks %s textures, and there is no PNG beside the file to use instead",
            ej_compression_name(view.format.compression));
    source->file = file;
    source->decoded_size = view.size;
    return EJ_OK;
}

static ej_status take_pair(ej_context *context, ej_string color, ej_string alpha,
                           struct texture_source *source)
{
    ej_image image;
    TRY(ej_image_measure_netpbm(context, color, alpha, &image));
    source->color = color;
    source->alpha = alpha;
    source->decoded_size = view_of_rgba(&image).size;
    return EJ_OK;
}

ej_status ej_texture_source_choose(ej_context *context, const ej_texture_files *files,
                                   uint32_t compressions, struct texture_source *source)
{
    *source = (struct texture_source){0};
    if (files->color.bytes || files->alpha.bytes)
        return take_pair(context, files->color, files->alpha, source);
    if (files->compressed.bytes) {
        const ej_status status = take_file(context, files->compressed, compressions, source);
        if (status != EJ_UNSUPPORTED || !files->image.bytes)
            return status;
    }
    return files->image.bytes ? take_file(context, files->image, compressions, source) : EJ_OK;
}

/* `status` is the outcome of taking the files that the source holds. */
static ej_status keep_or_drop(ej_context *context, ej_status status, ej_string path,
                              struct texture_source *source)
{
    source->path = status == EJ_OK ? ej_copy_string(context, path) : NULL;
    if (source->path)
        return EJ_OK;
    ej_locate_error(context, "%.*s", (int)path.length, path.bytes);
    ej_texture_source_free(context, source);
    return status == EJ_OK ? EJ_NO_MEMORY : status;
}

static ej_status read_pair(ej_context *context, ej_string stem, struct texture_source *source)
{
    ej_string found[2] = {0};
    ej_status status = EJ_OK;
    char path[PATH_SPACE];
    for (int i = 0; i < 2 && (status == EJ_OK || status == EJ_NOT_FOUND); i++) {
        status = ej_path_join(context, path, stem, ej_str(i == 0 ? ".ppm" : ".pgm"));
        status = status == EJ_OK ? ej_file_read(context, path, &source->held[i]) : status;
        found[i] = status == EJ_OK ? bytes_as_string(source->held[i]) : ej_str(NULL);
    }
    if (status == EJ_OK || (status == EJ_NOT_FOUND && found[0].bytes))
        return keep_or_drop(context, take_pair(context, found[0], found[1], source), stem, source);
    ej_texture_source_free(context, source);
    return status;
}

static ej_status read_file(ej_context *context, const char *path, uint32_t compressions,
                           struct texture_source *source)
{
    TRY(ej_file_read(context, path, &source->held[0]));
    const ej_status status =
        take_file(context, bytes_as_string(source->held[0]), compressions, source);
    return keep_or_drop(context, status, ej_str(path), source);
}

/* Tries the extensions from `first` on. `status` is the outcome so far: a format that the device
 * lacks is worth telling of, and a name that does not exist is not. */
static ej_status try_extensions(ej_context *context, ej_string stem, size_t first, ej_status status,
                                uint32_t compressions, struct texture_source *source)
{
    char path[PATH_SPACE], cause[sizeof context->error];
    for (size_t i = first; i < COUNT_OF(extensions); i++) {
        if (status != EJ_NOT_FOUND && status != EJ_UNSUPPORTED)
            break;
        memcpy(cause, context->error, sizeof cause);
        TRY(ej_path_join(context, path, stem, ej_str(extensions[i])));
        const ej_status tried = read_file(context, path, compressions, source);
        status = tried == EJ_NOT_FOUND ? FAIL(context, status, "%s", cause) : tried;
    }
    return status;
}

static ej_status find_named(ej_context *context, const char *path, uint32_t compressions,
                            struct texture_source *source)
{
    const char *dot = strrchr(path, '.');
    const ej_string stem = {path, dot ? (size_t)(dot - path) : 0};
    if (ej_path_has_extension(path, ".ppm") || ej_path_has_extension(path, ".pgm"))
        return read_pair(context, stem, source);
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (!ej_path_has_extension(path, extensions[i]))
            continue;
        const ej_status status = read_file(context, path, compressions, source);
        return status == EJ_UNSUPPORTED
                   ? try_extensions(context, stem, FIRST_UNCOMPRESSED, status, compressions, source)
                   : status;
    }
    return EJ_NOT_FOUND;
}

ej_status ej_texture_source_find(ej_context *context, const char *path, uint32_t compressions,
                                 struct texture_source *source)
{
    *source = (struct texture_source){0};
    ej_status status = find_named(context, path, compressions, source);
    if (status != EJ_NOT_FOUND)
        return status;
    status = read_pair(context, ej_str(path), source);
    status = try_extensions(context, ej_str(path), 0, status, compressions, source);
    if (status != EJ_NOT_FOUND)
        return status;
    return FAIL(context, EJ_NOT_FOUND,
                "%s: there is no such texture, by that name or as .png, .jpg, .jpeg, .ppm, .pgm, "
                ".ktx2, .ktx, .pkm or .astc",
                path);
}

static ej_status decode_pair(ej_context *context, const struct texture_source *source,
                             ej_texels **texels)
{
    ej_image image;
    TRY(ej_image_decode_netpbm(context, source->color, source->alpha, &image, NULL));
    const ej_status status = ej_texels_adopt(context, &image, texels);
    ej_image_free(context, &image);
    return status;
}

ej_status ej_texture_source_decode(ej_context *context, const struct texture_source *source,
                                   const ej_texels_options *options, ej_texels **texels)
{
    ej_status status = EJ_OK;
    *texels = NULL;
    if (source->file.bytes)
        status =
            ej_texels_decode(context, source->file.bytes, source->file.length, options, texels);
    else if (source->color.bytes || source->alpha.bytes)
        status = decode_pair(context, source, texels);
    if (status != EJ_OK && source->path)
        ej_locate_error(context, "%s", source->path);
    return status;
}

ej_status ej_texture_load(ej_context *context, ej_texture texture, const char *path,
                          const ej_texels_options *decoding, const ej_texture_options *options)
{
    uint32_t compressions;
    struct texture_source source;
    ej_texels *texels;
    TRY(ej_gl_compressions(context, &compressions));
    TRY(ej_texture_source_find(context, path, compressions, &source));
    ej_status status = ej_texture_source_decode(context, &source, decoding, &texels);
    ej_texture_source_free(context, &source);
    TRY(status);
    status = ej_texture_upload_texels(context, texture, texels, options);
    ej_texels_free(texels);
    if (status != EJ_OK)
        ej_locate_error(context, "%s", path);
    return status;
}
