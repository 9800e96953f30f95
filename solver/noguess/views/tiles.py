"""How one cell is drawn, `SIDE` wide. Pictures and the page share these tiles."""

from noguess.model.characters import DIGITS
from noguess.views import palette
from noguess.views.figures import Box, Figure, Form, Group, Point, Polygon, Stroke, Text, disc
from noguess.views.scene import NO_PERCENT, WRITTEN_ZERO, Look, Mark, percent_label

SIDE = 32
HEXAGON_PITCH = 27  # From one row of hexagons to the next.

_MIDDLE = SIDE / 2
_BEVEL = 3
_HEXAGON = ((-16, 9), (-16, -9), (0, -18), (16, -9), (16, 9), (0, 18))

_COVER_COLOURS = {
    Mark.START: palette.START,
    Mark.SAFE: palette.SAFE,
    Mark.MINE: palette.MINE,
    Mark.UNDECIDED: palette.UNDECIDED,
}


def height_of(form: Form) -> int:
    return 36 if form is Form.HEXAGON else SIDE


def corners_of(form: Form) -> tuple[Point, ...]:
    """The corners of a square or a hexagon, clockwise, measured from the top left of its tile."""
    if form is Form.HEXAGON:
        return tuple((x + _MIDDLE, y + height_of(form) // 2) for x, y in _HEXAGON)
    return (0, 0), (SIDE, 0), (SIDE, SIDE), (0, SIDE)


def tile(look: Look, form: Form) -> list[Figure]:
    """The figures that draw one cell: its background, and then its number or symbol."""
    background, symbol = _background(look, form), _symbol(look)
    if form is Form.SQUARE:
        return [*background, *symbol]
    shrink = 0.88  # Symbols are made for a square, and must do without its corners.
    inset = _MIDDLE * (1 - shrink)
    figures = [*background, Group(inset, inset, symbol, shrink)]
    return [Group(0, (height_of(form) - SIDE) / 2, figures)]


def _background(look: Look, form: Form) -> list[Figure]:
    face, mark, percent = look
    if percent != NO_PERCENT:
        return _raised(palette.heat(percent), form)
    if face in "HF":
        return _raised(_COVER_COLOURS.get(mark, palette.COVERED), form)
    if face == "*":
        return _sunken(palette.MINE if mark is Mark.MINE else palette.UNDER_MINE, form)
    figures = _sunken(palette.MINE if mark is Mark.MINE else palette.OPEN, form)
    if mark is Mark.CLUE:
        figures += [_filled(form, 0.5, palette.CLUE, 5), _filled(form, 3, palette.CLUE_WASH, 3)]
    elif mark is Mark.START:
        figures.append(disc(_MIDDLE, _MIDDLE, 13.5, palette.START))
        figures.append(disc(_MIDDLE, _MIDDLE, 11, palette.START_WASH))
    return figures


def _filled(form: Form, inset: float, colour: str, rounding: float = 0) -> Figure:
    """The form of a cell in one colour, drawn `inset` inside the tile's edge."""
    if form is Form.HEXAGON:
        return Polygon(_hexagon(inset), colour)
    if form is Form.ROUND:
        return disc(_MIDDLE, _MIDDLE, _MIDDLE - inset, colour)
    return Box(inset, inset, SIDE - 2 * inset, SIDE - 2 * inset, colour, rounding)


def _hexagon(inset: float) -> tuple[Point, ...]:
    scale = 1 - inset / _MIDDLE
    return tuple((_MIDDLE + x * scale, _MIDDLE + y * scale) for x, y in _HEXAGON)


def _sunken(colour: str, form: Form) -> list[Figure]:
    """An open cell: flat, with a thin line around it."""
    if form is Form.ROUND:
        return [_filled(form, 0, palette.EDGE), _filled(form, 1.5, colour)]
    line = 0.5 if form is Form.SQUARE else 1  # Slanting lines are fainter.
    return [_filled(form, 0, palette.GRID_LINE), _filled(form, line, colour)]


def _raised(colour: str, form: Form) -> list[Figure]:
    """A covered cell: a button, whose bevel is lit from the top left."""
    shade, light = (
        palette.blend(colour, palette.INK, 0.3),
        palette.blend(colour, palette.PAPER, 0.6),
    )
    lit_half: dict[Form, Figure] = {
        Form.SQUARE: Polygon(((0, 0), (SIDE, 0), (0, SIDE)), light),
        Form.HEXAGON: Polygon(_hexagon(0)[:4], light),
        Form.ROUND: disc(_MIDDLE - 0.7, _MIDDLE - 0.7, _MIDDLE - 2, light),
    }
    return [_filled(form, 0, shade), lit_half[form], _filled(form, _BEVEL, colour)]


def _symbol(look: Look) -> list[Figure]:
    face, mark, percent = look
    if percent != NO_PERCENT:
        return _chance(percent, flagged=face == "F")
    if face in DIGITS:
        number = DIGITS.index(face)
        size = 21 if number < 10 else 16
        return [_label(str(number), palette.of_number(number), size)] if number else []
    if face == WRITTEN_ZERO:
        return [_label("0", palette.FAINT_INK, 21)]
    if face == "S":
        return [disc(_MIDDLE, _MIDDLE, 3, palette.FAINT_INK)]
    if face == "F" and mark is Mark.UNDECIDED:
        return [*_flag(mark), Text(26, 21, "?", palette.INK, 16, bold=True, anchor="middle")]
    if face == "F":
        return _crossed_flag() if mark is Mark.SAFE else _flag(mark)
    if face == "*" or mark is Mark.MINE:
        return _mine()
    if mark is Mark.START:
        rings = ((9, palette.PAPER), (6.5, palette.START), (3, palette.PAPER))
        return [disc(_MIDDLE, _MIDDLE, radius, colour) for radius, colour in rings]
    if mark is Mark.SAFE:
        return [Stroke(((9.5, 16.5), (14, 21), (22.5, 11)), palette.PAPER, 3.4)]
    return [_label("?", palette.INK, 19)] if mark is Mark.UNDECIDED else []


def _label(words: str, colour: str, size: float) -> Text:
    return Text(_MIDDLE, _MIDDLE + 0.36 * size, words, colour, size, bold=True, anchor="middle")


def _mine() -> list[Figure]:
    spikes = [
        Stroke(((_MIDDLE - x, _MIDDLE - y), (_MIDDLE + x, _MIDDLE + y)), palette.INK, 2)
        for x, y in ((10, 0), (0, 10), (6.6, 6.6), (6.6, -6.6))
    ]
    return [*spikes, disc(_MIDDLE, _MIDDLE, 7.2, palette.INK), disc(13.6, 13.6, 1.8, palette.PAPER)]


def _flag(mark: Mark) -> list[Figure]:
    return [
        Polygon(((18, 6.5), (18, 18), (7.5, 12.25)), palette.INK if mark else palette.FLAG),
        Stroke(((18, 7.3), (18, 23)), palette.INK, 2),
        Box(10.5, 22.5, 13.5, 3, palette.INK, 1.2),
    ]


def _crossed_flag() -> list[Figure]:
    arms = (((8, 8), (24, 24)), ((24, 8), (8, 24)))
    return [*_flag(Mark.SAFE), *(Stroke(arm, palette.PAPER, 2.6) for arm in arms)]


def _chance(percent: int, flagged: bool) -> list[Figure]:
    ink = palette.ink_on_heat(percent)
    figures: list[Figure] = [_label(percent_label(percent), ink, 12.5)]
    if flagged:  # A pennant in the corner leaves room for the number.
        figures.append(Polygon(((27, 3.5), (27, 9.5), (21, 6.5)), ink))
        figures.append(Stroke(((27, 4), (27, 11)), ink, 1))
    return figures
