/* The part of a load that any thread may do. */
#include "asset/load.h"

#include "ejoy2d/gl.h"
#include "ejoy2d/text.h"
#include "image/image.h"
#include "image/texels.h"

#include <stdio.h>

ej_status ej_load_new(ej_context *context, const ej_load_options *options, ej_load **load)
{
    ej_load_options chosen;
    uint32_t compressions;
    ej_read_options(&chosen, sizeof chosen, options);
    if (!chosen.path && !chosen.data.bytes && !chosen.source)
        return FAIL(context, EJ_BAD_ARGUMENT, "a package is loaded from a path or from data");
    TRY(ej_gl_compressions(context, &compressions));
    ej_load *made = ej_allocate_zeroed(context, sizeof *made);
    if (!made)
        return EJ_NO_MEMORY;
    made->context = context;
    made->options = chosen;
    made->options.path = made->path;
    made->compressions = compressions;
    atomic_init(&made->steps_done, 0);
    atomic_init(&made->steps, 1);
    made->worker = ej_context_new_like(context);
    const ej_status status =
        made->worker
            ? ej_path_join(context, made->path, ej_str(chosen.path ? chosen.path : ""), ej_str(""))
            : EJ_NO_MEMORY;
    if (status == EJ_OK)
        *load = made;
    else
        ej_load_free(made);
    return status;
}

void ej_load_free(ej_load *load)
{
    if (!load)
        return;
    for (size_t i = 0; i < load->textures.count; i++)
        ej_texels_free(load->textures.items[i]);
    for (size_t i = 0; i < load->fonts.count; i++) {
        struct loaded_font *font = &load->fonts.items[i];
        for (size_t page = 0; page < font->pages.count; page++)
            ej_texels_free(font->pages.items[page]);
        ARRAY_FREE(load->context, font->pages);
        ej_bytes_free(load->context, &font->file);
    }
    ARRAY_FREE(load->context, load->textures);
    ARRAY_FREE(load->context, load->fonts);
    ARRAY_FREE(load->context, load->is_drawn);
    ej_pack_free(load->pack);
    ej_bytes_free(load->context, &load->blob);
    ej_bytes_free(load->context, &load->archive.memory);
    ej_context_free(load->worker);
    ej_release(load->context, load, sizeof *load);
}

static bool is_archive(const ej_load *load)
{
    return load->archive.memory.data;
}

static ej_status count_files(ej_load *load, size_t count)
{
    const size_t most = load->worker->limits.package_files;
    load->files += count;
    if (load->files <= most)
        return EJ_OK;
    return FAIL(load->worker, EJ_OVER_LIMIT, "it has more than %zu textures, fonts and pages",
                most);
}

static ej_status check_bytes(const ej_load *load, uint64_t total)
{
    const size_t most = load->worker->limits.decoded_bytes;
    if (total <= most)
        return EJ_OK;
    return FAIL(load->worker, EJ_OVER_LIMIT, "its images and fonts take more than %zu bytes", most);
}

static ej_status count_bytes(ej_load *load, size_t size)
{
    load->decoded_bytes += size;
    return check_bytes(load, load->decoded_bytes);
}

/* One that is too large by itself is left for its decoder to name. */
static uint64_t stated_bytes(ej_string image)
{
    const uint64_t pixels = ej_image_stated_pixels(image);
    return pixels <= (uint64_t)EJ_IMAGE_MAX_SIDE * EJ_IMAGE_MAX_SIDE ? 4 * pixels : 0;
}

/* An archive's images are all at hand, so one that has too many is refused before any is decoded.
 */
static ej_status check_stated_bytes(const ej_load *load)
{
    const ej_archive *archive = &load->archive;
    uint64_t total = 0;
    for (size_t i = 0; i < archive->texture_count; i++)
        if (!archive->textures[i].compressed.bytes)
            total += stated_bytes(archive->textures[i].image);
    for (size_t i = 0; i < archive->font_count; i++)
        for (size_t page = 0; page < archive->fonts[i].page_count; page++)
            total += stated_bytes(archive->fonts[i].pages[page]);
    return check_bytes(load, total);
}

static ej_status count_texels(ej_load *load, const ej_texels *texels)
{
    return count_bytes(load, texels ? texels->view.size : 0);
}

