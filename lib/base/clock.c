#include "ejoy2d/clock.h"

#define BILLION UINT64_C(1000000000)

enum { DEFAULT_RATE = 30, MOST_STEPS_AT_ONCE = 5 };

ej_clock ej_clock_start(uint32_t rate, uint64_t now)
{
    return (ej_clock){.last_time = now, .rate = rate > 0 ? rate : DEFAULT_RATE};
}

uint32_t ej_clock_advance(ej_clock *clock, uint64_t now)
{
    uint64_t elapsed = now > clock->last_time ? now - clock->last_time : 0;
    clock->last_time = now;

    /* Whole seconds go apart from the rest, so that no stall overflows the product. */
    clock->progress += elapsed % BILLION * clock->rate;
    uint64_t due = elapsed / BILLION * clock->rate + clock->progress / BILLION;
    clock->progress %= BILLION;

    uint32_t steps = due < MOST_STEPS_AT_ONCE ? (uint32_t)due : MOST_STEPS_AT_ONCE;
    clock->steps += steps;
    clock->dropped += due - steps;
    return steps;
}

void ej_clock_skip(ej_clock *clock, uint64_t now)
{
    clock->last_time = now;
}

uint64_t ej_clock_until_next(const ej_clock *clock)
{
    return (BILLION - clock->progress + clock->rate - 1) / clock->rate;
}
