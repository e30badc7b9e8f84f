#include "base/context.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void *default_allocator(void *user, void *block, size_t old_size, size_t new_size)
{
    (void)user;
    (void)old_size;
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

ej_context *ej_context_new(const ej_context_options *options)
{
    ej_context_options chosen;
    ej_read_options(&chosen, sizeof chosen, options);
    ej_allocator *allocator = chosen.allocator ? chosen.allocator : default_allocator;
    ej_context *context = allocator(chosen.allocator_user, NULL, 0, sizeof *context);
    if (!context)
        return NULL;
    *context = (ej_context){.allocator = allocator,
                            .allocator_user = chosen.allocator_user,
                            .reader = chosen.reader ? chosen.reader : ej_read_with_stdio,
                            .reader_user = chosen.reader_user};
    ej_context_set_limits(context, NULL);
    return context;
}

ej_context *ej_context_new_like(ej_context *context)
{
    ej_context *twin = ej_allocate(context, sizeof *twin);
    if (twin)
        *twin = (ej_context){.allocator = context->allocator,
                             .allocator_user = context->allocator_user,
                             .reader = context->reader,
                             .reader_user = context->reader_user,
                             .limits = context->limits};
    return twin;
}

void ej_context_free(ej_context *context)
{
    if (!context)
        return;
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        if (context->layers[layer].state)
            context->layers[layer].close(context, context->layers[layer].state);
    ej_release(context, context, sizeof *context);
}

const char *ej_context_error(const ej_context *context)
{
    return context->error;
}

void ej_set_error(ej_context *context, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context->error, sizeof context->error, format, arguments);
    va_end(arguments);
}

ej_status ej_context_fail(ej_context *context, ej_status status, const char *message)
{
    return message == context->error ? status : FAIL(context, status, "%s", message);
}

void ej_locate_error(ej_context *context, const char *format, ...)
{
    char place[sizeof context->error / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);

    char cause[sizeof context->error];
    memcpy(cause, context->error, sizeof cause);
    ej_set_error(context, "%s: %s", place, cause);
}

void *ej_reallocate(ej_context *context, void *block, size_t old_size, size_t new_size)
{
    void *moved = context->allocator(context->allocator_user, block, old_size, new_size);
    if (!moved)
        ej_set_error(context, "out of memory (%zu bytes were wanted)", new_size);
    return moved;
}

void *ej_allocate(ej_context *context, size_t size)
{
    return ej_reallocate(context, NULL, 0, size);
}

void *ej_allocate_zeroed(ej_context *context, size_t size)
{
    void *block = ej_allocate(context, size);
    return block ? memset(block, 0, size) : NULL;
}

void ej_release(ej_context *context, void *block, size_t size)
{
    if (block)
        context->allocator(context->allocator_user, block, size, 0);
}

ej_status ej_bytes_new(ej_context *context, size_t size, ej_bytes *bytes)
{
    void *data = size > 0 ? ej_allocate(context, size) : NULL;
    if (size > 0 && !data)
        return EJ_NO_MEMORY;
    *bytes = (ej_bytes){data, size};
    return EJ_OK;
}

void ej_bytes_free(ej_context *context, ej_bytes *bytes)
{
    if (!bytes)
        return;
    ej_release(context, bytes->data, bytes->size);
    *bytes = (ej_bytes){0};
}

char *ej_copy_string(ej_context *context, ej_string text)
{
    char *copy = ej_allocate(context, text.length + 1);
    if (!copy)
        return NULL;
    if (text.length > 0)
        memcpy(copy, text.bytes, text.length);
    copy[text.length] = '\0';
    return copy;
}

void ej_read_options(void *options, size_t size, const void *given)
{
    size_t given_size = given ? *(const size_t *)given : 0;
    memset(options, 0, size);
    if (given_size > 0)
        memcpy(options, given, given_size < size ? given_size : size);
    memcpy(options, &size, sizeof size);
}
