#!/usr/bin/env python3
"""Draws valley.1.png, beside this file. valley.lua names the same rectangles.

A shape is a function from a point to its distance from the outline, negative inside. A paint is a
colour (red, green, blue, alpha, each 0 to 1), or a function from a point to one.
"""
import struct
import zlib
from math import asin, exp, hypot, pi, sin, sqrt
from pathlib import Path

WIDTH, HEIGHT = 1024, 768
pixels = [(0, 0, 0, 0)] * (WIDTH * HEIGHT)  # premultiplied


def clamp(value):
    return max(0, min(1, value))


def rgb(number, alpha=1):
    return (number >> 16) / 255, (number >> 8 & 255) / 255, (number & 255) / 255, alpha


def mix(first, second, amount):
    amount = clamp(amount)
    return tuple(a + (b - a) * amount for a, b in zip(first, second))


def fade(top, bottom, *colors):
    """A vertical gradient through evenly spaced colours."""
    def paint(_, y):
        place = clamp((y - top) / (bottom - top)) * (len(colors) - 1)
        index = min(int(place), len(colors) - 2)
        return mix(rgb(colors[index]), rgb(colors[index + 1]), place - index)
    return paint


def everywhere(*_):
    return -1


def circle(cx, cy, radius):
    return lambda x, y: hypot(x - cx, y - cy) - radius


def box(left, top, right, bottom, radius=0):
    def distance(x, y):
        dx, dy = max(left - x, x - right) + radius, max(top - y, y - bottom) + radius
        return hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - radius
    return distance


def line(x1, y1, x2, y2, width):
    def distance(x, y):
        dx, dy = x2 - x1, y2 - y1
        along = clamp(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy))
        return hypot(x - x1 - dx * along, y - y1 - dy * along) - width / 2
    return distance


def taper(cx, top, bottom, top_half, bottom_half):
    slope = (bottom_half - top_half) / (bottom - top)
    return lambda x, y: max(top - y, y - bottom, (abs(x - cx) - top_half - slope * (y - top)) / hypot(1, slope))


def below(curve):
    return lambda x, y: (curve(x) - y) / hypot(1, curve(x + 0.5) - curve(x - 0.5))


def union(*shapes):
    return lambda x, y: min(shape(x, y) for shape in shapes)


def draw(left, top, width, height, *layers):
    """Paints (shape, paint) pairs in order, in the coordinates of a rectangle of the atlas."""
    for shape, paint in layers:
        for y in range(height):
            for x in range(width):
                cover = clamp(0.5 - shape(x + 0.5, y + 0.5))
                if cover > 0:
                    *color, alpha = paint(x + 0.5, y + 0.5) if callable(paint) else paint
                    at = (top + y) * WIDTH + left + x
                    pixels[at] = mix(pixels[at], (*color, 1), alpha * cover)


def draw_land():
    def peaks(x):
        return 12 + sum(size * hypot(sin(x / span + shift), 0.06)
                        for size, span, shift in ((112, 205, -0.72), (38, 61, 1), (9, 23, 2)))

    def foothills(x):
        return 150 + 20 * sin(x / 97 + 1) + 8 * sin(x / 41)

    draw(0, 0, 1024, 230,
         (below(peaks), fade(10, 210, 0x6B4C93, 0xA8639A, 0xEC9493)),
         (below(foothills), fade(120, 230, 0x7A4C8E, 0xB0689A)))
    draw(0, 234, 1024, 130,
         (below(lambda x: 44 + 30 * sin(x / 150 - 0.6) + 6 * sin(x / 63)), fade(0, 130, 0x43336F, 0x68468A)))
    draw(0, 368, 1024, 130,
         (below(lambda x: 36 - 26 * sin(x / 190 + 0.4) + 4 * sin(x / 71)), fade(0, 130, 0x272450, 0x14142E)))


