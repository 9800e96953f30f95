from noguess.deduction.bulk import Verdicts, verify_many
from noguess.deduction.verdict import Outcome, Verdict
from noguess.deduction.verification import verify
from noguess.explaining.constraint_graph import constraint_graph
from noguess.explaining.explanation import Explanation, explain
from noguess.explaining.hints import Deduction, Hint, deduce, hint
from noguess.explaining.solutions import Solution, solve
from noguess.explaining.steps import Step
from noguess.files.reading import read
from noguess.files.replays import review
from noguess.files.writing import write
from noguess.generation.boards import generate, generate_iter, generate_many, random_layouts
from noguess.generation.fitting import sample
from noguess.generation.mending import mend
from noguess.generation.survey_rows import Survey
from noguess.generation.surveys import survey
from noguess.model.batch import Batch
from noguess.model.board import Board
from noguess.model.errors import GaveUpError, InputError, NoGuessError
from noguess.model.position import Position
from noguess.model.revealing import click
from noguess.playing.game import Game, warm_up
from noguess.playing.guesses import Guess, best_guess
from noguess.playing.reviews import Review
from noguess.playing.win_rates import WinRate, autoplay
from noguess.probability.positions import LabelledPosition, positions
from noguess.probability.probabilities import Probabilities, probabilities
from noguess.questions.grading import grade
from noguess.questions.sets import tasks
from noguess.questions.writing import Task
from noguess.rating.ratings import Rating, Ratings, rate, rate_many
from noguess.rating.table import Difficulty

__version__: str

__all__ = [
    "Batch", "Board", "Deduction", "Difficulty", "Explanation", "Game", "GaveUpError", "Guess",
    "Hint", "InputError", "LabelledPosition", "NoGuessError", "Outcome", "Position",
    "Probabilities", "Rating", "Ratings", "Review", "Solution", "Step", "Survey", "Task", "Verdict",
    "Verdicts", "WinRate", "autoplay", "best_guess", "click", "constraint_graph", "deduce",
    "explain", "generate", "generate_iter", "generate_many", "grade", "hint", "mend", "positions",
    "probabilities", "random_layouts", "rate", "rate_many", "read", "review", "sample", "solve",
    "survey", "tasks", "verify", "verify_many", "warm_up", "write",
]  # fmt: skip
