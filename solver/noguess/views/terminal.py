"""Pictures as text: in colour on a terminal, and plain anywhere else. Both say the same."""

import functools
import os
import re
import shutil
from collections.abc import Iterator

import numpy as np

from noguess.model.characters import DIGITS
from noguess.views import cropping, palette
from noguess.views.scene import HOLE, NO_PERCENT, Look, Mark, Scene, percent_label

_MOST_ROWS, _MOST_COLUMNS = 40, 48
_SYMBOLS = {Mark.SAFE: "S", Mark.MINE: "M", Mark.UNDECIDED: "?"}
_PLAIN_FACES = {HOLE: " ", "S": "-"}  # Here S is kept for what has just been proved safe.
_FRAMES = {Mark.CLUE: "[{}]", Mark.START: "({})"}
_INK, _COVERED = "#1c1c1c", "#bcbcbc"  # True greys: 256 colours would turn tinted ones purple.
_BACKGROUNDS = {
    Mark.START: palette.START,
    Mark.CLUE: palette.CLUE_WASH,
    Mark.SAFE: palette.SAFE,
    Mark.MINE: palette.MINE,
    Mark.UNDECIDED: palette.UNDECIDED,
}
_PLAIN_KEY = {Look("H"): "covered", Look("F"): "flag"}
_BEGINNING = re.compile(r" start=(?:given:)?([\d,;]+)")


def wants_colour() -> bool:
    """Whether standard output is a terminal whose user has not asked for plain text."""
    return os.isatty(1) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def coloured(boards: bytes) -> bytes:
    """Boards in the text format, in colour. What shows can be pasted back as input."""
    room = shutil.get_terminal_size().columns
    painted = {
        width: {face: _paint(face.ljust(width), Look(face)) for face in f"{DIGITS}*HFS{HOLE}"}
        for width in (1, 2)
    }
    lines, header, row = [], "", 0
    marked: dict[int, list[int]] = {}
    for line in boards.decode().split("\n"):
        if not line or line.startswith("#"):
            lines.append(line)
            header, row, marked = line, 0, _beginning_in(line)
            continue
        width = 2 if 2 * len(line) < room else 1
        cells = [painted[width][face] for face in line]
        for column in marked.get(row, ()):
            cells[column] = _paint(line[column].ljust(width), Look(line[column], Mark.START))
        text = "".join(cells)
        lines.append(f" {text}" if row % 2 and width == 2 and "shape=hex" in header else text)
        row += 1
    return "\n".join(lines).encode()


def _beginning_in(header: str) -> dict[int, list[int]]:
    """The start or the givens that a header names, as the columns in each row."""
    columns: dict[int, list[int]] = {}
    for cells in _BEGINNING.findall(header):
        for row, column in re.findall(r"(\d+),(\d+)", cells):
            columns.setdefault(int(row), []).append(int(column))
    return columns


def text_of(scene: Scene, colour: bool = False) -> str:
    """A scene's cells, with rulers and a key."""
    if (scene.percents == NO_PERCENT).all():  # A heat map is the answer itself: it is never cut.
        scene = fitted(scene)
    notes = [] if scene.is_whole else [f"This shows {cropping.in_words(scene)}."]
    used = set(map(_label, scene.looks()[0]))
    key = {look: meaning for look, meaning in _PLAIN_KEY.items() if _label(look) in used}
    key |= scene.key()
    samples = [_in_key(look, meaning, colour) for look, meaning in key.items()]
    if letters := list(filter(None, scene.groups)):
        samples.append(f"{', '.join(letters)} group{'s' * (len(letters) > 1)}")
    return "\n".join(filter(None, [*cells_of(scene, colour), "   ".join(samples), *notes]))


def _in_key(look: Look, meaning: str, colour: bool) -> str:
    if look.percent != NO_PERCENT:  # With a number, it would be read as a result.
        return f"N{meaning}"
    return f"{_paint(_label(look), look, colour)} {meaning}"


def fitted(scene: Scene) -> Scene:
    return cropping.to_fit(scene, _MOST_ROWS, _MOST_COLUMNS)