def draw_balloon():
    def half_width(y):
        if y < 120:
            return sqrt(max(80**2 - (y - 84)**2, 1))
        return 71.4 - 0.504 * (y - 120) - 0.0039 * (y - 120)**2

    def envelope(x, y):
        return circle(90, 84, 80)(x, y) if y < 120 else max((abs(x - 90) - half_width(y)) * 0.8, y - 188)

    def cloth(x, y):
        across = max(-1, min(1, (x - 90) / half_width(y)))
        stripe = 0.5 + sin(asin(across) * 7 + pi / 2) * half_width(y) / 8
        color = mix(rgb(0xFFF1D6), rgb(0xEE5D5B), stripe)
        color = mix(color, rgb(0x4A2A6A), 0.5 * (hypot(x - 115, y - 90) / 112)**2.5)
        return mix(color, rgb(0xFFD070), (y - 135) / 85)

    ropes = union(line(73, 188, 78, 220, 1.4), line(107, 188, 102, 220, 1.4))
    draw(0, 504, 180, 250, (ropes, rgb(0x3A2545)), (envelope, cloth),
         (box(69, 184, 111, 191, 3), rgb(0x8A3B4E)),
         (box(75, 220, 105, 245, 6), fade(220, 245, 0xC4834E, 0x74433C)),
         (box(72, 217, 108, 224, 3), rgb(0xE3AA68)))


def draw_mill():
    draw(184, 504, 100, 190,
         (taper(50, 40, 188, 24, 42), lambda x, _: mix(rgb(0x6D5A96), rgb(0xFFD3B4), (x - 15) / 75)),
         (lambda x, y: max(circle(50, 38, 29)(x, y), y - 42), fade(8, 42, 0xD65F62, 0x7D3559)),
         (box(17, 39, 83, 46, 3), rgb(0x4A2A55)),
         (box(39, 146, 61, 200, 11), rgb(0x3A2545)),
         (box(41, 86, 59, 114, 9), rgb(0x3A2545)),
         (box(44, 89, 56, 111, 6), fade(89, 111, 0xFFF0B0, 0xFFB04F)))
    slats = union(*(line(8, y, 35, y, 1.5) for y in range(5, 90, 14)), line(35, 5, 35, 89, 1.5))
    draw(288, 504, 40, 124, (box(8, 5, 35, 89), rgb(0xFFE9D2, 0.92)), (slats, rgb(0x8A5560)),
         (union(line(8, 4, 8, 116, 4), circle(8, 116, 6)), rgb(0x4A2A45)))


def draw_details():
    boughs = (taper(40, 4 + 24 * i, 50 + 28 * i, 0, 17 + 7 * i) for i in range(4))
    draw(332, 504, 80, 150, (union(box(36, 120, 44, 148), *boughs), fade(0, 150, 0x2C3563, 0x1C1C42)))
    puffs = union(box(4, 48, 256, 76, 14), circle(72, 48, 26), circle(122, 40, 35), circle(174, 50, 25))
    draw(416, 504, 260, 80, (puffs, fade(5, 76, 0xFFE6DC, 0xF7A3A8)))
    draw(416, 590, 64, 64,
         (circle(32, 32, 31), lambda x, y: rgb(0xFFFFFF, clamp(1.03 * exp(-(hypot(x - 32, y - 32) / 16)**2) - 0.03))))
    draw(484, 590, 24, 36,
         (union(circle(12, 25, 8), taper(12, 2, 22, 0, 7.4)), fade(2, 33, 0xFF7A3C, 0xFFD060, 0xFFFBE0)))
    draw(416, 660, 480, 52, (box(1, 1, 479, 51, 25), rgb(0x8A6FB8)), (box(2.5, 2.5, 477.5, 49.5, 23.5), rgb(0x221F45)))
    draw(680, 504, 128, 128, (circle(64, 64, 62), fade(2, 126, 0xFFF8DC, 0xFFD48A)))
    draw(1008, 504, 16, 256, (everywhere, fade(0, 256, 0x171A45, 0x2F2F72, 0x6A4A96, 0xC96A96, 0xFFA183, 0xFFD59A)))


def straight(pixel):
    alpha = pixel[3]
    return [round(255 * clamp(channel / alpha)) for channel in pixel[:3]] + [round(255 * alpha)] if alpha else [0] * 4


def save(path):
    def chunk(tag, data):
        return struct.pack(">I", len(data)) + tag + data + struct.pack(">I", zlib.crc32(tag + data))

    rows = b"".join(b"\0" + bytes(sample for pixel in pixels[y * WIDTH:(y + 1) * WIDTH] for sample in straight(pixel))
                    for y in range(HEIGHT))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", WIDTH, HEIGHT, 8, 6, 0, 0, 0))
                     + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b""))


draw_land()
draw_balloon()
draw_mill()
draw_details()
save(Path(__file__).with_name("valley.1.png"))
