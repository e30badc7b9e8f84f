#include "support/rig.h"

struct rig rig;

int rig_open(void **state)
{
    (void)state;
    rig = (struct rig){0};
    rig.context = heap_new_context(&rig.heap);
    require(rig.context);
    assert_ok(recorder_attach(&rig.recorder, rig.context));
    assert_ok(ej_viewport_set(rig.context, &(ej_viewport){sizeof(ej_viewport), .width = RIG_WIDTH,
                                                          .height = RIG_HEIGHT}));
    assert_ok(ej_builder_new(rig.context, &rig.builder));
    return 0;
}

int rig_open_with_sample(void **state)
{
    rig_open(state);
    assert_ok(describe_sample(rig.builder));
    rig_load();
    return 0;
}

int rig_close(void **state)
{
    (void)state;
    while (rig.sprite_count > 0)
        ej_sprite_free(rig.sprites[--rig.sprite_count]);
    ej_package_free(rig.package);
    ej_pack_free(rig.pack);
    ej_bytes_free(rig.context, &rig.blob);
    ej_builder_free(rig.builder);
    ej_context_free(rig.context);
    assert_true(rig.recorder.closed);
    heap_assert_empty(&rig.heap);
    return 0;
}

void rig_load(void)
{
    if (!rig.blob.data)
        assert_ok(ej_builder_finish(rig.builder, &rig.blob));
    assert_ok(ej_pack_open(rig.context, rig.blob.data, rig.blob.size, &rig.pack));
    assert_ok(ej_package_new(rig.pack, &rig.package));
    for (uint32_t i = 0; i < ej_pack_texture_count(rig.pack) && i < RIG_MOST; i++) {
        rig.textures[i] = rig_texture();
        assert_ok(ej_package_set_texture(rig.package, i, rig.textures[i]));
    }
}

ej_sprite *rig_sprite(uint32_t id)
{
    require(rig.sprite_count < RIG_MOST);
    assert_ok(ej_sprite_new(rig.package, id, &rig.sprites[rig.sprite_count]));
    return rig.sprites[rig.sprite_count++];
}

ej_texture rig_texture(void)
{
    static uint8_t samples[RIG_TEXTURE_SIDE * RIG_TEXTURE_SIDE * 4];
    const ej_image image = {RIG_TEXTURE_SIDE, RIG_TEXTURE_SIDE, 4, samples};
    ej_texture texture;
    assert_ok(ej_texture_new(rig.context, &texture));
    assert_ok(ej_texture_upload(rig.context, texture, &image, NULL));
    return texture;
}

ej_sprite *child_of(ej_sprite *sprite, uint32_t slot)
{
    ej_sprite *child;
    assert_ok(ej_sprite_fetch(sprite, slot, &child));
    return child;
}

void draw_at(const ej_sprite *sprite, double x, double y)
{
    assert_ok(ej_sprite_draw(sprite, &(ej_transform){1, 0, 0, 1, x, y}));
}

void begin_frame(void)
{
    recorder_forget(&rig.recorder);
    assert_ok(ej_frame_begin(rig.context));
}

void end_frame(void)
{
    assert_ok(ej_frame_end(rig.context));
}

void draw_frame_of(const ej_sprite *sprite)
{
    begin_frame();
    assert_ok(ej_sprite_draw(sprite, NULL));
    end_frame();
}

const struct call *drawn_call(size_t index)
{
    return recorder_call(&rig.recorder, index);
}

const struct vertex *drawn_quad(size_t index)
{
    return recorder_quad(&rig.recorder, index);
}
