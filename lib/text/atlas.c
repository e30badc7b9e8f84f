#include "render/renderer.h"
#include "text/typesetter.h"

enum { SMALLEST_PAGE = 256, USUAL_PAGE = 1024, PAGES_IN_BUDGET = 4, FIRST_TABLE = 256 };

static size_t bytes_of(size_t width, size_t height)
{
    return width * height * 4;
}

static void rebuild_table(struct atlas *atlas)
{
    if (atlas->table.count > 0)
        memset(atlas->table.items, 0, atlas->table.count * sizeof *atlas->table.items);
    for (size_t i = 0; i < atlas->glyphs.count; i++)
        *atlas_slot(atlas, atlas->glyphs.items[i].key) = (uint32_t)i + 1;
}

void ej_atlas_forget_face(struct typesetter *typesetter, uint16_t face)
{
    struct atlas *atlas = &typesetter->atlas;
    size_t kept = 0;
    for (size_t i = 0; i < atlas->glyphs.count; i++)
        if (request_of(atlas->glyphs.items[i].key).face != face)
            atlas->glyphs.items[kept++] = atlas->glyphs.items[i];
    atlas->glyphs.count = kept;
    rebuild_table(atlas);
}

/* Glyphs without ink go too, so that they cannot pile up. */
static void evict(struct typesetter *typesetter, struct page *page)
{
    struct atlas *atlas = &typesetter->atlas;
    size_t glyphs = 0, shelves = 0;
    for (size_t i = 0; i < atlas->glyphs.count; i++)
        if (atlas->glyphs.items[i].page.id != page->texture.id && atlas->glyphs.items[i].page.id)
            atlas->glyphs.items[glyphs++] = atlas->glyphs.items[i];
    for (size_t i = 0; i < atlas->shelves.count; i++)
        if (atlas->shelves.items[i].page.id != page->texture.id)
            atlas->shelves.items[shelves++] = atlas->shelves.items[i];
    atlas->glyphs.count = glyphs;
    atlas->shelves.count = shelves;
    rebuild_table(atlas);

    ej_texture_free(typesetter->context, page->texture);
    atlas->bytes -= bytes_of(page->side, page->side);
    *page = atlas->pages.items[--atlas->pages.count];
}

/* Evicts pages last drawn before `frame`, oldest first, while the atlas holds more than `bytes`. */
static void evict_down_to(struct typesetter *typesetter, size_t bytes, uint64_t frame)
{
    const struct renderer *renderer = renderer_of(typesetter->context);
    struct atlas *atlas = &typesetter->atlas;
    while (atlas->bytes > bytes) {
        struct page *oldest = NULL;
        uint64_t oldest_frame = frame;
        for (size_t i = 0; i < atlas->pages.count; i++) {
            const struct texture *texture =
                renderer_texture(renderer, atlas->pages.items[i].texture);
            if (texture->pins == 0 && texture->last_frame < oldest_frame) {
                oldest = &atlas->pages.items[i];
                oldest_frame = texture->last_frame;
            }
        }
        if (!oldest)
            return;
        evict(typesetter, oldest);
    }
}

static size_t bytes_in_use(const struct atlas *atlas, uint64_t frame)
{
    size_t bytes = 0;
    for (size_t i = 0; i < atlas->glyphs.count; i++)
        if (atlas->glyphs.items[i].last_frame == (uint32_t)frame)
            bytes += atlas->glyphs.items[i].bytes;
    return bytes;
}

/* Whether packing afresh could free a page: those that render buffers hold must stay. */
static bool is_worth_repacking(const struct typesetter *typesetter, uint64_t frame)
{
    const struct renderer *renderer = renderer_of(typesetter->context);
    const struct atlas *atlas = &typesetter->atlas;
    size_t pages = 0, bytes = 0;
    for (size_t i = 0; i < atlas->pages.count; i++) {
        const struct page *page = &atlas->pages.items[i];
        if (renderer_texture(renderer, page->texture)->pins == 0) {
            pages++;
            bytes += bytes_of(page->side, page->side);
        }
    }
    if (pages < 2 || bytes <= atlas->budget)
        return false;
    const size_t in_use = bytes_in_use(atlas, frame);
    return in_use < atlas->budget / 3 || in_use < bytes / 8;
}

