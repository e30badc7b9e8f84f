#!/usr/bin/env python3
"""Draws the fox, its boat and its gear in art/. Each part turns about the middle of its picture."""
import sys
from pathlib import Path

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent))
from paint import across, box, down, halo, outward, oval, picture

INK, CREAM, PAW = 0x1C1030, 0xFFF0DA, 0x4A2238


def art(name, width, height, centered=True):
    return picture(HERE / f"art/{name}.png", width, height, centered)


def fur(reach):
    return across(-reach, reach, 0xC8482E, 0xF07A34, 0xFFA84E)


with art("tail", 200, 220) as c:
    tail = "M4 4 C-40 14 -80 -8 -76 -48 C-74 -70 -60 -80 -66 -102 C-34 -92 -20 -68 -24 -46 C-26 -28 -14 -18 4 -16 Z"
    c.fill(tail, across(-80, -10, 0xC8482E, 0xFF9440), INK, 2)
    with c.inside(tail):
        c.fill("M-90 -50 L-66 -62 L-58 -50 L-48 -66 L-36 -56 L-30 -70 L-10 -64 L-20 -110 L-90 -110 Z",
               across(-76, -24, 0xD9B8C4, CREAM))

with art("body", 110, 180) as c:
    robe = "M-34 4 C-38 -30 -26 -66 -14 -76 L16 -76 C28 -62 34 -36 42 -14 Q46 4 30 4 Z"
    c.fill(robe, across(-36, 40, 0x1F4470, 0x2A7C90, 0x52B0A4), INK, 2)
    with c.inside(robe):
        for x, y in (-20, -50), (-24, -12), (2, -8), (26, -14), (22, -48):
            c.stroke(oval(x, y, 3.4), (CREAM, 0.55), 1.2)
        c.fill("M-12 -78 L7 -46 L20 -78 Z", CREAM, 0xE04A48, 3.5)
        c.fill("M-40 -36 Q0 -28 44 -38 L44 -25 Q0 -15 -40 -23 Z", across(-36, 40, 0xA82A48, 0xFF6A50), INK, 1)

with art("head", 130, 190) as c:
    for x, degrees in (-19, -16), (21, 14):
        with c.at(x, -46, degrees):
            ear = "M-15 6 C-16 -12 -8 -28 0 -36 C8 -28 16 -12 15 6 Z"
            c.fill(ear, down(-36, -6, PAW, 0xD85A30, 0xF07A34), INK, 2)
            c.fill("M-7 2 Q-7 -12 0 -21 Q7 -12 7 2 Z", 0xFFD0B8)
    head = "M-46 -17 Q-38 -24 -35 -34 C-28 -62 30 -62 37 -34 Q40 -24 49 -18 C38 0 20 5 6 5 C-12 5 -34 0 -46 -17 Z"
    c.fill(head, fur(44), INK, 2)
    with c.inside(head):
        c.fill("M-50 -18 C-28 -26 -6 -24 8 -13 C20 -24 36 -25 52 -19 L52 10 L-50 10 Z",
               across(-44, 20, 0xD9B8C4, CREAM))
    c.fill("M3 -16 Q9 -19 15 -16 Q13 -10 9 -10 Q5 -10 3 -16 Z", INK)
    c.stroke("M1 -6 Q6 -2 9 -8 Q12 -2 17 -6", INK, 1.5)
    c.fill(oval(-21, -15, 6, 3.5) + oval(32, -15, 4.5, 3.2), (0xFF6A70, 0.5))
    c.fill(oval(-8, -42, 4, 2.4) + oval(22, -42, 3.6, 2.4), CREAM)

with art("eyes_open", 70, 80) as c:
    c.fill(oval(-9, -29, 4.4, 5.8) + oval(23, -29, 4, 5.6), INK)
    c.fill(oval(-7.6, -31.4, 1.7) + oval(24.2, -31.4, 1.6), 0xFFFFFF)

with art("eyes_shut", 70, 80) as c:
    c.stroke("M-14 -27 Q-9 -34 -4 -27 M18 -27 Q23 -34 28 -27", INK, 2.4)

with art("arm", 120, 70) as c:
    c.fill(oval(45, 0, 8, 7), PAW, INK, 1.6)
    c.fill("M-6 -6 Q0 -12 12 -10 L38 -9 Q42 8 35 25 Q10 24 -5 7 Q-9 0 -6 -6 Z", across(-8, 40, 0x246488, 0x52B0A4),
           INK, 2)
    c.stroke("M36 -7 Q39 8 33 22", CREAM, 3)

with art("hull", 380, 140) as c:
    hull = "M-172 -50 C-120 -26 90 -22 178 -58 C160 -14 128 14 90 16 L-100 16 C-134 12 -160 -16 -172 -50 Z"
    c.fill(hull, across(-172, 178, 0x2C1836, 0x5A2C3C, 0x9A5040, 0x6A3440), INK, 2)
    with c.inside(hull):
        for drop in 13, 25:
            c.stroke(f"M-172 {drop - 50} C-120 {drop - 26} 90 {drop - 22} 178 {drop - 58}", (INK, 0.5), 1.4)
        c.flood(down(-24, 6, (INK, 0), (INK, 0.7)))
    for paint, width in (INK, 9), (across(-172, 178, 0x8A3848, 0xE8704A, 0xFFB060), 5):
        c.stroke("M-175 -52 C-120 -26 90 -22 181 -60", paint, width)

with art("pole", 200, 180) as c:
    for paint, width in (INK, 6), (0xD9A05A, 3):
        c.stroke("M-8 10 Q30 -56 84 -66", paint, width)

with art("paper_lamp", 170, 250) as c:
    c.flood(halo(0, 38, 84, 0xFF8A40, 0.85))
    c.stroke("M0 0 L0 16", INK, 1.6)
    c.stroke("M0 60 L0 78", 0xFFB040, 3.5)
    c.fill(oval(0, 38, 23, 21), outward(0, 40, 25, 0xFFF8D0, 0xFFB850, 0xF04A34))
    c.stroke(oval(0, 38, 15, 21) + oval(0, 38, 6, 21), (0xB02A2A, 0.4), 1)
    c.fill(box(-9, 14, 18, 5, 2) + box(-9, 57, 18, 5, 2), PAW)

with art("stick", 120, 150) as c:
    c.stroke("M-5 7 L46 -62", 0xC8B8C8, 2.4)
    c.stroke("M24 -32 L46 -62", down(-62, -32, 0xFFE8A0, PAW), 4.5)

with art("parasol", 320, 320) as c, c.at(0, 0, 14):
    for paint, width in (INK, 6), (0xD9A05A, 3):
        c.stroke("M0 14 L0 -136", paint, width)
    top = "M-84 -88 Q-50 -122 0 -128 Q50 -122 84 -88 Q0 -76 -84 -88 Z"
    c.fill(top, across(-84, 84, 0xA82A58, 0xF0505A, 0xFF9A70), INK, 2)
    with c.inside(top):
        c.stroke("M-70 -108 Q0 -94 70 -108", (CREAM, 0.9), 7)
        c.stroke("".join(f"M0 -128 Q{x * 0.6} -116 {x} -80" for x in range(-75, 76, 25)), (INK, 0.35), 1)

with art("panel.9", 42, 42, False) as c:
    c.fill(box(1.5, 1.5, 39, 39, 13), (0x0E0B2A, 0.9))
    with c.inside(box(1, 1, 40, 40)):
        c.stroke(box(1.6, 1.6, 38.8, 38.8, 13), (0xFFC98A, 0.4), 1.2)
    c.mark_slices(42, 42, 16)
