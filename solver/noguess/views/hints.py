"""A hint, or all that can be proved, as a record and in words."""

from typing import Any

from noguess.explaining.hints import Deduction, Hint
from noguess.explaining.steps import step_fields
from noguess.model.wording import CLUES_ALONE
from noguess.views.steps import lines_of_step, of_hint, of_layouts
from noguess.views.terminal import text_of
from noguess.views.words import FLAGS_WOULD_HELP, counted, named, some_named


def fields_of(found: Hint, spoiler_free: bool) -> dict[str, Any]:
    if spoiler_free:
        return {"tells_total": found.tells_total}
    notes: dict[str, Any] = {
        "tells_total": found.tells_total,
        "flags_would_help": found.flags_would_help,
    }
    notes |= {"new_steps": list(map(step_fields, found.new_steps))}
    notes |= {"mine_cells": sorted(found.mine_cells)}
    steps = [step_fields(step) for step in found.steps]
    return {"steps": steps, "wrong_flags": sorted(found.wrong_flags), "depth": found.depth} | notes


def describe(found: Hint, spoiler_free: bool, colour: bool, name: str) -> str:
    lines = _heading(found, name)
    if spoiler_free:
        return "\n".join(lines)
    if not found and (mines := found.mine_cells - found.position.flags):
        lines.append(f"{counted(len(mines), 'unflagged mine')} can be proved: {some_named(mines)}")
    if found.flags_would_help:
        return "\n".join([*lines, FLAGS_WOULD_HELP])
    lines += _wrong_flags(found)
    if not found and len(found.position.covered) == found.position.mines:
        return "\n".join([*lines, "Every safe cell is open."])
    if not found and not found.tells_total:
        return "\n".join([*lines, "If you know the total, --mines N may give one."])
    if not found:
        return "\n".join([*lines, "Every move is a guess. noguess probabilities gives the odds."])
    return "\n".join([*lines, *_steps(found, colour)])


def _wrong_flags(found: Hint) -> list[str]:
    wrong = sorted(found.wrong_flags)
    flags = "flag is on a safe cell" if len(wrong) == 1 else "flags are on safe cells"
    return [f"{len(wrong):,} {flags}: {named(wrong)}"] if wrong else []


def _steps(found: Hint, colour: bool) -> list[str]:
    *_, last = of_hint(found)
    lines = [lines_of_step(step, f"{at}. ") for at, step in enumerate(found.new_steps, 1)]
    return [*lines, text_of(last, colour)]


def outcome_at_cell(found: Hint) -> str:
    return "undecided" if not found else "safe" if found.cell in found.safe_cells else "mine"


def fields_at_cell(found: Hint) -> dict[str, Any]:
    fields = fields_of(found, spoiler_free=False)
    del fields["flags_would_help"], fields["mine_cells"]
    return {"cell": found.cell, **fields, "layouts": [board.rows for board in found.layouts]}


def describe_cell(found: Hint, colour: bool, name: str) -> str:
    assert found.cell
    verdict = {"safe": "is safe", "mine": "is a mine", "undecided": "cannot be proved"}
    lines = [f"{name}: {named([found.cell])} {verdict[outcome_at_cell(found)]}"]
    lines += [CLUES_ALONE] * (not found.tells_total) + _wrong_flags(found)
    if found:
        return "\n".join([*lines, *_steps(found, colour)])
    lines.append("Both of these layouts fit. A * is a mine in both.")
    lines += [f"{scene.title}:\n{text_of(scene, colour)}" for scene in of_layouts(found)]
    return "\n".join(lines)


def fields_of_deduction(found: Deduction) -> dict[str, Any]:
    keys = ("safe_cells", "mine_cells", "wrong_flags")
    return {key: sorted(getattr(found, key)) for key in keys} | {"tells_total": found.tells_total}


def describe_deduction(found: Deduction, name: str) -> str:
    lists = {"Safe": found.safe_cells, "Mines": found.mine_cells}
    lists |= {"Wrong flags": found.wrong_flags} if found.wrong_flags else {}
    lines = [f"{label}: {named(sorted(cells)) or 'none'}" for label, cells in lists.items()]
    return "\n".join([*_heading(found, name), *lines])


def _heading(found: Hint | Deduction, name: str) -> list[str]:
    verdict = "there is a safe move" if found.safe_cells else "there is no safe move"
    return [f"{name}: {verdict}", *[CLUES_ALONE] * (not found.tells_total)]