static void trim(ej_context *context)
{
    struct typesetter *typesetter = typesetter_of(context);
    struct atlas *atlas = &typesetter->atlas;
    const uint64_t frame = renderer_of(context)->frame;
    evict_down_to(typesetter, atlas->budget, frame);

    /* A few glyphs in use can hold many pages. The next frame then packs them afresh. */
    if (atlas->wants_review && is_worth_repacking(typesetter, frame))
        evict_down_to(typesetter, 0, frame + 1);
    atlas->wants_review = false;
}

/* Those that had no backup. Their glyphs are rasterised anew when next drawn. */
static void drop_lost_pages(ej_context *context)
{
    struct typesetter *typesetter = typesetter_of(context);
    for (size_t i = typesetter->atlas.pages.count; i-- > 0;) {
        struct page *page = &typesetter->atlas.pages.items[i];
        if (content_is_empty(&renderer_texture(renderer_of(context), page->texture)->content))
            evict(typesetter, page);
    }
}

static uint32_t page_side(const struct atlas *atlas, uint32_t needed, uint32_t limit)
{
    uint32_t side = USUAL_PAGE;
    while (side > SMALLEST_PAGE && bytes_of(side, side) * PAGES_IN_BUDGET > atlas->budget)
        side /= 2;
    side = needed > side ? needed : side;
    return side < limit ? side : limit;
}

static ej_status add_page(struct typesetter *typesetter, uint32_t needed, struct page **added)
{
    struct renderer *renderer = renderer_of(typesetter->context);
    struct atlas *atlas = &typesetter->atlas;
    struct page page = {.side = page_side(atlas, needed, renderer->backend->max_texture_side)};
    TRY(ARRAY_RESERVE(typesetter->context, atlas->pages, atlas->pages.count + 1));
    TRY(ej_texture_new_blank(typesetter->context, page.side, &page.texture));
    *added = &atlas->pages.items[atlas->pages.count++];
    **added = page;
    atlas->bytes += bytes_of(page.side, page.side);
    atlas->wants_review = true;
    renderer->after_frame = trim;
    renderer->after_loss = drop_lost_pages;
    return EJ_OK;
}

/* Heights are rounded up by at most an eighth, so that similar glyphs share a shelf. */
static uint32_t shelf_height(uint32_t height, uint32_t limit)
{
    uint32_t step = 4;
    while (step * 16 < height)
        step *= 2;
    const uint32_t rounded = (height + step - 1) / step * step;
    return rounded < limit ? rounded : limit;
}

static ej_status find_shelf(struct typesetter *typesetter, uint32_t width, uint32_t height,
                            struct shelf **found)
{
    struct atlas *atlas = &typesetter->atlas;
    for (size_t i = atlas->shelves.count; i-- > 0;) {
        *found = &atlas->shelves.items[i];
        if ((*found)->height == height && (*found)->width >= width)
            return EJ_OK;
    }
    struct page *page = NULL;
    for (size_t i = 0; i < atlas->pages.count && !page; i++) {
        struct page *each = &atlas->pages.items[i];
        page = each->side >= width && each->side - each->used_height >= height ? each : NULL;
    }
    if (!page)
        TRY(add_page(typesetter, width > height ? width : height, &page));
    TRY(ARRAY_PUSH(typesetter->context, atlas->shelves,
                   (struct shelf){page->texture, 0, page->used_height, page->side, height}));
    page->used_height += height;
    *found = ARRAY_LAST(atlas->shelves);
    return EJ_OK;
}

