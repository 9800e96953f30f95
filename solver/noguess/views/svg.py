"""Pictures as SVG."""

from collections.abc import Iterable
from html import escape

from noguess.views.canvas import Canvas
from noguess.views.figures import Box, Figure, Form, Group, Point, Polygon, Stroke, Text, Tiles
from noguess.views.scene import Look
from noguess.views.tiles import tile

_FONTS = "system-ui,Segoe UI,Helvetica,Arial,sans-serif"

_Used = dict[str, list[Figure]]  # The tiles that a picture copies, by name.


def draw(canvas: Canvas) -> str:
    used: _Used = {}
    body = _elements(canvas.figures, used)
    width, height = canvas.width, canvas.height
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{_FONTS}" role="img">',
        f"<title>{as_text(canvas.title)}</title>",
        f"<desc>{as_text(canvas.description)}</desc>",
        "<defs>",
        *(f'<g id="{name}">{_elements(figures, {})}</g>' for name, figures in used.items()),
        "</defs>",
    ]
    return "\n".join([*lines, body, "</svg>\n"])


def _elements(figures: Iterable[Figure], used: _Used) -> str:
    return "".join(_element(figure, used) for figure in figures)


def _element(figure: Figure, used: _Used) -> str:
    match figure:
        case Box(x, y, width, height, colour, radius):
            place = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"'
            rounded = f' rx="{radius:g}"' if radius else ""
            return f'<rect {place}{rounded} fill="{colour}"/>'
        case Polygon(points, colour):
            return f'<polygon points="{points_of(points)}" fill="{colour}"/>'
        case Stroke(points, colour, width):
            return (
                f'<polyline points="{points_of(points)}" fill="none" stroke="{colour}" '
                f'stroke-width="{width:g}" stroke-linecap="round" stroke-linejoin="round"/>'
            )
        case Text(x, y, words, colour, size, bold, anchor):
            style = f'fill="{colour}" font-size="{size:g}"'
            style += ' font-weight="700"' if bold else ""
            style += f' text-anchor="{anchor}"' if anchor != "start" else ""
            return f'<text x="{x:g}" y="{y:g}" {style}>{as_text(words)}</text>'
        case Tiles(look, form, corners):
            name = _name(look, form)
            if name not in used:
                used[name] = tile(look, form)
            copies = "".join(f'<use href="#{name}" x="{x:g}" y="{y:g}"/>' for x, y in corners)
            return f"{copies}\n"
        case Group(x, y, figures, scale):
            scaled = f" scale({scale:g})" if scale != 1 else ""
            return f'<g transform="translate({x:g} {y:g}){scaled}">{_elements(figures, used)}</g>\n'


def _name(look: Look, form: Form) -> str:
    """Pictures in one document share their names, so a name must always mean the same tile."""
    return f"{form}-{look.face.replace('*', 'M')}-{look.mark:d}-{look.percent}"


def points_of(points: Iterable[Point]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points)


def as_text(words: str) -> str:
    """XML has no way to write most control characters, so they are replaced."""
    return escape("".join(letter if letter.isprintable() else "\ufffd" for letter in words))
