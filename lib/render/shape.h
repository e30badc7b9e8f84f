#ifndef EJ_RENDER_SHAPE_H
#define EJ_RENDER_SHAPE_H

#include "render/renderer.h"

/* Between a call with true and one with false, the warp applies, if the user has set one. */
void ej_renderer_use_warp(struct renderer *renderer, bool on);

#endif
