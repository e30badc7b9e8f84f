#include "sprite/label.h"

#include "pack/style.h"
#include "text/markup.h"
#include "text/utf8.h"

static size_t contents_size(const ej_sprite *label)
{
    return label->room ? label->room->size - sizeof(struct room) : 0;
}

/* Space for the stripped text is as long as the text. */
static size_t glyphs_offset(size_t name_length, size_t text_length)
{
    const size_t end = sizeof(struct label_state) + name_length + 2 * text_length;
    return (end + sizeof(float) - 1) / sizeof(float) * sizeof(float);
}

static struct glyph *glyphs_of(struct label_state *state)
{
    return (void *)((char *)state + glyphs_offset(state->style.font.length, state->text_length));
}

static ej_string text_of(const struct label_state *state)
{
    return state ? (ej_string){state->bytes + state->style.font.length, state->text_length}
                 : ej_str("");
}

struct label_state *ej_label_state(const ej_sprite *label)
{
    if (contents_size(label) < sizeof(struct label_state))
        return NULL;
    struct label_state *state = (struct label_state *)label->room->contents;
    if (state->style.struct_size == 0)
        return NULL;
    state->style.font.bytes = state->style.font.length > 0 ? state->bytes : NULL;
    state->layout.glyphs = glyphs_of(state);
    return state;
}

ej_text_style ej_label_style(const ej_sprite *label)
{
    const struct label_state *state = ej_label_state(label);
    const ej_pack *pack = pack_of(label);
    return state ? state->style : ej_style_load(pack, &pack->labels[entry_of(label)->items.first]);
}

static void keep_layout(struct label_state *state, const struct text_layout *layout)
{
    state->layout = *layout;
    state->layout.glyphs = glyphs_of(state);
    if (layout->glyph_count > 0)
        memcpy(glyphs_of(state), layout->glyphs, layout->glyph_count * sizeof *layout->glyphs);
}

ej_status ej_label_layout(const ej_sprite *label, struct label_state *state,
                          struct text_layout *layout)
{
    *layout = state->layout;
    if (layout->generation == ej_text_generation(context_of(label)))
        return EJ_OK;
    TRY(ej_text_lay_out(context_of(label), text_of(state), state->markup, &state->style,
                        WRAP_AT_WIDTH, layout));
    if (glyphs_offset(state->style.font.length, state->text_length) +
            layout->glyph_count * sizeof *layout->glyphs <=
        contents_size(label))
        keep_layout(state, layout);
    return EJ_OK;
}

/* The font's name and the text may lie in the room, which is about to move or be overwritten. */
static ej_status store(ej_sprite *label, ej_text_style style, ej_string text, ej_markup markup)
{
    ej_context *context = context_of(label);
    struct text_layout layout;
    TRY(ej_text_lay_out(context, text, markup, &style, WRAP_AT_WIDTH, &layout));
    TRY(ej_text_hold(context, &style.font, &text));

    /* With a glyph to spare for each byte, a later change of font seldom outgrows the room. */
    const size_t glyphs = layout.glyph_count > text.length ? layout.glyph_count : text.length;
    const bool is_new = !ej_label_state(label);
    TRY(ej_sprite_need_room(label, glyphs_offset(style.font.length, text.length) +
                                       glyphs * sizeof(struct glyph)));
    struct label_state *state = (struct label_state *)label->room->contents;
    char *stripped = state->bytes + style.font.length + text.length;
    memcpy(state->bytes, style.font.bytes, style.font.length + text.length);
    state->style = style;
    state->markup = markup;
    state->shown = is_new ? EJ_SHOW_ALL : state->shown;
    state->text_length = state->stripped_length = text.length;
    if (markup == EJ_TEXT_RICH)
        state->stripped_length = ej_markup_strip(text, stripped);
    else
        memcpy(stripped, text.bytes, text.length);
    keep_layout(state, &layout);
    sprite_changed(label);
    return EJ_OK;
}

ej_status ej_label_set_text(ej_sprite *label, ej_string text, ej_markup markup)
{
    TRY(ej_sprite_expect(label, EJ_SPRITE_LABEL, "text"));
    const struct label_state *state = ej_label_state(label);
    if (strings_equal(text, text_of(state)) &&
        (text.length == 0 || (state && state->markup == markup)))
        return EJ_OK;
    return store(label, ej_label_style(label), text, markup);
}

