"""Minesweeper boards that never need a guess, and the proof that they do not.

A cell is (row, column), from 0 at the top left. Only the names in `__all__` are public.
"""

import importlib

from noguess.model.release import RELEASE
from noguess.pickles import add_old_modules

add_old_modules()

__version__ = RELEASE

# A name's module is imported when the name is first used, so that a program loads only what it
# needs. Type checkers and editors cannot follow that, and read the same list in `__init__.pyi`.
_NAMES_BY_MODULE = {
    "deduction.bulk": "Verdicts verify_many",
    "deduction.verdict": "Outcome Verdict",
    "deduction.verification": "verify",
    "explaining.constraint_graph": "constraint_graph",
    "explaining.explanation": "Explanation explain",
    "explaining.hints": "Deduction Hint deduce hint",
    "explaining.solutions": "Solution solve",
    "explaining.steps": "Step",
    "files.reading": "read",
    "files.replays": "review",
    "files.writing": "write",
    "generation.boards": "generate generate_iter generate_many random_layouts",
    "generation.fitting": "sample",
    "generation.mending": "mend",
    "generation.survey_rows": "Survey",
    "generation.surveys": "survey",
    "model.batch": "Batch",
    "model.board": "Board",
    "model.errors": "GaveUpError InputError NoGuessError",
    "model.position": "Position",
    "model.revealing": "click",
    "playing.game": "Game warm_up",
    "playing.guesses": "Guess best_guess",
    "playing.win_rates": "WinRate autoplay",
    "playing.reviews": "Review",
    "probability.positions": "LabelledPosition positions",
    "probability.probabilities": "Probabilities probabilities",
    "questions.grading": "grade",
    "questions.sets": "tasks",
    "questions.writing": "Task",
    "rating.ratings": "Rating Ratings rate rate_many",
    "rating.table": "Difficulty",
}
_MODULES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names.split()}

__all__ = sorted(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'noguess' has no attribute {name!r}")
    globals()[name] = getattr(importlib.import_module(f"noguess.{_MODULES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
