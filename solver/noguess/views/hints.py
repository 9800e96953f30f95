"""A hint as a record, and in words."""

from typing import Any

from noguess.explaining.hints import Hint
from noguess.explaining.steps import step_fields
from noguess.model.wording import CLUES_ALONE
from noguess.views.depict import of_step
from noguess.views.terminal import text_of
from noguess.views.words import FLAGS_WOULD_HELP, counted, named

_MOST_FLAGS_CONFIRMED = 3  # In text, more steps than this that only prove flags are summed up.


def fields_of(found: Hint, spoiler_free: bool) -> dict[str, Any]:
    if spoiler_free:
        return {"tells_total": found.tells_total}
    notes = {"tells_total": found.tells_total, "flags_would_help": found.flags_would_help}
    steps = [step_fields(step) for step in found.steps]
    return {"steps": steps, "wrong_flags": sorted(found.wrong_flags), "depth": found.depth} | notes


def describe(found: Hint, spoiler_free: bool, colour: bool, name: str) -> str:
    lines = [f"{name}: there is a safe move" if found else f"{name}: there is no safe move"]
    lines += [CLUES_ALONE] * (not found.tells_total)
    if spoiler_free:
        return "\n".join(lines)
    if found.flags_would_help:
        return "\n".join([*lines, FLAGS_WOULD_HELP])
    if wrong := sorted(found.wrong_flags):
        flags = "flag is on a safe cell" if len(wrong) == 1 else "flags are on safe cells"
        lines.append(f"{len(wrong):,} {flags}: {named(wrong)}")
    if not found and len(found.position.covered) == found.position.mines:
        return "\n".join([*lines, "Every safe cell is open."])
    if not found and not found.tells_total:
        return "\n".join([*lines, "If you know the total, --mines N may give one."])
    if not found:
        return "\n".join([*lines, "Every move is a guess. noguess probabilities gives the odds."])

    *earlier, last = found.steps
    flagged = found.position.flags
    confirming = [step for step in earlier if step.mine_cells <= flagged]
    if len(confirming) > _MOST_FLAGS_CONFIRMED:
        flags = counted(sum(len(step.mine_cells) for step in confirming), "flag")
        lines.append(f"This rests on {flags} that can be proved right (--json has those steps).")
        earlier = [step for step in earlier if not step.mine_cells <= flagged]
    lines += [f"{number}. {step}" for number, step in enumerate([*earlier, last], 1)]
    return "\n".join([*lines, text_of(of_step(last), colour)])
