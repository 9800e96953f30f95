"""Minesweeper boards that never need a guess, and the proof that they do not.

A cell is (row, column), from 0 at the top left. Only the names in `__all__` are public.
"""

from noguess.analysis.constraint_graph import constraint_graph
from noguess.analysis.explaining import Explanation, explain
from noguess.analysis.hints import Deduction, Hint, deduce, hint
from noguess.analysis.positions import LabelledPosition, positions
from noguess.analysis.probabilities import Probabilities, probabilities
from noguess.analysis.rating import Rating, Ratings, rate, rate_many
from noguess.analysis.rating_table import Difficulty
from noguess.analysis.steps import Step
from noguess.deduction.bulk import Verdicts, verify_many
from noguess.deduction.verdict import Outcome, Verdict
from noguess.deduction.verification import verify
from noguess.formats.reading import read
from noguess.formats.writing import write
from noguess.generation.boards import generate, generate_iter, generate_many, random_layouts
from noguess.generation.game import Game, warm_up
from noguess.generation.shares import Survey
from noguess.generation.surveys import survey
from noguess.model.batch import Batch
from noguess.model.board import Board
from noguess.model.errors import GaveUpError, InputError, NoGuessError
from noguess.model.position import Position
from noguess.model.release import RELEASE
from noguess.model.revealing import click

__version__ = RELEASE

__all__ = [
    "Batch",
    "Board",
    "Deduction",
    "Difficulty",
    "Explanation",
    "Game",
    "GaveUpError",
    "Hint",
    "InputError",
    "LabelledPosition",
    "NoGuessError",
    "Outcome",
    "Position",
    "Probabilities",
    "Rating",
    "Ratings",
    "Step",
    "Survey",
    "Verdict",
    "Verdicts",
    "click",
    "constraint_graph",
    "deduce",
    "explain",
    "generate",
    "generate_iter",
    "generate_many",
    "hint",
    "positions",
    "probabilities",
    "random_layouts",
    "rate",
    "rate_many",
    "read",
    "survey",
    "verify",
    "verify_many",
    "warm_up",
    "write",
]
