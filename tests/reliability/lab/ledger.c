#include "ledger.h"

#include <stdbool.h>
#include <stdlib.h>

/* Any stronger order would make the threads seem in step, and hide races from ThreadSanitizer. */
static size_t add(atomic_size_t *total, size_t amount)
{
    return atomic_fetch_add_explicit(total, amount, memory_order_relaxed) + amount;
}

static bool refuses(struct ledger *ledger, size_t growth)
{
    const size_t request = add(&ledger->requests, 1), wanted = add(&ledger->bytes, 0) + growth;
    if (wanted > add(&ledger->peak, 0))
        atomic_store_explicit(&ledger->peak, wanted, memory_order_relaxed);
    const bool is_refused = (request >= ledger->first_refused && request <= ledger->last_refused) ||
                            (ledger->cap > 0 && wanted > ledger->cap);
    add(&ledger->refusals, is_refused);
    return is_refused;
}

void *ledger_allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    struct ledger *ledger = user;
    const size_t held = block ? old_size : 0; /* Lua passes a new block's type there */
    if (new_size > held && refuses(ledger, new_size - held))
        return NULL;
    add(&ledger->bytes, new_size - held);
    add(&ledger->blocks, (size_t)(new_size > 0) - (block != NULL));
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    void *moved = realloc(block, new_size);
    if (!moved)
        abort();
    return moved;
}