/* The blob is copied, so that the package need not keep the images that lay around it. */
static ej_status open_contents(ej_load *load, ej_string file)
{
    ej_context *worker = load->worker;
    if (ej_archive_has_signature(file.bytes, file.length)) {
        TRY(ej_archive_open(worker, file.bytes, file.length, &load->archive));
        file = load->archive.blob;
    }
    if (ej_pack_has_signature(file.bytes, file.length)) {
        TRY(ej_bytes_new(worker, file.length, &load->blob));
        memcpy(load->blob.data, file.bytes, file.length);
    } else if (is_archive(load) || !load->path[0] || ej_path_has_extension(load->path, ".ejp")) {
        return FAIL(worker, EJ_BAD_DATA, "this is not an .ejp file");
    } else {
        TRY(ej_pack_convert_raw(worker, file.bytes, file.length, &load->blob));
    }
    TRY(ej_pack_open(worker, load->blob.data, load->blob.size, &load->pack));
    if (is_archive(load) && (load->archive.texture_count != load->pack->texture_count ||
                             load->archive.font_count != ej_pack_font_count(load->pack)))
        return FAIL(worker, EJ_BAD_DATA, "its files are not those that its sprites need");
    TRY(check_stated_bytes(load));
    return count_files(load, (size_t)load->pack->texture_count + ej_pack_font_count(load->pack));
}

static ej_status open_package(ej_load *load)
{
    const ej_load_options *options = &load->options;
    ej_bytes file = {0};
    ej_status status = EJ_OK;
    if (options->source)
        status = options->source(options->source_user, load->worker, load->path, &file);
    else if (!options->data.bytes)
        status = ej_file_read(load->worker, load->path, &file);
    if (status == EJ_OK) {
        status = open_contents(load, options->data.bytes ? options->data : bytes_as_string(file));
        if (status != EJ_OK)
            ej_locate_error(load->worker, "%s", name_of_load(load));
    }
    ej_bytes_free(load->worker, &file);
    if (status == EJ_OK)
        atomic_store(&load->steps, 1 + load->pack->texture_count + ej_pack_font_count(load->pack));
    return status;
}

