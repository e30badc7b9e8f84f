#!/usr/bin/env python3
"""Synthesises sounds/, which examples/engine plays."""
import struct
import wave
from math import exp, pi, sin, tau
from pathlib import Path
from random import Random

RATE = 22050


def write(name, seconds, level_at):
    """It fades in and out over 4 ms, so that it does not click."""
    times = [i / RATE for i in range(int(seconds * RATE))]
    samples = [round(14000 * level_at(t) * min(1, t / 0.004, (seconds - t) / 0.004)) for t in times]
    with wave.open(str(Path(__file__).parent / f"sounds/{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))


def wind(smoothing):
    random, level = Random(1), 0

    def next_level():
        nonlocal level
        level += (random.uniform(-1, 1) - level) * smoothing
        return level
    return next_level


def chime(step, *pitches):
    def bell(t, pitch):
        return (sin(tau * pitch * t) + 0.3 * sin(tau * pitch * 3 * t) * exp(-25 * t)) * exp(-11 * t) * min(1, t / 0.003)
    return lambda t: 0.55 * sum(bell(t - i * step, pitch) for i, pitch in enumerate(pitches) if t >= i * step)


air, rumble = wind(0.3), wind(0.12)
write("flap", 0.11, lambda t: (0.35 * sin(tau * (300 + 2200 * t) * t) + 0.7 * air()) * sin(pi * t / 0.11) ** 2)
write("swoosh", 0.25, lambda t: 0.8 * air() * sin(pi * t / 0.25) ** 3)
write("score", 0.42, chime(0.07, 1047, 1568))
write("record", 0.7, chime(0.09, 784, 1047, 1319, 1568))
write("crash", 0.3, lambda t: (sin(tau * (170 - 200 * t) * t) + 2 * rumble()) * exp(-15 * t))
