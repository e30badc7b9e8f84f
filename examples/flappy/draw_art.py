#!/usr/bin/env python3
"""Draws art/, all but the logo. The strips of scenery repeat every 1,024 pixels."""
import sys
from math import cos, sin, tau
from pathlib import Path
from random import Random

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent))
from paint import across, below, box, down, halo, leaf, mix, outward, oval, picture, polygon, waves

INK, WHITE, SPAN = 0x3A2144, 0xFFFFFF, 1024


def art(name, width, height, centered=False):
    return picture(HERE / f"art/{name}.png", width, height, centered)


def wrapped(c, x, y, degrees=0, scale=1):
    """Draws the loop's body at a place, and again where the strip's neighbours show it."""
    for shift in -SPAN, 0, SPAN:
        with c.at(x + shift, y, degrees, scale):
            yield


def star(radius, inner, points):
    return polygon([(sin(tau * i / points / 2) * r, -cos(tau * i / points / 2) * r)
                    for i, r in enumerate([radius, inner] * points)])


def draw_sky():
    with art("sky", 4, 320) as c:
        c.flood(down(0, 320, 0x3D8FD1, 0x62B4E0, 0x9DD5E4, 0xF3E3CD, 0xFFCBA4, 0xFFB59B))
    with art("sun", 400, 400, True) as c:
        c.flood(halo(0, 0, 200, 0xFFF6D0))
        for radius, alpha in (112, 0.14), (84, 0.22), (60, 1):
            c.fill(oval(0, 0, radius), (0xFFFCE8, alpha))


def draw_clouds():
    random = Random(4)
    with art("clouds", SPAN, 280) as c:
        for x, y, size in (130, 120, 1), (450, 240, 0.55), (690, 84, 0.7), (900, 215, 0.42):
            puffs = [(i * 36 + random.uniform(-8, 8), 54 - abs(i + 0.4) * 10 + random.uniform(-7, 7))
                     for i in range(-3, 4)]
            shape = "".join(oval(px, -r * 0.55, r) for px, r in puffs) + box(-160, -22, 320, 22, 11)
            for _ in wrapped(c, x, y, 0, size):
                with c.inside(box(-200, -120, 400, 120)), c.inside(shape):
                    c.flood(down(-60, 0, 0xE4E6F8, 0xF6D3DC))
                    c.fill("".join(oval(px + 6, -r * 0.55 - 13, r * 0.98) for px, r in puffs),
                           down(-70, 0, WHITE, 0xFFF3EA))