static ej_status path_beside(ej_context *worker, char *path, const char *neighbour, ej_string file)
{
    if (!file.bytes || memchr(file.bytes, '\0', file.length))
        return FAIL(worker, EJ_BAD_DATA, "%s: the name of one of its files is missing", neighbour);
    const bool has_drive = file.length > 2 && memcmp(file.bytes + 1, ":/", 2) == 0;
    const bool is_absolute = has_drive || string_starts_with(file, "/");
    const ej_string folder = is_absolute ? ej_str("") : ej_path_folder(neighbour);
    TRY(ej_path_join(worker, path, folder, file));
    for (char *slash = path + folder.length; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return EJ_OK;
}

static ej_status path_of_texture(const ej_load *load, uint32_t index, char *path)
{
    const ej_string file = ej_pack_texture(load->pack, index).file;
    if (!load->path[0])
        return FAIL(load->worker, EJ_BAD_ARGUMENT, "a bare blob needs a path to find its textures");
    if (file.bytes)
        return path_beside(load->worker, path, load->path, file);
    ej_string stem = ej_str(load->path);
    if (ej_path_has_extension(load->path, ".raw") || ej_path_has_extension(load->path, ".lua"))
        stem.length -= strlen(".raw");
    char number[sizeof ".4294967296"];
    snprintf(number, sizeof number, ".%u", index + 1);
    return ej_path_join(load->worker, path, stem, ej_str(number));
}

/* A texture may be missing if it is neither drawn from nor given a file. */
static ej_status excuse_missing(ej_load *load, uint32_t texture)
{
    const ej_pack *pack = load->pack;
    if (load->is_drawn.count == 0) {
        while (load->is_drawn.count < pack->texture_count)
            TRY(ARRAY_PUSH(load->worker, load->is_drawn, false));
        for (uint32_t i = 0; i < pack->counts.quads; i++)
            if (pack->quads[i].texture < pack->texture_count)
                load->is_drawn.items[pack->quads[i].texture] = true;
    }
    const bool is_needed =
        load->is_drawn.items[texture] || ej_pack_texture(pack, texture).file.bytes;
    return is_needed ? EJ_NOT_FOUND : EJ_OK;
}

static ej_status decode_texture(ej_load *load, uint32_t index)
{
    struct texel_request request = {{.struct_size = sizeof request.decoding}, load->compressions};
    request.decoding.premultiplied =
        load->options.premultiplied || ej_pack_texture(load->pack, index).premultiplied;
    TRY(ARRAY_PUSH(load->worker, load->textures, NULL));
    ej_texels **texels = ARRAY_LAST(load->textures);
    if (is_archive(load)) {
        const ej_status status =
            ej_texels_choose(load->worker, &load->archive.textures[index], &request, texels);
        if (status != EJ_OK)
            ej_locate_error(load->worker, "%s: texture %u", name_of_load(load), index + 1);
        return status;
    }
    char path[PATH_SPACE];
    TRY(path_of_texture(load, index, path));
    const ej_status status = ej_texels_find(load->worker, path, &request, texels);
    return status == EJ_NOT_FOUND ? excuse_missing(load, index) : status;
}

static ej_status read_texture(ej_load *load, uint32_t index)
{
    TRY(decode_texture(load, index));
    const ej_status status = count_texels(load, *ARRAY_LAST(load->textures));
    if (status != EJ_OK)
        ej_locate_error(load->worker, "%s", name_of_load(load));
    return status;
}

static ej_status decode_pages(ej_load *load, uint32_t index, const char *font_path)
{
    const struct texel_request request = {{.struct_size = sizeof request.decoding, .glyphs = true},
                                          load->compressions};
    struct loaded_font *font = &load->fonts.items[index];
    for (size_t page = 0;; page++) {
        ej_string name;
        char path[PATH_SPACE];
        TRY(ej_font_bitmap_page(load->worker, font->data, page, &name));
        if (!name.bytes)
            return EJ_OK;
        TRY(count_files(load, 1));
        TRY(ARRAY_PUSH(load->worker, font->pages, NULL));
        if (!is_archive(load)) {
            TRY(path_beside(load->worker, path, font_path, name));
            TRY(ej_texels_find(load->worker, path, &request, ARRAY_LAST(font->pages)));
        } else if (page < load->archive.fonts[index].page_count) {
            const ej_texture_files files = {.image = load->archive.fonts[index].pages[page]};
            TRY(ej_texels_choose(load->worker, &files, &request, ARRAY_LAST(font->pages)));
        }
        if (!*ARRAY_LAST(font->pages))
            return FAIL(load->worker, EJ_BAD_DATA, "page %zu is missing", page);
        TRY(count_texels(load, *ARRAY_LAST(font->pages)));
    }
}

/* Fonts are defined one by one, so a damaged one must be found before the first is replaced. */
static ej_status try_font(const ej_load *load, uint32_t index)
{
    const ej_font_source source = {.struct_size = sizeof source,
                                   .data = load->fonts.items[index].data,
                                   .index = ej_pack_font(load->pack, index).face};
    return index > 0 ? ej_font_add(load->worker, ej_str(""), &source, 1) : EJ_OK;
}

static ej_status read_font(ej_load *load, uint32_t index)
{
    char path[PATH_SPACE] = "";
    TRY(ARRAY_PUSH(load->worker, load->fonts, (struct loaded_font){0}));
    struct loaded_font *font = ARRAY_LAST(load->fonts);
    if (is_archive(load)) {
        font->data = load->archive.fonts[index].data;
    } else {
        TRY(path_beside(load->worker, path, load->path, ej_pack_font(load->pack, index).file));
        TRY(ej_file_read(load->worker, path, &font->file));
        font->data = bytes_as_string(font->file);
    }
    TRY(count_bytes(load, font->data.length));
    return ej_font_is_bitmap(font->data) ? decode_pages(load, index, path) : try_font(load, index);
}

static ej_status take_step(ej_load *load, uint32_t step)
{
    if (step == 0)
        return open_package(load);
    if (step <= load->pack->texture_count)
        return read_texture(load, step - 1);
    const uint32_t index = step - 1 - load->pack->texture_count;
    const ej_status status = read_font(load, index);
    if (status != EJ_OK)
        ej_locate_error(load->worker, "%s: font \"%.*s\"", name_of_load(load),
                        STRING_ARGS(ej_pack_font(load->pack, index).name));
    return status;
}

bool ej_load_work(ej_load *load)
{
    const uint32_t step = atomic_load(&load->steps_done);
    if (load->status != EJ_OK || step == atomic_load(&load->steps))
        return false;
    load->status = take_step(load, step);
    atomic_store(&load->steps_done, step + 1);
    return load->status == EJ_OK && step + 1 < atomic_load(&load->steps);
}

/* Read in this order, the share never falls: `steps` grows before the first step counts. */
double ej_load_progress(const ej_load *load)
{
    const double done = atomic_load(&load->steps_done);
    return done / atomic_load(&load->steps);
}
