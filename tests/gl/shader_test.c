/* The built-in program in its variants, on this kind of GL. */
#include "render/batcher.h"
#include "support/picture.h"
#include "support/texture_files.h"

#define TEXEL_COLOR 0xff804020U

static void draw_row(const ej_texture *textures, size_t count, ej_program program, ej_blend blend)
{
    struct renderer *renderer = renderer_of(engine.context);
    begin_frame(BLACK);
    ej_renderer_switch_program(renderer, program, NULL);
    ej_renderer_set_blend(renderer, blend);
    for (size_t i = 0; i < count; i++) {
        const double x = (double)i;
        const struct point corners[] = {{x, 0}, {x + 1, 0}, {x + 1, 1}, {x, 1}};
        struct vertex *quad = batcher_next_quad(renderer, textures[i]);
        require(quad);
        for (int corner = 0; corner < QUAD_CORNERS; corner++)
            quad[corner] = batcher_vertex(renderer, corners[corner], (struct point){0, 0}, NO_TINT);
    }
    end_frame();
    assert_int_equal(ej_frame_last_stats(engine.context)->draw_calls, 1);
}

TEST(every_effect_compiles_with_the_fewest_and_the_most_textures_and_extras)
{
    static const struct {
        ej_program program;
        uint32_t color;
    } effects[] = {{EJ_PROGRAM_NORMAL, TEXEL_COLOR},
                   {EJ_PROGRAM_GRAY, 0xff4f4f4f},
                   {EJ_PROGRAM_COLOR, WHITE},
                   {EJ_PROGRAM_BLEND, 0xff401004}};
    const struct texture_file file = astc_file();
    ej_texture textures[EJ_TEXTURE_UNITS];
    for (size_t i = 0; i < EJ_TEXTURE_UNITS; i++)
        textures[i] = plain_texture(TEXEL_COLOR);
    if (!engine.hides_extensions)
        assert_ok(upload_file(textures[1], file.bytes, file.size, false));
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        draw_row(textures, 1, effects[i].program, DEFAULT_BLEND);
        assert_color(screen_picture().pixels[0][0], effects[i].color, 1);
        draw_row(textures, EJ_TEXTURE_UNITS, effects[i].program, LIGHT_BLEND);
        assert_color(screen_picture().pixels[0][EJ_TEXTURE_UNITS - 1], effects[i].color, 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_GL(every_effect_compiles_with_the_fewest_and_the_most_textures_and_extras),
    };
    return cmocka_run_group_tests_name("shader", tests, NULL, NULL);
}
