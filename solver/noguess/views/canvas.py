"""Where everything goes in a picture: the title, rulers, cells, caption and key."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from noguess.views import cropping, palette
from noguess.views.figures import Box, Figure, Form, Group, Stroke, Text, Tiles
from noguess.views.geometry import Geometry, boundary, form_of, geometry_of
from noguess.views.scene import HOLE, KEY, WRITTEN_ZERO, Scene
from noguess.views.tiles import SIDE, height_of

_MARGIN, _GAP = 18, 28
_LEAST_WIDTH, _GALLERY_WIDTH = 300, 1150
_TITLE_SIZE, _CAPTION_SIZE, _KEY_SIZE, _RULER_SIZE = 16, 14, 12.5, 11
_KEY_SIDE = 20
# The viewer chooses the font, so text cannot be measured. This is a generous width for a letter,
# as a share of the font's size.
_LETTER_WIDTH = 0.56
_LONGEST_LINE, _MOST_LINES = 110, 40


@dataclass
class Canvas:
    """A picture that is built from the top down. `height` is how much of it is filled so far."""

    width: int
    height: int = 0
    figures: list[Figure] = field(default_factory=list)
    title: str = ""  # These two are for those who cannot see the picture.
    description: str = ""

    def add(self, height: int, *figures: Figure) -> None:
        """Put figures below all that is there, and leave `height` for them."""
        self.figures.append(Group(0, self.height, figures))
        self.height += height

    def write(self, words: str, size: float, colour: str = palette.INK, bold: bool = False) -> None:
        """Add a paragraph, wrapped to the canvas's width."""
        letters = min(
            int(self.width / (size * _LETTER_WIDTH * (1.1 if bold else 1))), _LONGEST_LINE
        )
        lines = textwrap.wrap(
            words, letters, break_on_hyphens=False, max_lines=_MOST_LINES, placeholder=" ..."
        )
        for line in lines:
            self.add(math.ceil(1.4 * size), Text(0, size, line, colour, size, bold))
        self.height += 8 if lines else 0


def single(scene: Scene) -> Canvas:
    """The picture of one scene, with its key."""
    canvas = _panel(scene)
    if not scene.is_whole:
        canvas.write(f"This shows {cropping.in_words(scene)}.", _KEY_SIZE, palette.FAINT_INK)
    _add_key(canvas, [scene])
    return _with_margins(canvas, scene.title, scene.caption)


def gallery(scenes: Sequence[Scene], title: str, caption: str = "") -> Canvas:
    """Scenes side by side in lines, under one title and one key."""
    panels = list(map(_panel, scenes))
    lines: list[list[Canvas]] = []
    for panel in panels:
        if not lines or _width_of([*lines[-1], panel]) > _GALLERY_WIDTH:
            lines.append([])
        lines[-1].append(panel)
    canvas = Canvas(max(map(_width_of, lines), default=_LEAST_WIDTH))

    canvas.write(title, 1.25 * _TITLE_SIZE, bold=True)
    canvas.write(caption, _CAPTION_SIZE)
    _add_key(canvas, scenes)
    for line in lines:
        canvas.add(14, Box(0, 2, canvas.width, 1, palette.GRID_LINE))
        lefts = np.cumsum([0, *(panel.width + _GAP for panel in line)]).tolist()
        placed = (Group(x, 0, panel.figures) for x, panel in zip(lefts, line, strict=False))
        canvas.add(max(panel.height for panel in line), *placed)
    return _with_margins(canvas, title, caption)


def _width_of(line: list[Canvas]) -> int:
    return sum(panel.width + _GAP for panel in line) - _GAP


def _with_margins(canvas: Canvas, title: str, description: str) -> Canvas:
    width, height = canvas.width + 2 * _MARGIN, canvas.height + 2 * _MARGIN - 8
    background = Box(0, 0, width, height, palette.PAPER, 10)
    return Canvas(
        width, height, [background, Group(_MARGIN, _MARGIN, canvas.figures)], title, description
    )


