"""Steps and hints as scenes and as lines of text: a whole step, or one part of it at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from noguess.explaining.hints import Hint
from noguess.explaining.parts import Part
from noguess.explaining.steps import Step, unproved_flags_of
from noguess.model.board import Board
from noguess.model.position import cells_where
from noguess.views.depict import of_position, of_proved_position, with_beginning
from noguess.views.parts import diagram_of
from noguess.views.scene import Mark, Scene
from noguess.views.words import counted

_FEW_CLUES = {1: "one clue", 2: "two clues", 3: "three clues", 4: "four clues"}
_MOST_CELLS_REPEATED = 50_000  # Over all the pictures of one step's parts.


def is_long(step: Step) -> bool:
    """Whether each of its parts is given a picture of its own."""
    return step.size > 2


def lines_of_step(step: Step, label: str) -> str:
    """Its words after a label, such as its number, with a line for each part."""
    return label + f"\n{' ' * len(label)}".join(map(str, step.parts))


def of_step(step: Step, heading: str = "", board: Board | None = None) -> Scene:
    """The position before a step, with its clues, its groups and what it proves."""
    means = _what_it_uses(step)
    title = f"{heading}: {means}" if heading else means[0].upper() + means[1:]
    scene = of_proved_position(step.position, title, step.text)
    scene = scene.marking(unproved_flags_of(step), Mark.UNDECIDED, face="F")
    scene = (with_beginning(scene, board) if board else scene).marking(step.clues, Mark.CLUE)
    scene = scene.marking(step.safe_cells, Mark.SAFE).marking(step.mine_cells, Mark.MINE)
    groups = {part.group: part.cells for part in step.parts if part.group}
    if step.uses_total:  # Its first such part counts the undecided cells, so they must be in view.
        groups[""] = next(part.cells for part in step.parts if part.uses_total)
    return scene.outlining(groups)


def part_by_part(step: Step, whole: Scene) -> list[Scene]:
    """The scene of a whole step and then, if it is long, one of each part, cropped alike."""
    if not is_long(step) or len(whole.shown) * len(step.parts) > _MOST_CELLS_REPEATED:
        return [whole]
    bare = whole.marking([*step.clues, *step.safe_cells, *step.mine_cells], Mark.NONE)
    bare = bare.marking(unproved_flags_of(step), Mark.UNDECIDED)
    caption = f"What it proves. The argument has {counted(len(step.parts), 'part')}."
    scenes = (_of_part(step.parts, place, bare) for place in range(len(step.parts)))
    return [replace(whole.outlining({}), caption=caption), *scenes]


def of_hint(hint: Hint) -> Iterator[Scene]:
    """A scene for each of its new steps, or else for its layouts or the mines that it has."""
    if hint.layouts:
        yield from of_layouts(hint)
    elif not hint:
        scene = replace(of_position(hint.position), title="No hint", caption=str(hint))
        yield scene.marking(hint.mine_cells - hint.position.flags, Mark.MINE)
    for number, step in enumerate(hint.new_steps, 1):
        scene = of_step(step, f"Step {number}" if len(hint.new_steps) > 1 else "Hint")
        yield scene.marking(hint.wrong_flags if step.safe_cells else (), Mark.SAFE, face="F")


def of_layouts(hint: Hint) -> Iterator[Scene]:
    """The two layouts that differ at a hint's cell, marked where they differ."""
    assert hint.cell
    (row, column), (safe, mined) = hint.cell, (board.layout for board in hint.layouts)
    for own, other, kind in ((safe, mined, "safe"), (mined, safe, "a mine")):
        scene = replace(of_position(hint.position), title=f"If ({row},{column}) is {kind}")
        scene = scene.marking(cells_where(hint.position, own & other), Mark.NONE, face="*")
        scene = scene.marking(cells_where(hint.position, own & ~other), Mark.MINE, face="H")
        yield scene.marking(cells_where(hint.position, other & ~own), Mark.SAFE, face="H")


def _of_part(parts: Sequence[Part], place: int, scene: Scene) -> Scene:
    part, diagram = parts[place], diagram_of(parts, place)
    mines = {cell for cell, is_mine in diagram.is_mine.items() if is_mine}
    scene = scene.marking(diagram.is_mine, Mark.SAFE).marking(mines, Mark.MINE)
    scene = scene.marking(part.clues, Mark.CLUE).outlining(diagram.groups)
    return replace(scene, title=diagram.title, caption=part.text)


def _what_it_uses(step: Step) -> str:
    if step.pattern:
        return f"the {step.pattern} pattern"
    count = len(step.clues)
    clues = [_FEW_CLUES.get(count) or counted(count, "clue")] if count else []
    return " and ".join(clues + ["the total"] * step.uses_total)
