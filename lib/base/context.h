/* The context's insides: memory, errors, and the states of the layers above. */
#ifndef EJ_BASE_CONTEXT_H
#define EJ_BASE_CONTEXT_H

#include "ejoy2d/limits.h"

#if defined(__MINGW32__) && !defined(__clang__) /* where `printf` means Microsoft's old one */
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Returns from the calling function when a step fails. */
#define TRY(step)                  \
    do {                           \
        ej_status tried_ = (step); \
        if (tried_ != EJ_OK)       \
            return tried_;         \
    } while (0)

/* For "%.*s". Long names are cut, so that the rest of a message survives. */
#define STRING_ARGS(string) \
    (int)((string).length < 100 ? (string).length : 100), (string).bytes ? (string).bytes : ""

/* A layer makes its state on first use, so a program links only the layers that it calls. They
 * close in this order. */
enum layer { LAYER_SPRITE, LAYER_TEXT, LAYER_RENDER, LAYER_COUNT };

struct layer_state {
    void *state;
    void (*close)(ej_context *context, void *state);
};

struct ej_context {
    struct layer_state layers[LAYER_COUNT];
    ej_allocator *allocator;
    void *allocator_user;
    ej_reader *reader;
    void *reader_user;
    ej_limits limits;
    uint64_t nodes_walked; /* by the walk of a tree that began last */
    size_t room_wanted;    /* goes with EJ_NEEDS_ROOM, as `error` goes with other failures */
    uint64_t seeds_used;   /* by particle systems */
    uint64_t packages_made;
    char error[1024];
};

/* A context with the same allocator, reader and limits. Failing, it records the error and
 * returns NULL. */
ej_context *ej_context_new_like(ej_context *context);

void ej_set_error(ej_context *context, const char *format, ...) PRINTF_LIKE(2, 3);

/* Records a message and yields `status`. A macro, so that analysers see which status it is. */
#define FAIL(context, status, ...) (ej_set_error(context, __VA_ARGS__), (status))

/* Puts "PLACE: " before the last error. */
void ej_locate_error(ej_context *context, const char *format, ...) PRINTF_LIKE(2, 3);

/* These record the error when they return NULL. `size` is never 0. */
void *ej_allocate(ej_context *context, size_t size);
void *ej_allocate_zeroed(ej_context *context, size_t size);
void *ej_reallocate(ej_context *context, void *block, size_t old_size, size_t new_size);
void ej_release(ej_context *context, void *block, size_t size);

/* The default reader. */
ej_status ej_read_with_stdio(void *user, ej_context *context, const char *path, ej_bytes *contents);

/* Copies text into a block of `length + 1` bytes that ends with a zero. */
char *ej_copy_string(ej_context *context, ej_string text);

/* Copies as much of a struct of options as the caller's version has, and zeroes the rest. */
void ej_read_options(void *options, size_t size, const void *given);

/* No bytes give the empty string, which is not none. */
static inline ej_string bytes_as_string(ej_bytes bytes)
{
    return (ej_string){bytes.data ? bytes.data : "", bytes.size};
}

static inline bool string_starts_with(ej_string text, const char *prefix)
{
    return text.length >= strlen(prefix) && memcmp(text.bytes, prefix, strlen(prefix)) == 0;
}

static inline bool strings_equal(ej_string a, ej_string b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.bytes, b.bytes, a.length) == 0);
}

#endif