def draw_peak(c, random, height, shade, light):
    def slope(reach, jitter):
        return [(reach * i / 7 + random.uniform(-jitter, jitter) * (i > 0), height * (i / 7) ** 0.92) for i in range(8)]
    left, spine, right = slope(-height * 1.15, 9), slope(-height * 0.12, 20), slope(height * 1.15, 9)
    whole, lit = polygon(left[::-1] + right), polygon(spine[::-1] + right)
    snow = polygon([(-200, -9)] + [(x, height * 0.27 + (-1) ** (x // 20) * random.uniform(4, 17))
                                   for x in range(-200, 201, 20)] + [(200, -9)])
    with c.inside(whole):
        c.flood(shade)
        c.fill(snow, mix(shade, 0xEEF0FF, 0.66))
        with c.inside(lit):
            c.flood(light)
            c.fill(snow, 0xFFF4EC)


def draw_mountains():
    with art("mountains", SPAN, 300) as c:
        peaks = [
            (20, 110, .5), (330, 96, .5), (610, 130, .5), (880, 120, .5), (180, 8, 0), (470, 120, 0), (760, 60, 0),
        ]
        for x, top, haze in peaks:
            for _ in wrapped(c, x, top):
                draw_peak(c, Random(x), 310 - top, mix(0x8388C6, 0xE2C6D2, haze), mix(0xB9A5D2, 0xF3D2CE, haze))
        c.tint(down(90, 290, (0xFFD0B4, 0), (0xFFD0B4, 0.92)))


def pine(height):
    return "".join(polygon([(0, -height + i * height * 0.2), (height * (0.15 + i * 0.055), -height * (0.58 - i * 0.22)),
                            (-height * (0.15 + i * 0.055), -height * (0.58 - i * 0.22))]) for i in range(4))


def draw_hills():
    random = Random(11)
    with art("hills", SPAN, 240) as c:
        for level, color, mist, size in (78, 0x77A9BC, 0xD9CFC4, 30), (140, 0x3F929C, 0x9CC5B0, 52):
            ridge = waves(random, SPAN, (2, 20), (3, 11), (7, 3))
            c.fill(below(lambda x: level + ridge(x), SPAN, 240), down(level - 20, level + 110, color, mist))
            for grove in range(0, SPAN, 205):
                for _ in range(random.randint(4, 9)):
                    x, height = grove + random.gauss(0, 34), size * random.uniform(0.6, 1.2)
                    for _ in wrapped(c, x, level + ridge(x) + 2):
                        c.fill(pine(height), color)
                        with c.inside(box(0, -80, 40, 76)):
                            c.fill(pine(height), mix(color, 0xE8F0C0, 0.2))


def draw_bushes():
    random = Random(7)
    with art("bushes", SPAN, 120) as c:
        for level, dark, light in (66, 0x24807A, 0x45A583), (102, 0x17635F, 0x2E8C6C):
            ridge = waves(random, SPAN, (3, 15), (5, 9))
            for x in random.sample(range(0, SPAN, 32), 32):
                radius, y = random.uniform(24, 36), level + ridge(x)
                shape = oval(0, 0, radius * 0.9) + "".join(
                    oval(cos(i * 0.7) * radius * 0.8, sin(i * 0.7) * radius * 0.8, radius * 0.3) for i in range(9))
                for _ in wrapped(c, x, y):
                    c.fill(shape + box(-radius, 0, radius * 2, 90), dark)
                    with c.at(3, -3, 0, 0.86):
                        c.fill(shape, down(-radius, radius * 0.6, light, dark))


def draw_flower(c, color):
    c.fill("".join(oval(cos(i * tau / 5) * 3.6, sin(i * tau / 5) * 3.6, 2.7) for i in range(5)), color)
    c.fill(oval(0, 0, 2.1), 0xFFC53D)


def draw_ground():
    random = Random(2)
    with art("ground", SPAN, 120) as c:
        c.fill(box(0, 40, SPAN, 80), down(50, 120, 0x9A5B45, 0x6B3C44))
        seam = waves(random, SPAN, (4, 4), (9, 3))
        c.fill(below(lambda x: 98 + seam(x), SPAN, 120), (INK, 0.22))
        for x in range(0, SPAN, 32):
            y, size = random.uniform(78, 114), random.uniform(3, 9)
            for _ in wrapped(c, x + random.uniform(0, 20), y, random.uniform(-20, 20)):
                c.fill(oval(0, 2, size * 1.4, size), (INK, 0.3))
                c.fill(oval(0, 0, size * 1.4, size), down(-size, size, 0xC48A66, 0x94604F))
        fringe = box(0, 24, SPAN, 24) + "".join(oval(x, 47, 18, 11 + x * 3 % 128 / 20) for x in range(0, SPAN + 1, 32))
        with c.at(0, 7):
            c.fill(fringe, (INK, 0.35))
        c.fill(fringe, down(24, 62, 0xA5DC55, 0x62B84C, 0x379452))
        for x in range(0, SPAN, 4):
            height, lean = random.uniform(5, 13) * (1.7 if x % 116 < 16 else 1), random.uniform(-22, 22)
            color = mix(0x8FD150, 0xCDEE70, random.random())
            for _ in wrapped(c, x, 29, lean - 90):
                c.fill(leaf(height + 4, 5), color)
        for x in range(20, SPAN - 30, 57):
            with c.at(x + random.uniform(0, 30), random.uniform(12, 42), x, random.uniform(0.7, 1.1)):
                draw_flower(c, random.choice([WHITE, WHITE, 0xFFA6BE]))


def draw_ivy(c, random, top, length, phase):
    points = [(sin(y / 42 + phase) * 44, y) for y in range(top, top + length, 9)]
    c.stroke(polygon(points)[:-2], 0x2C6B4C, 3)
    for i, (x, y) in enumerate(points):
        with c.at(x, y, 90 + (-1) ** i * random.uniform(35, 85), random.uniform(0.8, 1.25) - i / len(points) * 0.3):
            c.fill(leaf(19, 12), mix(0x3FA155, 0xA5DC55, random.random()), 0x245A48, 1.2)
        if i % 7 == 3:
            with c.at(x, y, y, 1.2):
                draw_flower(c, 0xFF8FB0)


def draw_pillar():
    """Its top is at the picture's middle, which is the pivot."""
    random = Random(1)

    def stone(reach):
        return across(-reach, reach, 0xA9788A, 0xCF9F94, 0xF2CFA6, 0xFFEBC4, 0xFFF3D6, 0xF0C9A0)
    with art("pillar", 148, 1000, True) as c:
        c.fill(box(-48, 30, 96, 480), stone(48), INK)
        for x in range(-36, 37, 18):
            c.stroke(f"M{x} 66 L{x} 500", (0x8A5570, 0.26), 7)
            c.stroke(f"M{x + 4} 66 L{x + 4} 500", (WHITE, 0.3), 1.5)
        for y in range(140, 500, 96):
            c.stroke(f"M-47 {y + 2.5} L47 {y + 2.5}", (WHITE, 0.5), 2)
            c.stroke(f"M-48 {y} L48 {y}", (INK, 0.55), 2)
            x = random.uniform(-34, 26)
            c.stroke(f"M{x} {y} L{x + 7} {y + 12} L{x + 2} {y + 21} L{x + 9} {y + 33}", (INK, 0.4), 1.5)
        c.fill(box(-48, 48, 96, 34), down(48, 82, (INK, 0.45), (INK, 0)))
        c.fill(box(-55, 26, 110, 22, 10), stone(55), INK)
        c.fill(box(-55, 28, 110, 8), (INK, 0.25))
        c.fill(box(-63, 3, 126, 26, 4), stone(63), INK)
        c.stroke("".join(f"M{x} 22 L{x} 11 L{x + 11} 11 L{x + 11} 17 L{x + 6} 17" for x in range(-55, 50, 20)),
                 (0x9A5F6E, 0.6), 2)
        draw_ivy(c, random, 50, 180, 1)
        draw_ivy(c, random, 330, 170, 3)


def draw_bird(name, wing_angle, is_dazed=False):
    body = "M-31 2 C-31 -20 -14 -29 3 -29 C21 -29 31 -15 31 1 C31 19 17 28 -1 28 C-19 28 -31 18 -31 2 Z"
    with art(name, 128, 112, True) as c:
        for x, y, degrees, length in (-24, 4, 178, 24), (-24, 2, 208, 29), (3, -25, 222, 21), (7, -25, 262, 17):
            with c.at(x, y, degrees + wing_angle * 0.12):
                c.fill(leaf(length, 13), 0xE23E57, INK)
        c.fill(body, outward(12, -18, 56, 0xFF9A6B, 0xFF5F57, 0xD62F5C), INK)
        with c.inside(body):
            c.fill(oval(11, 24, 25, 17), down(8, 28, 0xFFF6DF, 0xFFCFA6))
            c.stroke("M-19 -15 Q-12 -23 -2 -23.5", (WHITE, 0.5), 3.5)
        c.fill("M26 3 L40 5 Q35 13 25 11 Z", 0xF58F29, INK, 2.5)
        c.fill("M26 -6 Q39 -6 46 3 Q35 6 24 4 Z", down(-6, 5, 0xFFE566, 0xFFB92E), INK, 2.5)
        c.fill(oval(14, -9, 10, 11), WHITE, INK, 2.2)
        if is_dazed:
            c.stroke("M10 -13 L19 -5 M19 -13 L10 -5", INK, 3)
        else:
            c.fill(oval(17, -8.5, 5, 6.4), INK)
            c.fill(oval(18.5, -11.5, 2.1), WHITE)
        with c.at(-5, 3, wing_angle):
            wing = "M3 -3 C-3 -13 -21 -13 -34 -8 Q-35 -1 -28 0 Q-30 7 -21 7 Q-20 13 -11 11 C-2 11 6 5 3 -3 Z"
            c.fill(wing, across(-34, 4, 0xFFF0B0, 0xFFC04D, 0xFF8F4D), INK, 2.6)
            c.stroke("M-28 0 L-17 -1 M-21 7 L-12 4", (INK, 0.5), 1.8)


def draw_particles():
    with art("feather", 32, 32, True) as c, c.at(-14, 0):
        c.fill(leaf(28, 12), down(-6, 6, 0xFF9A6B, 0xE23E57), INK, 1.2)
        c.stroke("M0 0 L20 0", 0xFFF0D0, 1.4)
    with art("spark", 48, 48, True) as c:
        c.flood(halo(0, 0, 24, 0xFFF0B0))
        c.fill(star(22, 5.5, 4), WHITE)
    with art("puff", 32, 32, True) as c:
        c.fill(oval(0, 0, 14), WHITE)
    with art("petal", 20, 20, True) as c, c.at(-8, 0):
        c.fill(leaf(16, 10), across(0, 16, 0xFF9DB8, 0xFFE9EE))


def draw_interface():
    with art("panel.9", 98, 98) as c:
        c.fill(box(2, 10, 94, 86, 28), (INK, 0.3))
        c.fill(box(6, 6, 86, 80, 24), 0xE9B98C, INK, 4)
        c.fill(box(6, 6, 86, 73, 24), 0xFFF4DC)
        c.stroke(box(16, 16, 66, 54, 15), 0xF3D9B1, 2.5)
        c.mark_slices(98, 98, 44)
    buttons = [
        ("wide_button", 240, (0xB5E85F, 0x5DBE4C, 0x2F8A50)), ("round_button", 88, (0x8FDDF5, 0x4BA8E0, 0x3672B5)),
    ]
    for name, width, colors in buttons:
        with art(name, width, 92, True) as c:
            left, span = 6 - width / 2, width - 12
            c.fill(box(left - 3, -30, span + 6, 76, 32), (INK, 0.3))
            c.fill(box(left, -40, span, 76, 30), colors[2], INK, 4)
            c.fill(box(left, -40, span, 67, 30), down(-40, 27, *colors[:2]))
            c.stroke(f"M{left + 10} -18 Q{left + 13} -31 {left + 28} -32", (WHITE, 0.7), 4)
            if name == "round_button":
                c.fill("M0 -23 L19 -5 L13 -5 L13 12 L4 12 L4 1 L-4 1 L-4 12 L-13 12 L-13 -5 L-19 -5 Z", WHITE, INK)
    medals = [
        ("bronze", 0xF5BC8C, 0xB0623C), ("silver", 0xF7FAFF, 0x93A2C4), ("gold", 0xFFF08A, 0xEE9A24),
    ]
    for name, light, dark in medals:
        with art(name, 132, 164, True) as c:
            for side in -1, 1:
                with c.at(0, 0, side * 20):
                    c.fill("M-15 0 L15 0 L15 74 L0 63 L-15 74 Z", down(40, 74, 0xB02A55, 0xFF5F57), INK)
            c.fill(star(55, 50, 18), down(-50, 50, light, dark), INK)
            c.fill(oval(0, 0, 39), down(-40, 70, dark, light), (WHITE, 0.55), 2)
            c.fill(star(27, 13, 5), down(-27, 27, WHITE, light), mix(dark, INK, 0.4), 2)


draw_sky()
draw_clouds()
draw_mountains()
draw_hills()
draw_bushes()
draw_ground()
draw_pillar()
for number in range(6):
    draw_bird(f"bird_{number + 1}", 8 + 52 * cos(number * tau / 6))
draw_bird("dazed", 40, True)
draw_particles()
draw_interface()
