/* A label's room holds its style, its text and its layout. */
#ifndef EJ_SPRITE_LABEL_H
#define EJ_SPRITE_LABEL_H

#include "sprite/sprite.h"
#include "text/layout.h"

/* Its pointers are set from the lengths whenever it is read, because a room can move. */
struct label_state {
    ej_text_style style;
    ej_markup markup;
    uint32_t shown;
    size_t text_length, stripped_length;
    struct text_layout layout;
    struct zoom_history history;
    char bytes[]; /* the font's name, the text, the text without its tags, then the glyphs */
};

/* NULL while the label is as it was described. */
struct label_state *ej_label_state(const ej_sprite *label);

ej_text_style ej_label_style(const ej_sprite *label);

/* The label's layout, made again if the fonts or tags have changed. If it then outgrows the room,
 * its glyphs last only until the context's next layout. */
ej_status ej_label_layout(const ej_sprite *label, struct label_state *state,
                          struct text_layout *layout);

#endif
