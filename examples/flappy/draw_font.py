#!/usr/bin/env python3
"""Draws the round lettering: the AngelCode fonts in font/, and art/logo.png."""
import sys
from pathlib import Path

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent))
from paint import down, picture

INK = 0x3A2144
RING = "M3 0 C0.8 0 0 2 0 5 C0 8 0.8 10 3 10 C5.2 10 6 8 6 5 C6 2 5.2 0 3 0 Z"
BOWL = "M0 10 L0 0 L2.6 0 C7 0 7 5.8 2.6 5.8 L0 5.8"

# Each letter's width and the line that a pen follows, 10 units high.
LETTERS = {
    " ": (1, ""), "!": (0.4, "M0.2 0 L0.2 6 M0.2 9.9 L0.2 10"),
    "0": (6, RING), "1": (3.6, "M0 2 L3 0 L3 10"),
    "2": (6, "M0.2 2 C1 -1 5.8 -0.6 5.8 2.8 C5.8 5.4 2 7 0.2 10 L6 10"),
    "3": (6, "M0.4 1.2 C2 -0.8 5.5 -0.2 5.5 2.3 Q5.5 4.6 2.6 4.7 Q6 4.7 6 7.3 C6 10.4 1.6 10.8 0 8.6"),
    "4": (6.6, "M5 10 L5 0 L4.4 0 L0 7 L6.6 7"),
    "5": (6, "M5.4 0 L0.9 0 L0.4 4.5 C3.4 3.2 6 4.4 6 7 C6 10.4 1.8 10.8 0 8.8"),
    "6": (6, "M5 0.2 C1 -0.6 0 3.6 0 6.6 C0 11.2 6 11 6 7 C6 3.4 1 3.2 0 6.6"),
    "7": (6, "M0 0 L6 0 L2.2 10"),
    "8": (6, "M3 4.6 C-0.5 4.4 -0.5 0 3 0 C6.5 0 6.5 4.4 3 4.6 C-1 4.8 -1 10 3 10 C7 10 7 4.8 3 4.6"),
    "9": (6, "M1 9.8 C5 10.6 6 6.4 6 3.4 C6 -1.2 0 -1 0 3 C0 6.6 5 6.8 6 3.4"),
    "A": (7, "M0 10 L3.2 0 L3.8 0 L7 10 M1.1 7.3 L5.9 7.3"),
    "B": (6, "M0 4.7 L2.6 4.7 C6.3 4.7 6.3 0 2.6 0 L0 0 L0 10 L3 10 C7 10 7 4.7 2.6 4.7"),
    "C": (6.2, "M6.2 1.1 C3.6 -1.2 0 0.4 0 5 C0 9.6 3.6 11.2 6.2 8.9"),
    "D": (6.4, "M0 0 L2 0 C7.9 0 7.9 10 2 10 L0 10 Z"),
    "E": (5.2, "M5.2 0 L0 0 L0 10 L5.2 10 M0 4.9 L4.2 4.9"), "F": (5.2, "M5.2 0 L0 0 L0 10 M0 5.1 L4.2 5.1"),
    "G": (6.8, "M6.2 1 C3.6 -1.2 0 0.4 0 5 C0 11.4 6.8 11.4 6.8 6.4 L6.8 5.5 L4 5.5"),
    "H": (6, "M0 0 L0 10 M6 0 L6 10 M0 5 L6 5"), "I": (0.4, "M0.2 0 L0.2 10"),
    "J": (5, "M5 0 L5 7 C5 10.8 0.6 10.8 0 8"), "K": (6, "M0 0 L0 10 M5.6 0 L0 6 M2 4.4 L6 10"),
    "L": (5, "M0 0 L0 10 L5 10"), "M": (8.4, "M0 10 L0.5 0 L4.2 7 L7.9 0 L8.4 10"),
    "N": (6.4, "M0 10 L0 0 L6.4 10 L6.4 0"),
    "O": (7.4, "M3.7 0 C1.2 0 0 2.2 0 5 C0 7.8 1.2 10 3.7 10 C6.2 10 7.4 7.8 7.4 5 C7.4 2.2 6.2 0 3.7 0 Z"),
    "P": (6, BOWL), "Q": (6.6, RING + "M3.6 7.4 L6.6 10.4"), "R": (6, BOWL + "M3 5.8 L6 10"),
    "S": (6, "M5.5 1 C3.6 -0.7 0.2 -0.1 0.2 2.5 C0.2 5.6 6 4.2 6 7.4 C6 10.4 1.8 10.7 0 8.8"),
    "T": (6.4, "M0 0 L6.4 0 M3.2 0 L3.2 10"), "U": (6.2, "M0 0 L0 6.4 C0 11.2 6.2 11.2 6.2 6.4 L6.2 0"),
    "V": (7, "M0 0 L3.5 10 L7 0"), "W": (10, "M0 0 L2.3 10 L5 2.4 L7.7 10 L10 0"),
    "X": (6, "M0 0 L6 10 M6 0 L0 10"), "Y": (6.6, "M0 0 L3.3 5.6 L6.6 0 M3.3 5.6 L3.3 10"),
    "Z": (6, "M0 0 L6 0 L0 10 L6 10"),
}


def draw_font(name, unit, characters, columns):
    """White letters in an outline, for labels to tint. A cell is 16 by 17 units."""
    width, height, rows = 16 * unit, 17 * unit, -(-len(characters) // columns)
    lines = [
        f'info face="{name}" size={height}',
        f"common lineHeight={height} base={13 * unit} scaleW={width * columns} scaleH={height * rows} pages=1",
        f'page id=0 file="{name}.png"', f"chars count={len(characters)}",
    ]
    with picture(HERE / f"font/{name}.png", width * columns, height * rows) as c:
        for i, character in enumerate(characters):
            (span, path), x, y = LETTERS[character], i % columns * width, i // columns * height
            for drop, paint, pen in (0.8, INK, 4.4), (0, INK, 4.4), (0, down(3, 11, 0xFFFFFF, 0xFFE9D6), 2.5):
                with c.at(x + 3 * unit, y + (3 + drop) * unit, scale=unit):
                    c.stroke(path, paint, pen)
            lines.append(f"char id={ord(character)} x={x} y={y} width={round((span + 6) * unit)} height={height} "
                         f"xoffset={-unit} yoffset=0 xadvance={round((span + 4) * unit)} page=0 chnl=15")
    (HERE / f"font/{name}.fnt").write_text("\n".join(lines) + "\n")


def draw_logo():
    coats = [(1.1, (INK, 0.25), 6.6), (0.3, 0xFFFAF0, 6.6), (0.6, INK, 4.9), (0, INK, 4.9), (0.3, 0xE8642C, 3.3),
             (-0.15, down(0, 11, 0xFFF08A, 0xFFCB3D, 0xFF9F2E), 2.9)]
    with picture(HERE / "art/logo.png", 620, 200) as c:
        for drop, paint, pen in coats:
            x = 48
            for i, character in enumerate("FLAPPY"):
                with c.at(x, 40 + (i - 2.2) ** 2 * 1.9 + drop * 9, (i - 2.5) * 3.2, 9.2):
                    c.stroke(LETTERS[character][1], paint, pen)
                    if drop < 0 and character != "A":
                        c.stroke("M-0.5 -0.5 L-0.2 -0.7", (0xFFFFFF, 0.9), 0.8)
                x += (LETTERS[character][0] + 4.2) * 9.2


draw_font("digits", 6, "0123456789", 5)
draw_font("letters", 3, "".join(LETTERS), 10)
draw_logo()
