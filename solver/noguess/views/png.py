"""Renders a canvas as PNG, with Pillow."""

import functools
import io
import math
from collections.abc import Iterable
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from noguess.model.errors import InputError
from noguess.views import palette
from noguess.views.canvas import Canvas
from noguess.views.figures import (
    Box,
    Figure,
    Form,
    Group,
    Point,
    Polygon,
    Stroke,
    Text,
    Tiles,
    disc,
)
from noguess.views.scene import Look
from noguess.views.tiles import SIDE, height_of, tile

# A cell's width in pixels. It is doubled for high-density screens, unless the image would be huge.
_LARGEST_SIDE, _SMALLEST_SIDE = 2 * SIDE, 10
_MOST_PIXELS = 30_000_000
_OVERSAMPLING = 8  # Pillow does not smooth edges, so tiles are drawn large and shrunk.
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


class _Transform(NamedTuple):
    """Turns a group's coordinates into pixels: scale them, and then add `x` and `y`."""

    x: float
    y: float
    scale: float

    def apply(self, x: float, y: float) -> Point:
        return self.x + x * self.scale, self.y + y * self.scale


def draw(canvas: Canvas) -> bytes:
    side = min(_LARGEST_SIDE, int(SIDE * math.sqrt(_MOST_PIXELS / (canvas.width * canvas.height))))
    if side < _SMALLEST_SIDE:
        raise InputError("The picture is too big to be read as a PNG. Use the svg format.")
    scale = side / SIDE
    image = Image.new(
        "RGB", (round(canvas.width * scale), round(canvas.height * scale)), palette.PAPER
    )
    _paint(image, canvas.figures, _Transform(0, 0, scale))
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


@functools.lru_cache(maxsize=512)
def _tile(look: Look, form: Form, side: int) -> Image.Image:
    image = Image.new("RGBA", (SIDE * _OVERSAMPLING, height_of(form) * _OVERSAMPLING))
    _paint(image, tile(look, form), _Transform(0, 0, _OVERSAMPLING))
    return image.resize((side, round(side * height_of(form) / SIDE)), Image.Resampling.BOX)


def _paint(image: Image.Image, figures: Iterable[Figure], transform: _Transform) -> None:
    pen, scale = ImageDraw.Draw(image), transform.scale
    for figure in figures:
        match figure:
            case Box(x, y, width, height, colour, radius):
                left, top = transform.apply(x, y)
                right, bottom = left + max(width * scale - 1, 0), top + max(height * scale - 1, 0)
                pen.rounded_rectangle((left, top, right, bottom), radius * scale, colour)
            case Polygon(points, colour):
                pen.polygon([transform.apply(*point) for point in points], colour)
            case Stroke(points, colour, width):
                pen.line(
                    [transform.apply(*point) for point in points], colour, math.ceil(width * scale)
                )
                _paint(image, [disc(x, y, width / 2, colour) for x, y in points], transform)
            case Text(x, y, words, colour, size, bold, anchor):
                weight = size * scale * (0.032 if bold else 0)  # The font has no bold.
                font = _font(size * scale)
                pen.text(
                    transform.apply(x, y),
                    words,
                    colour,
                    font,
                    _ANCHORS[anchor],
                    stroke_width=weight,
                )
            case Tiles(look, form, corners):
                stamp = _tile(look, form, round(SIDE * scale))
                mask = None if form is Form.SQUARE else stamp
                stamp = stamp.convert("RGB")
                for corner in corners:
                    x, y = transform.apply(*corner)
                    image.paste(stamp, (int(x + 0.5), int(y + 0.5)), mask)
            case Group(x, y, members, zoom):
                _paint(image, members, _Transform(*transform.apply(x, y), scale * zoom))


@functools.lru_cache(maxsize=32)
def _font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own font, so that a picture is the same on every machine."""
    return ImageFont.load_default(size)