ej_status ej_label_get_text(const ej_sprite *label, ej_string *text)
{
    TRY(ej_sprite_expect(label, EJ_SPRITE_LABEL, "text"));
    const struct label_state *state = ej_label_state(label);
    *text = ej_str(NULL);
    if (state && state->stripped_length > 0)
        *text = (ej_string){text_of(state).bytes + state->text_length, state->stripped_length};
    return EJ_OK;
}

ej_status ej_label_set_style(ej_sprite *label, const ej_text_style *style)
{
    ej_text_style checked;
    TRY(ej_sprite_expect(label, EJ_SPRITE_LABEL, "a style"));
    TRY(ej_style_read(context_of(label), style, &checked));
    const struct label_state *state = ej_label_state(label);
    return store(label, checked, text_of(state), state ? state->markup : EJ_TEXT_RICH);
}

ej_status ej_label_get_style(const ej_sprite *label, ej_text_style *style)
{
    TRY(ej_sprite_expect(label, EJ_SPRITE_LABEL, "a style"));
    ej_text_style own = ej_label_style(label);
    own.struct_size = style->struct_size < sizeof own ? style->struct_size : sizeof own;
    memcpy(style, &own, own.struct_size);
    return EJ_OK;
}

ej_status ej_label_get_color(const ej_sprite *label, uint32_t *color)
{
    TRY(ej_sprite_expect(label, EJ_SPRITE_LABEL, "a style"));
    *color = color_multiply(ej_label_style(label).color, label->tint.color);
    return EJ_OK;
}

ej_status ej_label_new(ej_context *context, const ej_text_style *style, ej_sprite **label)
{
    ej_sprite placed, *made;
    TRY(ej_label_place(&placed, context));
    TRY(ej_sprite_own(&placed, &made));
    return ej_sprite_hand_over(made, ej_label_set_style(made, style), label);
}

ej_status ej_label_measure(const ej_sprite *label, ej_text_extent *extent)
{
    TRY(ej_sprite_expect(label, EJ_SPRITE_LABEL, "text"));
    struct label_state *state = ej_label_state(label);
    struct text_layout layout = {0};
    if (state)
        TRY(ej_label_layout(label, state, &layout));
    *extent = layout.extent;
    return EJ_OK;
}

ej_status ej_label_measure_character(const ej_sprite *label, ej_string text,
                                     ej_character *character)
{
    TRY(ej_sprite_expect(label, EJ_SPRITE_LABEL, "text"));
    if (text.length == 0)
        return FAIL(context_of(label), EJ_BAD_ARGUMENT, "there is no character to measure");
    ej_text_style style = ej_label_style(label);
    style.shrink = style.ellipsis = false;
    uint32_t code;
    text.length = utf8_decode(text, &code);
    struct text_layout layout;
    TRY(ej_text_lay_out(context_of(label), text, EJ_TEXT_PLAIN, &style, NEVER_WRAP, &layout));
    *character = (ej_character){layout.extent.width + style.letter_spacing,
                                layout.extent.height / (int32_t)layout.line_count,
                                (uint32_t)text.length, code};
    return EJ_OK;
}

ej_status ej_label_set_shown(ej_sprite *label, uint32_t clusters)
{
    TRY(ej_sprite_expect(label, EJ_SPRITE_LABEL, "text"));
    if (!ej_label_state(label))
        TRY(store(label, ej_label_style(label), ej_str(""), EJ_TEXT_RICH));
    ((struct label_state *)label->room->contents)->shown = clusters;
    return EJ_OK;
}

ej_status ej_label_get_shown(const ej_sprite *label, uint32_t *clusters)
{
    TRY(ej_sprite_expect(label, EJ_SPRITE_LABEL, "text"));
    const struct label_state *state = ej_label_state(label);
    *clusters = state ? state->shown : EJ_SHOW_ALL;
    return EJ_OK;
}

ej_status ej_tag_define_sprite(ej_string name, const ej_sprite *sprite)
{
    ej_box box;
    TRY(ej_sprite_bounds(sprite, NULL, &box));
    if (!(box.bottom > box.top && isfinite(box.bottom - box.top + box.right - box.left)))
        return FAIL(context_of(sprite), EJ_BAD_ARGUMENT,
                    "the sprite for the tag #[%.*s] has no height: it is hidden or empty",
                    STRING_ARGS(name));
    const struct tag tag = {
        .name = name, .picture = sprite, .bounds = {box.left, box.top, box.right, box.bottom}};
    return ej_tag_define(context_of(sprite), tag);
}
