/* The builder's insides. builder.c gathers a description, and link.c turns it into a blob. */
#ifndef EJ_PACK_BUILDER_H
#define EJ_PACK_BUILDER_H

#include "base/array.h"
#include "pack/place.h"

/* Marks the `component` of a part whose `matrix.a` is an index into `matrices`. */
#define PART_SHARES_MATRIX 0x80000000U

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator */
#define SECTION_ARRAY(name, type, tag) ARRAY(type) name;

/* The sections as they will be written, except that entries are in the description's order, and
 * that a component's `entry` is still an id. */
struct ej_builder {
    ej_context *context;
    PACK_SECTIONS(SECTION_ARRAY)
    ARRAY(ej_matrix) matrices;
    uint32_t max_id, texture_count;
    uint32_t pieces; /* of the current sprite */
};

/* What has been gathered so far, good until the builder next changes. */
ej_pack ej_builder_view(const ej_builder *builder);

/* Gives the current sprite an empty action, if it is an animation without any. */
ej_status ej_builder_close_entry(ej_builder *builder);

/* Sorts the extras, and lays out their notes in that order. */
ej_status ej_builder_sort_extras(ej_builder *builder);

#endif
