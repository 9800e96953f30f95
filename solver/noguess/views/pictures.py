"""The picture of any value, in any format."""

from dataclasses import replace

from noguess.model.batch import Batch
from noguess.model.errors import one_of
from noguess.views import cropping, svg
from noguess.views.scenes import of_board, scene_of
from noguess.views.sheet import Sheet, gallery, single
from noguess.views.words import counted, rule_of, size_of

FORMATS = ("svg", "png", "html")

_GLANCE = 32, 40  # The most rows and columns in a notebook.
_MOST_BOARDS = 6


def picture_of(value: object, format: str, name: str = "") -> bytes:
    """The content of a file. `name` is the title of a page."""
    one_of(format, "picture format", FORMATS)
    sheet = single(scene_of(value))
    if format == "svg":
        return svg.draw(sheet).encode()

    from noguess.views import png

    return png.draw(sheet)


def glance_at(value: object) -> Sheet:
    """A picture that stays small, however big the value is."""
    if isinstance(value, Batch):
        return _first_boards(value)
    return single(cropping.to_fit(scene_of(value), *_GLANCE))


def _first_boards(batch: Batch) -> Sheet:
    title = f"{counted(len(batch), 'board')} from seed {batch.seed}"
    if not batch:
        return gallery([], title)
    boards = batch[: _MOST_BOARDS if batch._shape.size <= 256 else 2]
    scenes = []
    for board in boards:
        scene = cropping.to_fit(of_board(board), *_GLANCE)
        part = "" if scene.is_whole else f"This shows {cropping.in_words(scene)}."
        scenes.append(replace(scene, title=f"Board {board.index}", caption=part))
    first = f" These are the first {len(boards)}." if len(boards) < len(batch) else ""
    return gallery(scenes, title, f"{size_of(batch[0])}. {rule_of(batch._shape)}{first}")
