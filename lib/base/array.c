#include "base/array.h"

enum { FIRST_CAPACITY = 8 };

ej_status ej_array_grow(ej_context *context, void *items, size_t *capacity, size_t total,
                        size_t item_size)
{
    if (total > SIZE_MAX / 2 / item_size)
        return FAIL(context, EJ_NO_MEMORY, "out of memory (%zu items were wanted)", total);
    size_t doubled = *capacity > 0 ? *capacity * 2 : FIRST_CAPACITY;
    size_t grown = doubled > total ? doubled : total;

    /* The pointer has its own type in each array, so it is copied rather than cast. */
    void *block;
    memcpy(&block, items, sizeof block);
    block = ej_reallocate(context, block, *capacity * item_size, grown * item_size);
    if (!block)
        return EJ_NO_MEMORY;
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return EJ_OK;
}
