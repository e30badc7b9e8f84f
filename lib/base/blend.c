#include "base/blend.h"

static bool is_blend_factor(uint32_t factor)
{
    enum { ONE = 1, SRC_COLOR = 0x300, ONE_MINUS_DST_COLOR = 0x307 };
    enum { CONSTANT_COLOR = 0x8001, ONE_MINUS_CONSTANT_ALPHA = 0x8004 };
    return factor <= ONE || (factor >= SRC_COLOR && factor <= ONE_MINUS_DST_COLOR) ||
           (factor >= CONSTANT_COLOR && factor <= ONE_MINUS_CONSTANT_ALPHA);
}

ej_status ej_blend_check(ej_context *context, ej_blend blend)
{
    enum { SRC_ALPHA_SATURATE = 0x308 };
    if (!is_blend_factor(blend.source) && blend.source != SRC_ALPHA_SATURATE)
        return FAIL(context, EJ_BAD_ARGUMENT, "%u is not one of GL's source blend factors",
                    blend.source);
    if (!is_blend_factor(blend.destination))
        return FAIL(context, EJ_BAD_ARGUMENT, "%u is not one of GL's destination blend factors",
                    blend.destination);
    return EJ_OK;
}
