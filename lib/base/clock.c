#include "ejoy2d/clock.h"

#define BILLION UINT64_C(1000000000)

enum { DEFAULT_RATE = 30, MOST_STEPS_AT_ONCE = 5 };

ej_clock ej_clock_start(uint32_t rate, uint64_t now)
{
    return (ej_clock){.last_time = now, .rate = rate > 0 ? rate : DEFAULT_RATE};
}

void ej_clock_set_rate(ej_clock *clock, uint32_t rate)
{
    clock->rate = rate > 0 ? rate : DEFAULT_RATE;
}

static uint64_t take_elapsed(ej_clock *clock, uint64_t now)
{
    const uint64_t elapsed = now > clock->last_time ? now - clock->last_time : 0;
    clock->last_time = now;
    return elapsed;
}

uint32_t ej_clock_advance(ej_clock *clock, uint64_t now)
{
    const uint64_t elapsed = take_elapsed(clock, now);

    /* Whole seconds go apart from the rest, so that no stall overflows the product. */
    clock->progress += elapsed % BILLION * clock->rate;
    uint64_t due = elapsed / BILLION * clock->rate + clock->progress / BILLION;
    clock->progress %= BILLION;

    uint32_t steps = due < MOST_STEPS_AT_ONCE ? (uint32_t)due : MOST_STEPS_AT_ONCE;
    clock->steps += steps;
    clock->dropped += due - steps;
    return steps;
}

uint64_t ej_clock_advance_variable(ej_clock *clock, uint64_t now)
{
    const uint64_t elapsed = take_elapsed(clock, now);
    const uint64_t longest = MOST_STEPS_AT_ONCE * BILLION / clock->rate;
    const uint64_t step = elapsed < longest ? elapsed : longest, lost = elapsed - step;
    clock->progress = 0;
    clock->steps += step > 0;
    clock->dropped += lost / BILLION * clock->rate + lost % BILLION * clock->rate / BILLION;
    return step;
}

void ej_clock_skip(ej_clock *clock, uint64_t now)
{
    clock->last_time = now;
}

uint64_t ej_clock_until_next(const ej_clock *clock)
{
    return (BILLION - clock->progress + clock->rate - 1) / clock->rate;
}

double ej_clock_fraction(const ej_clock *clock)
{
    return (double)clock->progress / BILLION;
}
