#!/usr/bin/env python3
"""Draws the sky, the shore and the lights in art/. A picture's middle is its pivot."""
import sys
from math import cos, exp, sin, tau
from pathlib import Path
from random import Random

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent))
from paint import below, box, down, halo, leaf, mix, outward, oval, picture, polygon, waves

WIDTH, NIGHT, LAMP = 1280, 0x1A1238, 0xFFB552


def art(name, width, height, centered=True):
    return picture(HERE / f"art/{name}.png", width, height, centered)


def draw_sky():
    with art("sky", 4, 250, False) as c:
        c.flood(down(0, 250, 0x0B0D30, 0x171850, 0x2F246E, 0x612F84, 0xB8487F, 0xFF8F6B))
    with art("moon", 300, 300) as c:
        c.flood(halo(0, 0, 150, 0xC9C4FF, 1))
        c.fill(oval(0, 0, 54), outward(-16, -16, 90, 0xFFFDF2, 0xFFF2DA, 0xE5D0DC))
        craters = [
            (-18, -20, 13), (16, 8, 16), (-22, 18, 8), (22, -26, 7), (2, 36, 6), (-36, -2, 4), (30, 22, 9),
        ]
        for x, y, radius in craters:
            c.fill(oval(x, y, radius), outward(x, y, radius, (0xB7A3CC, 0.3), (0xB7A3CC, 0.3), (0xB7A3CC, 0.12)))
    with art("glow", 64, 64) as c:
        c.flood(halo(0, 0, 32, 0xFFFFFF))
    with art("star", 8, 8) as c:
        c.flood(outward(0, 0, 3.5, 0xFFFFFF, (0xFFFFFF, 0.45), (0xFFFFFF, 0)))


def draw_lantern(name, side):
    """In three sizes, since a picture that is shrunk by much would shimmer."""
    with art(name, side, side) as c, c.at(0, 0, 0, side / 96):
        c.flood(halo(0, 3, 45, 0xFF8A30, 0.9))
        c.fill("M-11 18 C-14 6 -18 -6 -16 -13 C-13 -23 13 -23 16 -13 C18 -6 14 6 11 18 Q0 22 -11 18 Z",
               outward(0, 16, 40, 0xFFFBD8, 0xFFD070, 0xFF9A40, 0xE8593A))
        c.stroke("M-4 -20 Q-9 -8 -5 16 M6 -20 Q10 -8 5 16", (0xC8481E, 0.25), 1)
        c.fill(oval(0, 18, 10.5, 3), outward(0, 18, 11, 0xFFFFFF, 0xFFF0A8, 0xFFB040))


def draw_peaks():
    random = Random(3)
    ranges = [
        (0x4A3486, 0xD9628A, [(60, 250, 62), (190, 190, 50), (330, 150, 60), (560, 110, 55), (800, 130, 48),
                              (930, 185, 52), (1060, 190, 46), (1230, 250, 66)]),
        (0x30246A, 0xB04C84, [(-10, 190, 60), (120, 140, 48), (420, 95, 52), (690, 66, 70), (1010, 120, 56),
                              (1160, 175, 50)]),
    ]
    with art("peaks", WIDTH, 300, False) as c:
        for color, mist, peaks in ranges:
            for x, height, reach in sorted(peaks, key=lambda peak: -peak[1]):
                rough = waves(random, WIDTH, (23, 3), (47, 1.8), (101, 1.1), (223, 0.8))

                def ridge(at, x=x, height=height, reach=reach, rough=rough):
                    away = abs(at - x) / reach
                    return 312 - height * (0.55 * exp(-away ** 3.4) + 0.45 * exp(-away ** 1.8 / 3.5)) + rough(at)
                shape = below(ridge, WIDTH, 320)
                with c.inside(shape):
                    c.flood(down(280 - height, 320, mix(color, 0xB9A8F0, 0.25), mist))
                    with c.at(-4, 3):
                        c.fill(shape, down(290 - height, 320, color, mix(color, mist, 0.3), mist))