/* Drawn pixel for pixel, the margin is never seen, and in small text it is a third of the area. */
static struct flat_quad quad_of(const struct raster *raster, const struct shelf *shelf,
                                bool fits_pixels)
{
    const double inset = fits_pixels && raster->stretch == 1 ? GLYPH_MARGIN : 0;
    const double right = raster->image.width - inset, bottom = raster->image.height - inset;
    return flat_rectangle(
        (struct box){raster->left + inset, raster->top + inset,
                     raster->left + right * raster->stretch,
                     raster->top + bottom * raster->stretch},
        (struct box){shelf->x + inset, shelf->y + inset, shelf->x + right, shelf->y + bottom});
}

/* The space is new, so no pending quad can see the change. */
static ej_status upload(struct typesetter *typesetter, const struct raster *raster,
                        bool fits_pixels, struct atlas_glyph *glyph)
{
    const ej_image *image = &raster->image;
    const struct renderer *renderer = renderer_of(typesetter->context);
    const uint32_t limit = renderer->backend->max_texture_side;
    if (!image->samples)
        return EJ_OK;
    struct shelf *shelf;
    TRY(find_shelf(typesetter, image->width, shelf_height(image->height, limit), &shelf));
    TRY(ej_texture_patch(typesetter->context, shelf->page, shelf->x, shelf->y, image));
    glyph->page = shelf->page;
    glyph->quad = quad_of(raster, shelf, fits_pixels);
    glyph->bytes = (uint32_t)bytes_of(image->width, image->height);
    shelf->x += image->width;
    shelf->width -= image->width;
    return EJ_OK;
}

static ej_status make_space(ej_context *context, struct atlas *atlas)
{
    TRY(ARRAY_RESERVE(context, atlas->glyphs, atlas->glyphs.count + 1));
    if (atlas->glyphs.count * 4 < atlas->table.count)
        return EJ_OK;
    const size_t slots = atlas->table.count > 0 ? atlas->table.count * 2 : FIRST_TABLE;
    TRY(ARRAY_RESERVE(context, atlas->table, slots));
    atlas->table.count = slots;
    rebuild_table(atlas);
    return EJ_OK;
}

ej_status ej_atlas_add(struct typesetter *typesetter, uint64_t key, struct atlas_glyph **glyph)
{
    ej_context *context = typesetter->context;
    struct atlas *atlas = &typesetter->atlas;
    const struct glyph_request request = request_of(key);
    struct raster raster;
    TRY(make_space(context, atlas));
    TRY(ej_glyph_rasterize(context, typesetter->fonts.faces.items[request.face], request,
                           renderer_of(context)->backend->max_texture_side, &raster));
    struct atlas_glyph added = {.key = key, .has_color = raster.has_color};
    const ej_status status = upload(typesetter, &raster, request.fits_pixels, &added);
    ej_image_free(context, &raster.image);
    TRY(status);

    *atlas_slot(atlas, added.key) = (uint32_t)atlas->glyphs.count + 1;
    *glyph = &atlas->glyphs.items[atlas->glyphs.count++];
    **glyph = added;
    return EJ_OK;
}

/* The pages' textures go with the renderer, which closes next. */
void ej_atlas_close(struct typesetter *typesetter)
{
    struct atlas *atlas = &typesetter->atlas;
    ARRAY_FREE(typesetter->context, atlas->pages);
    ARRAY_FREE(typesetter->context, atlas->shelves);
    ARRAY_FREE(typesetter->context, atlas->glyphs);
    ARRAY_FREE(typesetter->context, atlas->table);
    *atlas = (struct atlas){0};
}

ej_status ej_text_set_atlas_budget(ej_context *context, size_t bytes)
{
    struct typesetter *typesetter;
    TRY(ej_typesetter_open(context, &typesetter));
    typesetter->atlas.budget = bytes;
    typesetter->atlas.wants_review = true;
    return EJ_OK;
}

size_t ej_text_atlas_bytes(const ej_context *context)
{
    return typesetter_of(context) ? typesetter_of(context)->atlas.bytes : 0;
}