def cells_of(scene: Scene, colour: bool) -> list[str]:
    """The lines of a scene's cells, with rulers."""
    looks, which = scene.looks()
    labels = list(map(_label, looks))
    for place, letters in scene.letters().items():  # Each such cell gets a label of its own.
        looks.append(looks[which[place]])
        labels.append(labels[which[place]].strip(".") + letters)
        which[place] = len(looks) - 1
    longest = max(map(len, labels))
    if any(look.percent != NO_PERCENT for look in looks):
        width, units = longest + 1, longest - 2  # `units` is where a lone digit sits in its cell.
        labels = [label.rjust(longest - (len(label) == 1)) for label in labels]
    else:
        width, units = max(longest, 2), longest // 2
        labels = [label.center(longest) for label in labels]
    if scene.shape.kind == "hex":
        width += width % 2  # Half a cell must be whole spaces.
    painted = [
        _paint(label.ljust(width), look, colour) for label, look in zip(labels, looks, strict=True)
    ]
    cells = [painted[at] for at in which.tolist()]
    if scene.shape.kind == "graph":
        return list(_nodes(scene, cells))
    return [line.rstrip() for line in _bands(scene, cells, width, units)]


def _bands(scene: Scene, cells: list[str], width: int, units: int) -> Iterator[str]:
    """Columns that a terminal would wrap go underneath, with rulers of their own."""
    rows, columns = (np.unique(part).tolist() for part in np.divmod(scene.shown, scene.shape.width))
    lines = {row: cells[at * len(columns) : (at + 1) * len(columns)] for at, row in enumerate(rows)}
    most = len(columns)
    if os.isatty(1):
        most = max(1, (shutil.get_terminal_size().columns - len(f"{rows[-1]} | ")) // width - 1)
    for first in range(0, len(columns), most):
        band = slice(first, first + most)
        yield from _rulers(columns[band], len(f"{rows[-1]} | "), width, units)
        for row, line in lines.items():
            indent = " " * (width // 2) if scene.shape.kind == "hex" and row % 2 else ""
            yield f"{row:>{len(str(rows[-1]))}} | {indent}{''.join(line[band])}"


def _rulers(columns: list[int], margin: int, width: int, units: int) -> Iterator[str]:
    digits = len(str(columns[-1]))
    if digits <= units + 1 and digits < width:
        rulers = [[str(column) for column in columns]]
    else:  # The numbers are written downwards.
        rulers = [[f"{column:>{digits}}"[at] for column in columns] for at in range(digits)]
    for ruler in rulers:
        yield " " * margin + "".join(label.rjust(units + 1).ljust(width) for label in ruler)


def _nodes(scene: Scene, cells: list[str]) -> Iterator[str]:
    margin = len(f"0,{scene.shown[-1]}")
    for number, cell in zip(scene.shown.tolist(), cells, strict=True):
        around = " ".join(f"0,{other}" for other in scene.shape.around(number))
        yield f"{f'0,{number}':>{margin}} | {cell} next to {around or 'nothing'}"


def _label(look: Look) -> str:
    face, mark, percent = look
    if percent != NO_PERCENT:
        return f"{'F' if face == 'F' else ''}{percent_label(percent)}%"
    if face in _PLAIN_FACES:
        return _PLAIN_FACES[face]
    if face == "F":
        return {Mark.SAFE: "X", Mark.UNDECIDED: "F?"}.get(mark, "F")
    return _FRAMES.get(mark, "{}").format(_SYMBOLS.get(mark, ".") if face == "H" else face)


def _paint(text: str, look: Look, colour: bool = True) -> str:
    if not colour or look.face == HOLE:
        return text
    return _with_escape_codes(text, look, os.environ.get("COLORTERM") in ("truecolor", "24bit"))


@functools.lru_cache(maxsize=1024)
def _with_escape_codes(text: str, look: Look, true_colour: bool) -> str:
    from rich.color import ColorSystem
    from rich.style import Style

    ink, background = _colours(look)
    style = Style(color=ink, bgcolor=background, bold=look.face != "0")
    system = ColorSystem.TRUECOLOR if true_colour else ColorSystem.EIGHT_BIT
    return style.render(text, color_system=system)


def _colours(look: Look) -> tuple[str, str]:
    """The text's colour and its background. Setting both suits dark and light terminals."""
    face, mark, percent = look
    if percent != NO_PERCENT:
        return palette.ink_on_heat(percent), palette.heat(percent)
    if mark in (Mark.START, Mark.SAFE):
        return palette.PAPER, _BACKGROUNDS[mark]
    if face in DIGITS:
        number = DIGITS.index(face)
        return palette.of_number(number) if number else palette.EDGE, _BACKGROUNDS.get(
            mark, palette.OPEN
        )
    if face == "S":
        return palette.FAINT_INK, palette.OPEN
    flagged = face == "F" and not mark
    return palette.FLAG if flagged else _INK, _BACKGROUNDS.get(mark, _COVERED)