def _panel(scene: Scene) -> Canvas:
    """A scene's title, cells and caption, without a key or margins."""
    geometry = geometry_of(scene.shape, scene.shown)
    left, top = (7 * len(str(max(geometry.rows))) + 9, 18) if geometry.rows else (0, 0)
    looks, which = scene.looks()
    if scene.writes_zeros:
        looks = [look._replace(face=look.face.replace("0", WRITTEN_ZERO)) for look in looks]
    cells = [
        Tiles(look, geometry.form, geometry.corners[which == at].tolist())
        for at, look in enumerate(looks)
        if look.face != HOLE
    ]
    field = Group(
        left,
        top,
        [
            *_rulers(geometry),
            *_border(geometry, scene),
            *geometry.backdrop,
            *cells,
            *_groups(geometry, scene),
        ],
    )

    canvas = Canvas(max(left + geometry.width + 4, _LEAST_WIDTH))
    canvas.write(scene.title, _TITLE_SIZE, bold=True)
    canvas.add(top + geometry.height + 14, field)
    canvas.write(scene.caption, _CAPTION_SIZE)
    return canvas


def _groups(geometry: Geometry, scene: Scene) -> Iterator[Figure]:
    """An outline around each group, and its letter in each of its cells."""
    colours = {"": palette.INK}
    for letter, cells in scene.groups.items():
        if letter:  # By its letter, so that a group has one colour in all of a step's pictures.
            colours[letter] = palette.of_group(letter)
        places = geometry.corners[np.isin(scene.shown, cells)]
        yield from (Stroke(side, colours[letter], 3) for side in boundary(geometry.form, places))
    middle = height_of(geometry.form) / 2
    for place, letters in scene.letters().items():
        (x, y), colour = geometry.corners[place].tolist(), colours.get(letters, palette.INK)
        size = min(19, 36 // len(letters))
        if scene.marks[scene.shown[place]]:  # Its symbol has the middle.
            yield Box(x, y, 4 + 8 * len(letters), 13, palette.PAPER, 3)
            yield Text(x + 2, y + 10.5, letters, colour, 11, bold=True)
        else:
            yield Text(
                x + SIDE / 2, y + middle + 0.36 * size, letters, colour, size, True, "middle"
            )


def _rulers(geometry: Geometry) -> list[Figure]:
    def label(number: int) -> Text:
        return Text(-8, -8, str(number), palette.FAINT_INK, _RULER_SIZE)

    across = [
        label(column)._replace(x=x, anchor="middle") for column, x in geometry.columns.items()
    ]
    return [
        *across,
        *(label(row)._replace(y=y + 4, anchor="end") for row, y in geometry.rows.items()),
    ]


def _border(geometry: Geometry, scene: Scene) -> list[Figure]:
    """A wall where the board ends, and none where a cropped one goes on. A torus's is dashed."""
    shape, right, bottom = scene.shape, geometry.width + 1, geometry.height + 1
    if shape.holes and shape.kind != "torus":
        return []  # Its walls follow the outline, and are in the backdrop.
    if geometry.form is not Form.SQUARE:
        return []
    sides = {
        ((-1, -1), (right, -1)): 0 in geometry.rows,
        ((-1, bottom), (right, bottom)): shape.height - 1 in geometry.rows,
        ((-1, -1), (-1, bottom)): 0 in geometry.columns,
        ((right, -1), (right, bottom)): shape.width - 1 in geometry.columns,
    }
    walls = [side for side, ends_here in sides.items() if ends_here]
    if shape.kind != "torus":
        return [Stroke(wall, palette.FAINT_INK, 2) for wall in walls]
    dashes: list[Figure] = []
    for wall in walls:
        points = np.linspace(*wall, 4 * (int(math.dist(*wall)) // SIDE) + 2).round(1).tolist()
        pairs = zip(points[::2], points[1::2], strict=True)
        dashes += [Stroke((one, other), palette.FAINT_INK, 2) for one, other in pairs]
    return dashes


def _add_key(canvas: Canvas, scenes: Sequence[Scene]) -> None:
    """Explain each look that the scenes use, in KEY's order and on as many lines as it takes."""
    used = {look: meaning for scene in scenes for look, meaning in scene.key().items()}
    key = {look: used[look] for look in KEY if look in used}
    x = 0
    for look, meaning in key.items():
        length = _KEY_SIDE + 6 + math.ceil(len(meaning) * _KEY_SIZE * _LETTER_WIDTH)
        if x + length > canvas.width:
            x, canvas.height = 0, canvas.height + _KEY_SIDE + 8
        sample = Group(x, 0, [Tiles(look, form_of(scenes[0].shape), [(0, 0)])], _KEY_SIDE / SIDE)
        canvas.add(0, sample, Text(x + _KEY_SIDE + 6, 14.5, meaning, palette.FAINT_INK, _KEY_SIZE))
        x += length + 14
    canvas.height += _KEY_SIDE + 8 if key else 0
