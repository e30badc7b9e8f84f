/* Sprites that belong to no package of the user's come from a small one of the context's. */
#include "sprite/sprite.h"

enum { STOCK_LABEL = STOCK_ENTRIES, STOCK_PROXY };

static const char proxy_name[] = "proxy";

static const struct pack_entry entries[] = {
    [ENTRY_EMPTY] = {.type = EJ_SPRITE_EMPTY},
    [ENTRY_ANCHOR] = {.type = EJ_SPRITE_ANCHOR},
    [STOCK_LABEL] = {.type = EJ_SPRITE_LABEL, .items = {0, 1}},
    [STOCK_PROXY] = {.type = EJ_SPRITE_ANIMATION, .items = {0, 1}, .actions = {0, 1}},
};
static const struct pack_label label = {.font.offset = PACK_NO_STRING};
static const struct pack_component component = {.name = {0, sizeof proxy_name - 1}};
static const struct pack_action action = {.frames = {0, 1}, .name.offset = PACK_NO_STRING};
static const struct pack_frame frame = {{0, 1}};
static const struct pack_part part = {.matrix = {EJ_MATRIX_ONE, 0, 0, EJ_MATRIX_ONE, 0, 0}};

static void close_stock(ej_context *context, void *package)
{
    (void)context;
    ej_package_free(package);
}

static ej_status place_stock(void *memory, ej_context *context, uint32_t entry)
{
    struct layer_state *layer = &context->layers[LAYER_SPRITE];
    if (!layer->state) {
        const ej_pack pack = {.context = context,
                              .entries = entries,
                              .labels = &label,
                              .components = &component,
                              .actions = &action,
                              .frames = &frame,
                              .parts = &part,
                              .strings = proxy_name};
        ej_package *package;
        TRY(ej_package_new(&pack, &package));
        *layer = (struct layer_state){package, close_stock};
    }
    sprite_init(memory, layer->state, entry);
    return EJ_OK;
}

ej_status ej_label_place(void *memory, ej_context *context)
{
    return place_stock(memory, context, STOCK_LABEL);
}

ej_status ej_proxy_place(void *memory, ej_context *context)
{
    TRY(place_stock(memory, context, STOCK_PROXY));
    ((ej_sprite *)memory)->flags |= FLAG_PROXY;
    return EJ_OK;
}

ej_status ej_proxy_new(ej_context *context, ej_sprite **proxy)
{
    ej_sprite placed;
    TRY(ej_proxy_place(&placed, context));
    return ej_sprite_own(&placed, proxy);
}
