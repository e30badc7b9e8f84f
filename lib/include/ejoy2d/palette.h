/* Palette swaps: programs that draw some colours of a texture as others. */
#ifndef EJOY2D_PALETTE_H
#define EJOY2D_PALETTE_H

#include "program.h"

EJ_BEGIN_DECLS

enum { EJ_MAX_SWAPS = 256 };

/** 0xRRGGBB. A texel keeps its alpha. */
typedef struct ej_swap {
    uint32_t from, to;
} ej_swap;

/** Defines a program, as ej_program_define does, that is the normal one but for these swaps.
 * Free it with ej_program_free.
 *
 * Texels must match exactly, as far as their alpha lets that be told. A linear filter mixes
 * neighbours into colours that match nothing, so filter by the nearest texel.
 * Fails with EJ_OVER_LIMIT, or as ej_program_define.
 */
EJ_API ej_status ej_palette_define(ej_context *context, const ej_swap *swaps, size_t count,
                                   ej_program *program);

EJ_END_DECLS

#endif
