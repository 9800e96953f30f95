"""Keeps old pickles loading. A pickle names each class by its module, and some have moved.

Each old module gets a stand-in, which finds a name in its new home when it is asked for it.
"""

import importlib
import sys
from types import ModuleType
from typing import Any

# For each old module, its names and where they are now. A colon gives a new name.
MOVED = {
    "analysis.explaining": {"Explanation": "explaining.explanation"},
    "analysis.hints": {"Deduction": "explaining.hints", "Hint": "explaining.hints"},
    "analysis.positions": {"LabelledPosition": "probability.positions"},
    "analysis.probabilities": {"Probabilities": "probability.probabilities"},
    "analysis.rating": {"Rating": "rating.ratings", "Ratings": "rating.ratings"},
    "analysis.rating_table": {"Difficulty": "rating.table"},
    "analysis.steps": {"Step": "explaining.steps", "Timeline": "explaining.steps"},
    "analysis.viewing": {"ClashError": "model.errors"},
    "generation.game": {"Game": "playing.game"},
    "generation.shares": {"Share": "generation.survey_rows", "Survey": "generation.survey_rows"},
    "model.stack": {"Stack": "model.packed:PackedBoards"},
    "model.wishes": {"Wishes": "model.filters:Filters"},
}


class _OldModule(ModuleType):
    def __getattr__(self, name: str) -> Any:
        home = MOVED.get(self.__name__.removeprefix("noguess."), {}).get(name)
        if home is None:
            raise AttributeError(name)
        module, _, new_name = home.partition(":")
        return getattr(importlib.import_module(f"noguess.{module}"), new_name or name)


def add_old_modules() -> None:
    for name in ("analysis", *MOVED):
        sys.modules.setdefault(f"noguess.{name}", _OldModule(f"noguess.{name}"))