def draw_storey(c, random, reach, height, rise):
    """A lit room under a swept roof. It stands on the origin."""
    c.fill(box(-reach, -height, reach * 2, height + 2), 0x2A1840)
    count = max(1, int(reach / 6.5))
    for i in range(count):
        x = (i + 0.5) * (reach * 2 - 6) / count - reach + 3
        light = down(-height, 0, 0xFF8A3C, 0xFFE6A0) if random.random() < 0.8 else 0x6A3048
        c.fill(box(x - 4, 4 - height, 8, height - 9), light)
        c.stroke(f"M{x} {4 - height} L{x} -5 M{x - 4} {-height * 0.55} L{x + 4} {-height * 0.55}", (NIGHT, 0.6), 0.8)
    eave, top = reach + 17, -height - rise
    sweep = (f"M{-eave} {-height - 7} Q{-reach * 0.85} {-height - 1} {-reach * 0.62} {top} "
             f"L{reach * 0.62} {top} Q{reach * 0.85} {-height - 1} {eave} {-height - 7}")
    c.fill(sweep + f" Q{eave - 4} {2 - height} {reach} {2 - height} "
           f"L{-reach} {2 - height} Q{4 - eave} {2 - height} {-eave} {-height - 7} Z",
           down(top, -height, 0x2E2460, NIGHT))
    c.stroke(sweep, (0xB08AD8, 0.5), 1)
    for side in -1, 1:
        draw_lamp(c, side * (eave - 5), 4 - height, 0xFF5A3C)


def draw_lamp(c, x, y, color):
    c.fill(oval(x, y, 15), halo(x, y, 15, color, 0.8))
    c.fill(oval(x, y, 2.6, 3.2), outward(x, y, 3.6, 0xFFF6D0, color))


def draw_house(c, random, x, y, reach, storeys):
    for level in range(storeys):
        with c.at(x, y - level * 33):
            draw_storey(c, random, reach - level * (4.5 if storeys > 2 else 9), 21, 14)
    if storeys > 2:
        top = y - storeys * 33
        c.stroke(f"M{x} {top} L{x} {top - 32}" + "".join(
            f"M{x - 6 + i} {top - 8 - i * 5} L{x + 6 - i} {top - 8 - i * 5}" for i in range(4)), NIGHT, 2.4)


def draw_tree(c, random, x, y, size, dark, light):
    c.stroke(f"M{x} {y} Q{x - 6} {y - size * 0.5} {x + 3} {y - size}", NIGHT, size / 9)
    for i in range(int(size * 3.5)):
        angle, away, share = random.uniform(0, tau), random.random() ** 0.5, i / size / 3.5
        c.fill(oval(x + cos(angle) * away * size * (0.8 - share * 0.15),
                    y - size * (0.9 + share * 0.2) + sin(angle) * away * size * 0.42,
                    random.uniform(3, 8) * (1 - share * 0.6)), mix(dark, light, share ** 1.5 * random.uniform(0.6, 1)))


def draw_bridge(c):
    def deck(x):
        return -8 - 70 * exp(-(x / 135) ** 2)
    arches = "".join(f"L{x + r} 0 C{x + r} {-r * 1.33} {x - r} {-r * 1.33} {x - r} 0 " for x,
                     r in ((104, 25), (0, 58), (-104, 25)))
    c.fill(polygon([(x, deck(x)) for x in range(-240, 241, 6)])[:-1] + "L240 0 " + arches + "L-240 0 Z",
           down(-80, 0, 0x33204E, NIGHT))
    for x, r in (104, 25), (0, 58), (-104, 25):
        c.stroke(f"M{x + r} 0 C{x + r} {-r * 1.33} {x - r} {-r * 1.33} {x - r} 0", down(-r, 0, 0xFFD58A, 0xFF7A48), 2.2)
    for lift, width in (13, 2.4), (6, 1.2):
        c.stroke(polygon([(x, deck(x) - lift) for x in range(-216, 217, 6)])[:-1], NIGHT, width)
    for x in range(-216, 217, 27):
        c.stroke(f"M{x} {deck(x)} L{x} {deck(x) - 18}", NIGHT, 3)
        draw_lamp(c, x, deck(x) - 22, LAMP)


