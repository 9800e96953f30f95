"""python-sat's solvers and cardinality encodings, on the corpus of hard questions.

Each pairing answers twice. `whole` is one formula with the mine total, as exported. `engine` puts
the pairing inside our own SAT code, which splits the frontier and leaves the total to arithmetic.
"""

import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from unittest import mock

from pysat.solvers import Solver

from benchmarks.cnf import ENCODINGS, bounds_of
from benchmarks.harness import Row
from benchmarks.questions import Question, corpus, take_easy_steps, without
from noguess import GaveUpError
from noguess.deduction import encoding as our_encoding
from noguess.deduction.prover import Prover
from noguess.formats.cnf import AtMost, encode
from noguess.model.deadline import Deadline
from noguess.model.shape import shape_of

SECONDS = 0.2  # For each question. Time spent on one that is not answered counts too.
DEFAULT = ("minicard", "native")

# Lingeling is left out for its licence, and Kissat because it takes no assumptions.
_NATIVE = ("minicard", "gluecard3", "gluecard4")
_PLAIN = ("minisat22", "glucose42", "maplechrono", "mergesat3", "cadical195")
PAIRINGS = [
    *((solver, "native") for solver in _NATIVE),
    *((solver, "direct") for solver in _PLAIN),
    *((_PLAIN[0], encoding) for encoding in ENCODINGS[1:]),
]


class Pairing:
    """Any solver with any encoding, in place of the engine's Minicard."""

    def __init__(self, solver: str, encoding: str) -> None:
        self._solver = Solver(name=solver)
        self._encoding = encoding
        self._bounds: list[AtMost] = []
        self._variables = 0
        self.set_phases = self._solver.set_phases

    def add_atmost(self, literals: list[int], most: int) -> None:
        self._variables = max([self._variables, *map(abs, literals)])
        if self._encoding == "native":
            self._solver.add_atmost(literals, most)
        else:
            self._bounds.append((literals, most))

    def append_formula(self, clauses: list[list[int]]) -> None:
        self._variables = max([self._variables, *(abs(it) for each in clauses for it in each)])
        self._solver.append_formula(clauses)

    def solve(self, assumptions, deadline: Deadline) -> bool:
        """Not every solver can be interrupted, so each runs in slices, which grow lest it stall."""
        if self._bounds:  # Only now is it known which variables are free for the encoding.
            self._solver.append_formula(encode(self._bounds, self._encoding, self._variables)[0])
            self._bounds = []
        answer, conflicts = None, 1000
        while answer is None:
            deadline.check()
            self._solver.conf_budget(conflicts)
            answer = self._solver.solve_limited(list(assumptions), expect_interrupt=True)
            conflicts += conflicts // 4
        return answer

    def get_model(self) -> list[int]:
        return self._solver.get_model()[: self._variables]


def whole(question: Question, new_solver: Callable, seconds: float) -> tuple[bool | None, float]:
    """The answer, or None if time ran out, and the seconds spent on encoding and solving."""
    bounds = bounds_of(question)[1]

    def answer(deadline: Deadline) -> bool:
        solver = new_solver()
        for bound in bounds:
            solver.add_atmost(*bound)
        return solver.solve((), deadline)

    return _timed(answer, seconds)


def engine(question: Question, new_solver: Callable, seconds: float) -> tuple[bool | None, float]:
    """The same from the ladder's upper rungs, once the lower ones have stalled."""
    position, shape = question.position, shape_of(question.position)
    easy, clues = take_easy_steps(position)
    cell, covered = shape.number(question.cell), set(map(shape.number, position.covered))

    def answer(deadline: Deadline) -> bool:
        prover, proved, left = Prover(deadline), dict(easy), clues
        while cell not in proved:
            mines = position.mines - sum(proved.values())
            if not (found := prover.prove(left, partial(covered.difference, proved), mines)):
                return True
            proved |= found
            left = without(left, found)
        return proved[cell]

    with mock.patch.multiple(our_encoding, new_solver=new_solver, solve=Pairing.solve):
        return _timed(answer, seconds)


class _Allowance(Deadline):
    """A deadline in processor time, so that a busy machine changes no result."""

    def restart(self) -> None:
        self._began = time.thread_time()

    def spent(self) -> float:
        return time.thread_time() - self._began

    def check(self) -> None:
        if self.spent() > self.seconds:
            raise GaveUpError


def _timed(answer: Callable[[Deadline], bool], seconds: float) -> tuple[bool | None, float]:
    allowance = _Allowance(seconds)
    try:
        found = answer(allowance)
        allowance.check()
    except GaveUpError:
        found = None
    return found, allowance.spent()


def compare() -> Iterator[Row]:
    questions = corpus()
    for ask in (engine, whole):
        seconds = {}
        for pairing in PAIRINGS:
            results = [ask(question, partial(Pairing, *pairing), SECONDS) for question in questions]
            answers, times = zip(*results, strict=True)
            right = sum(a == q.can_be_mine for a, q in zip(answers, questions, strict=True))
            wrong = len(answers) - right - answers.count(None)
            seconds[pairing] = sum(times)
            yield Row(
                f"hard questions, {ask.__name__}: {', '.join(pairing)}",
                f"{sum(times) * 1000:,.0f} ms; median {statistics.median(times) * 1000:.1f}, "
                f"longest {max(times) * 1000:,.0f}",
                f"{right} right, {wrong} wrong, {answers.count(None)} out of time",
                f"{seconds[pairing] / seconds[DEFAULT]:.2f} of the default's time",
                "none wrong",
                wrong == 0,
            )
