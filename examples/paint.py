"""What the examples' draw_*.py programs share: a thin layer over cairo (Debian: python3-cairo).

A shape is an SVG path of M, L, Q, C and Z. A paint is 0xRRGGBB, a pair of that and an alpha, or a gradient.
"""
import re
from contextlib import contextmanager
from math import radians, sin, tau

import cairo


def rgba(paint):
    color, alpha = paint if isinstance(paint, tuple) else (paint, 1)
    return (color >> 16) / 255, (color >> 8 & 255) / 255, (color & 255) / 255, alpha


def mix(first, second, amount):
    return sum(round((first >> s & 255) * (1 - amount) + (second >> s & 255) * amount) << s for s in (0, 8, 16))


def with_stops(gradient, paints):
    for i, paint in enumerate(paints):
        gradient.add_color_stop_rgba(i / (len(paints) - 1), *rgba(paint))
    return gradient


def down(top, bottom, *paints):
    return with_stops(cairo.LinearGradient(0, top, 0, bottom), paints)


def across(left, right, *paints):
    return with_stops(cairo.LinearGradient(left, 0, right, 0), paints)


def outward(x, y, radius, *paints):
    return with_stops(cairo.RadialGradient(x, y, 0, x, y, radius), paints)


def halo(x, y, radius, color, alpha=1):
    return outward(x, y, radius, *[(color, alpha * (1 - i / 12) ** 2.4) for i in range(13)])


def polygon(points):
    return "M" + " L".join(f"{x:.2f} {y:.2f}" for x, y in points) + " Z"


def box(x, y, width, height, radius=0):
    r, k, right, bottom = radius, radius * 0.448, x + width, y + height
    return (f"M{x + r} {y} L{right - r} {y} C{right - k} {y} {right} {y + k} {right} {y + r} "
            f"L{right} {bottom - r} C{right} {bottom - k} {right - k} {bottom} {right - r} {bottom} "
            f"L{x + r} {bottom} C{x + k} {bottom} {x} {bottom - k} {x} {bottom - r} "
            f"L{x} {y + r} C{x} {y + k} {x + k} {y} {x + r} {y} Z")


def oval(x, y, rx, ry=None):
    ry = ry or rx
    kx, ky = rx * 0.552, ry * 0.552
    return (f"M{x + rx} {y} C{x + rx} {y + ky} {x + kx} {y + ry} {x} {y + ry} "
            f"C{x - kx} {y + ry} {x - rx} {y + ky} {x - rx} {y} C{x - rx} {y - ky} {x - kx} {y - ry} {x} {y - ry} "
            f"C{x + kx} {y - ry} {x + rx} {y - ky} {x + rx} {y} Z")


def leaf(length, width):
    return f"M0 0 Q{length * 0.4} {-width} {length} 0 Q{length * 0.4} {width} 0 0 Z"


def waves(random, period, *sizes):
    """A smooth function of x that repeats. Each size is a number of waves in a period, and their height."""
    phases = [random.uniform(0, tau) for _ in sizes]
    return lambda x: sum(height * sin(tau * count * x / period + p) for (count, height), p in zip(sizes, phases))


def below(height_at, width, bottom):
    return polygon([(x, height_at(x)) for x in range(-4, width + 5, 2)] + [(width + 4, bottom), (-4, bottom)])


class Canvas:
    def __init__(self, surface):
        self.cairo = cairo.Context(surface)
        self.cairo.set_line_cap(cairo.LINE_CAP_ROUND)
        self.cairo.set_line_join(cairo.LINE_JOIN_ROUND)

    def trace(self, shape):
        for command, text in re.findall(r"([MLQCZ])([^MLQCZ]*)", shape):
            numbers = [float(word) for word in text.split()]
            if command == "Q":
                (x0, y0), (cx, cy, x, y) = self.cairo.get_current_point(), numbers
                numbers = [(x0 + 2 * cx) / 3, (y0 + 2 * cy) / 3, (x + 2 * cx) / 3, (y + 2 * cy) / 3, x, y]
            step = {"M": "move_to", "L": "line_to", "Z": "close_path"}.get(command, "curve_to")
            getattr(self.cairo, step)(*numbers)

    def use(self, paint):
        self.cairo.set_source(paint if isinstance(paint, cairo.Pattern) else cairo.SolidPattern(*rgba(paint)))

    def flood(self, paint):
        self.use(paint)
        self.cairo.paint()

    def tint(self, paint):
        """Paints over what is there, and leaves the rest clear."""
        self.cairo.set_operator(cairo.OPERATOR_ATOP)
        self.flood(paint)
        self.cairo.set_operator(cairo.OPERATOR_OVER)

    def fill(self, shape, paint, outline=None, width=3):
        if outline is not None:
            self.stroke(shape, outline, width * 2)
        self.trace(shape)
        self.use(paint)
        self.cairo.fill()

    def stroke(self, shape, paint, width):
        self.trace(shape)
        self.use(paint)
        self.cairo.set_line_width(width)
        self.cairo.stroke()

    @contextmanager
    def inside(self, shape):
        self.cairo.save()
        self.trace(shape)
        self.cairo.clip()
        yield
        self.cairo.restore()

    @contextmanager
    def at(self, x, y, degrees=0, scale=1, scale_y=None):
        self.cairo.save()
        self.cairo.translate(x, y)
        self.cairo.rotate(radians(degrees))
        self.cairo.scale(scale, scale_y or abs(scale))
        yield
        self.cairo.restore()

    def mark_slices(self, width, height, border):
        """The frame of a NAME.9.png, whose own pixels must stay clear of the outermost ones."""
        self.fill(box(border + 1, 0, width - 2 * border - 2, 1) + box(0, border + 1, 1, height - 2 * border - 2), 0)


@contextmanager
def picture(path, width, height, centered=False):
    surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, width, height)
    canvas = Canvas(surface)
    if centered:
        canvas.cairo.translate(width / 2, height / 2)
    yield canvas
    path.parent.mkdir(parents=True, exist_ok=True)
    surface.write_to_png(str(path))
