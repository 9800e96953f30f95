"""The picture of any value, in any format."""

from dataclasses import replace
from itertools import chain

from noguess.deduction.verdict import Verdict
from noguess.explaining.explanation import Explanation, look_alikes_of
from noguess.explaining.hints import Deduction, Hint
from noguess.explaining.solutions import Solution
from noguess.explaining.steps import Step
from noguess.model.batch import Batch, packed_in
from noguess.model.board import Board
from noguess.model.errors import InputError, brief, one_of
from noguess.model.position import Position
from noguess.model.shape import shape_of
from noguess.probability.probabilities import Probabilities
from noguess.rating.ratings import Rating
from noguess.views import cropping, svg
from noguess.views.canvas import Canvas, gallery, single
from noguess.views.depict import (
    of_board,
    of_chances,
    of_deduction,
    of_position,
    of_verdict,
)
from noguess.views.explanations import of_ending
from noguess.views.limits import MOST_STEPS
from noguess.views.ratings import of_rating
from noguess.views.scene import Scene
from noguess.views.solutions import of_solution
from noguess.views.steps import is_long, of_hint, of_step, part_by_part
from noguess.views.words import beginning_of, counted, rule_of, size_of

FORMATS = ("svg", "png", "html")

# In rows and columns: the most that a notebook shows, and the least around one step of many.
_PREVIEW, _CLOSE_UP = (32, 40), (6, 8)
_SMALL_SIDE = 9  # A board this small is always shown whole.
_MOST_IN_A_PREVIEW = 6  # Of boards, or of steps.


def picture_of(value: object, format: str, name: str = "") -> bytes:
    """The content of a file. `name` is the title of a page."""
    if one_of(format, "picture format", FORMATS) == "html":
        from noguess.views import page

        if isinstance(value, Position):
            return page.draw_position(value, None, name).encode()
        if isinstance(value, Hint | Deduction):
            return page.draw_position(value.position, getattr(value, "cell", None), name).encode()
        if not isinstance(value, Explanation):
            raise InputError("A page needs a board or a position. Use svg or png.")
        return page.draw([value], "proof", name).encode()

    canvas = _in_full(value)
    if format == "svg":
        return svg.draw(canvas).encode()
    from noguess.views import png

    return png.draw(canvas)


def scene_of(value: object) -> Scene:
    match value:
        case Board():
            return of_board(value)
        case Position():
            return of_position(value)
        case Verdict():
            return of_verdict(value)
        case Rating():
            return of_rating(value)
        case Step():
            return of_step(value)
        case Deduction():
            return of_deduction(value)
        case Solution():
            return of_solution(value)
        case Probabilities():
            return of_chances(value)
    raise InputError(f"There is no picture of {brief(value)}.")


def preview_of(value: object) -> Canvas:
    """The picture for a notebook. It stays small: a big value shows a part, and says so."""
    match value:
        case Batch():
            return _first_boards(value)
        case Explanation() if len(value) > _MOST_IN_A_PREVIEW:
            note = f"These are the first {_MOST_IN_A_PREVIEW}; any step draws itself."
            return _proof(value, _steps(value, _MOST_IN_A_PREVIEW), note)
        case Explanation() | Hint():
            return _in_full(value)
    return single(cropping.to_fit(scene_of(value), *_PREVIEW))


def _in_full(value: object) -> Canvas:
    match value:
        case Explanation():
            if len(value) + len(look_alikes_of(value)) > MOST_STEPS:
                raise InputError(
                    f"A picture holds at most {MOST_STEPS:,} steps and layouts, and this "
                    "explanation has more. Use html or text."
                )
            ending = [cropping.to_fit(scene, *_PREVIEW) for scene in of_ending(value)]
            return _proof(value, [*_steps(value, len(value)), *ending])
        case Hint():
            return _hint(value)
        case Step() if is_long(value):
            return _in_parts(value)
    return single(scene_of(value))


def _in_parts(step: Step) -> Canvas:
    whole, *parts = part_by_part(step, _close_up(of_step(step)))
    return gallery([replace(whole, title="The step"), *parts], whole.title, rule_of(whole.shape))


def _hint(hint: Hint) -> Canvas:
    scenes, steps = list(of_hint(hint)), hint.new_steps
    if len(scenes) == 1 and not any(map(is_long, steps)):
        return single(cropping.to_fit(scenes[0], *_PREVIEW))
    if hint.layouts:
        scenes = [cropping.to_fit(scene, *_PREVIEW) for scene in scenes]
        return gallery(scenes, "Two layouts that fit", "They differ only at the marked cells.")
    close_ups = chain.from_iterable(map(part_by_part, steps, map(_close_up, scenes)))
    title = f"A hint in {counted(len(steps), 'step')}"
    return gallery(list(close_ups), title, size_of(hint.position))


def _steps(proof: Explanation, count: int) -> list[Scene]:
    return [
        scene
        for at, step in enumerate(proof[:count], 1)
        for scene in part_by_part(step, _close_up(of_step(step, f"Step {at}", proof.board)))
    ]


def _close_up(scene: Scene) -> Scene:
    is_small = max(scene.shape.width, scene.shape.height) <= _SMALL_SIDE
    return scene if is_small else cropping.close_up(scene, *_CLOSE_UP)


def _proof(proof: Explanation, scenes: list[Scene], note: str = "") -> Canvas:
    board = proof.board
    title = f"{'Needs a guess' if proof.undecided else 'No-guess'} from {beginning_of(board)}"
    facts = f"{size_of(board)}, {counted(len(proof), 'step')}."
    return gallery(scenes, title, " ".join(filter(None, [facts, note, rule_of(shape_of(board))])))


def _first_boards(batch: Batch) -> Canvas:
    title = f"{counted(len(batch), 'board')} from seed {batch.seed}"
    if not batch:
        return gallery([], title)
    boards = batch[: _MOST_IN_A_PREVIEW if packed_in(batch).shape.size <= 256 else 2]
    scenes = []
    for board in boards:
        scene = cropping.to_fit(of_board(board), *_PREVIEW)
        part = "" if scene.is_whole else f"This shows {cropping.in_words(scene)}."
        scenes.append(replace(scene, title=f"Board {board.index}", caption=part))
    first = f" These are the first {len(boards)}." if len(boards) < len(batch) else ""
    return gallery(scenes, title, f"{size_of(batch[0])}. {rule_of(packed_in(batch).shape)}{first}")