def draw_shore():
    random = Random(8)
    with art("hill", WIDTH, 300, False) as c:
        for x in list(range(0, 520, 44)) + list(range(1010, 1300, 44)):
            draw_tree(c, random, x, 296, random.uniform(36, 58), 0x261B52, 0x3E2A6C)
        c.fill("M-10 300 L-10 256 Q170 218 330 280 L560 292 L560 300 Z M980 300 L980 292 L1290 280 L1290 300 Z", NIGHT)
        draw_house(c, random, 180, 246, 41, 6)
    with art("shore", WIDTH, 300, False) as c:
        houses = [(52, 292, 40, 2), (345, 290, 46, 2), (468, 292, 32, 1), (1085, 290, 38, 1), (1205, 286, 50, 2)]
        for house in houses:
            draw_house(c, random, *house)
        for x, size in (118, 44), (262, 54), (530, 36), (1018, 44), (1278, 56):
            draw_tree(c, random, x, 298, size, 0x6A2A68, 0xFF9DB4)
        with c.at(775, 300):
            draw_bridge(c)


def draw_branch():
    random, tips = Random(12), []

    def grow(c, x, y, angle, length, width):
        end = x + cos(angle) * length, y + sin(angle) * length
        c.stroke(f"M{x} {y} Q{(x + end[0]) / 2} {(y + end[1]) / 2 + random.uniform(-9, 9)} {end[0]} {end[1]}",
                 0x4A2850, width)
        tips.extend([end] * (2 if width < 4 else 0))
        if width > 2:
            grow(c, *end, angle + random.uniform(-0.25, 0.25), length * 0.84, width * 0.7)
            grow(c, *end, angle + random.choice([-0.75, 0.7]), length * 0.62, width * 0.5)
    with art("branch", 940, 520) as c:
        grow(c, 0, 0, 2.95, 92, 14)
        for x, y in tips:
            color = mix(0xC8508E, 0xFFD0DE, random.random())
            with c.at(x + random.gauss(0, 9), y + random.gauss(0, 9), random.uniform(0, 72), random.uniform(0.6, 1.15)):
                for petal in range(5):
                    with c.at(0, 0, petal * 72):
                        c.fill(oval(6, 0, 5.4, 4.3), outward(0, 0, 10, 0xB02A6A, color, color))
                c.fill(oval(0, 0, 1.6), 0xFFE08A)


def draw_water_plants():
    with art("reed", 100, 400) as c:
        c.stroke("M0 0 Q2 -90 12 -170", 0x0A0920, 3)
        c.stroke("M8 -138 L12 -168", 0x0A0920, 10)
        c.fill("M0 0 Q-4 -90 -38 -132 Q-12 -80 -7 0 Z M2 0 Q12 -70 44 -96 Q18 -56 9 0 Z", 0x0A0920)
    with art("lotus", 120, 120) as c:
        with c.at(0, 14, 0, 1, 0.35):
            c.flood(halo(0, 0, 60, 0xFF8A60, 0.9))
        c.fill(oval(0, 7, 33, 7), down(0, 14, 0x2E6058, 0x122A3C))
        c.flood(halo(0, -10, 46, 0xFFA060, 0.7))
        for degrees in 0, -28, 28, -55, 55, -80, 80:
            with c.at(0, 6, degrees - 90):
                c.fill(leaf(31, 15), outward(0, 0, 31, 0xFFF6C8, 0xFFC9A0, 0xFF6E9C), (0xB02A6A, 0.5), 0.6)


draw_sky()
for lantern in ("lantern_far", 12), ("lantern_middle", 36), ("lantern_near", 96):
    draw_lantern(*lantern)
draw_peaks()
draw_shore()
draw_branch()
draw_water_plants()
