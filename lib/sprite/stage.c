#include "sprite/stage.h"

#include "sprite/bakery.h"

static const char proxy_name[] = "proxy";

static const struct pack_entry entries[] = {
    [ENTRY_EMPTY] = {.type = EJ_SPRITE_EMPTY},
    [ENTRY_ANCHOR] = {.type = EJ_SPRITE_ANCHOR},
    [STOCK_LABEL] = {.type = EJ_SPRITE_LABEL, .items = {0, 1}},
    [STOCK_PROXY] = {.type = EJ_SPRITE_ANIMATION, .items = {0, 1}, .actions = {0, 1}},
    [STOCK_GROUP] = {.type = EJ_SPRITE_GROUP},
    [STOCK_EMITTER] = {.type = EJ_SPRITE_EMITTER},
    [STOCK_TILES] = {.type = EJ_SPRITE_TILES},
    [STOCK_RECTANGLE] = {.type = EJ_SPRITE_PICTURE,
                         .items = {0, 1},
                         .bounds = {0, 0, 1, 1},
                         .flags = ENTRY_SIMPLE},
};
static const struct pack_quad pixel = {.x = {0, EJ_MATRIX_PIXEL, EJ_MATRIX_PIXEL, 0},
                                       .y = {0, 0, EJ_MATRIX_PIXEL, EJ_MATRIX_PIXEL},
                                       .texels = {0, 0, 1, 0, 1, 1, 0, 1},
                                       .points = 4};
static const struct pack_label label = {.font.offset = PACK_NO_STRING};
static const struct pack_component component = {.name = {0, sizeof proxy_name - 1}};
static const struct pack_action action = {.frames = {0, 1}, .name.offset = PACK_NO_STRING};
static const struct pack_frame frame = {.parts = {0, 1}};
static const struct pack_part part = {.matrix = {EJ_MATRIX_ONE, 0, 0, EJ_MATRIX_ONE, 0, 0}};

static void close_stage(ej_context *context, void *state)
{
    struct stage *stage = state;
    ej_package_free(stage->stock);
    ej_release(context, stage->bakery, sizeof *stage->bakery);
    ej_tweens_close(context, stage);
    ARRAY_FREE(context, stage->players);
    ARRAY_FREE(context, stage->events);
    ARRAY_FREE(context, stage->scratch);
    ej_release(context, stage, sizeof *stage);
}

ej_status ej_stage_open(ej_context *context, struct stage **stage)
{
    *stage = stage_of(context);
    if (*stage)
        return EJ_OK;
    const ej_pack pack = {.context = context,
                          .entries = entries,
                          .texture_count = 1,
                          .quads = &pixel,
                          .labels = &label,
                          .components = &component,
                          .actions = &action,
                          .frames = &frame,
                          .parts = &part,
                          .strings = proxy_name};
    struct stage *made = ej_allocate_zeroed(context, sizeof *made);
    if (!made || ej_package_new(&pack, &made->stock) != EJ_OK) {
        ej_release(context, made, sizeof *made);
        return EJ_NO_MEMORY;
    }
    context->layers[LAYER_SPRITE] = (struct layer_state){made, close_stage};
    *stage = made;
    return EJ_OK;
}

ej_status ej_sprite_place_stock(void *memory, ej_context *context, uint32_t entry)
{
    struct stage *stage;
    TRY(ej_stage_open(context, &stage));
    sprite_init(memory, stage->stock, entry);
    return EJ_OK;
}

ej_status ej_label_place(void *memory, ej_context *context)
{
    return ej_sprite_place_stock(memory, context, STOCK_LABEL);
}

ej_status ej_rectangle_place(void *memory, ej_context *context)
{
    struct renderer *renderer;
    TRY(ej_renderer_open(context, &renderer));
    /* Before GL is attached, that texture may have no handle yet. */
    if (!renderer->white.id)
        TRY(ej_texture_new(context, &renderer->white));
    TRY(ej_sprite_place_stock(memory, context, STOCK_RECTANGLE));
    stage_of(context)->stock->textures[0] = renderer->white;
    return EJ_OK;
}

ej_status ej_group_place(void *memory, ej_context *context)
{
    return ej_sprite_place_stock(memory, context, STOCK_GROUP);
}

ej_status ej_group_new(ej_context *context, ej_sprite **group)
{
    ej_sprite placed;
    TRY(ej_group_place(&placed, context));
    return ej_sprite_own(&placed, group);
}

ej_status ej_proxy_place(void *memory, ej_context *context)
{
    TRY(ej_sprite_place_stock(memory, context, STOCK_PROXY));
    ((ej_sprite *)memory)->flags |= FLAG_PROXY;
    return EJ_OK;
}

ej_status ej_proxy_new(ej_context *context, ej_sprite **proxy)
{
    ej_sprite placed;
    TRY(ej_proxy_place(&placed, context));
    return ej_sprite_own(&placed, proxy);
}
