"""A researcher's own solver or generator, beside ours: its correctness, its time and its bias."""

import itertools
import math
import pkgutil
import statistics
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from typing import Any, NamedTuple

import numpy as np

import noguess
from benchmarks.harness import Row, per_second
from benchmarks.questions import corpus
from benchmarks.sampling import error_of_gap, touching
from noguess import Board, InputError
from noguess.generation.request import Request
from noguess.model.shape import Cell

_MOST_BOARDS = 2000
_MOST_ERRORS = 3.5  # A fair generator strays further, in some measure, once in 700 runs.


def load(name: str) -> Callable[..., Any]:
    """The function that MODULE:FUNCTION names."""
    if name.count(":") != 1:
        raise InputError(f"Write {name!r} as MODULE:FUNCTION, as in mine:solve for mine.py.")
    try:
        function = pkgutil.resolve_name(name)
    except Exception as error:  # Importing runs the module, which may fail in any way.
        raise InputError(
            f"Cannot load {name}: {type(error).__name__}: {error}. The module is looked for in "
            "this folder and on PYTHONPATH."
        ) from None
    if not callable(function):
        raise InputError(f"{name} is not a function.")
    return function


def _calls(function: Callable, cases: Iterable[tuple], seconds: float) -> tuple[list, list[float]]:
    """What each call gave or raised, and its time, until the cases or the seconds run out.

    The first case is run once beforehand, untimed, so that the function may load or compile.
    """
    cases = iter(cases)
    first = next(cases)
    results, times, has_failed = [], [], False
    ends = math.inf
    with redirect_stdout(sys.stderr):  # What it prints would break the table.
        for case in itertools.chain([first, first], cases):
            began = time.perf_counter()
            try:
                results.append(function(*case))
            except Exception as error:
                results.append(error)
            times.append(time.perf_counter() - began)
            if isinstance(results[-1], Exception) and not has_failed:
                has_failed = True
                traceback.print_exception(results[-1])
            if len(results) == 1:
                ends = time.perf_counter() + seconds
            elif time.perf_counter() > ends:
                break
    return results[1:], times[1:]


def _tally(outcomes: Counter[str]) -> str:
    return ", ".join(f"{count:,} {outcome}" for outcome, count in outcomes.items())


def solvers(theirs: dict[str, Callable], seconds: float) -> Iterator[Row]:
    """A solver's bias is the side on which it errs, and where."""
    questions = corpus()
    cases = [(question.position, question.cell) for question in questions]
    our_times = None
    for name, solver in {"noguess": _can_be_mine, **theirs}.items():
        answers, times = _calls(solver, cases, seconds if name in theirs else math.inf)
        our_times = our_times or times
        outcomes, errs_in = Counter(right=0), Counter()
        for question, answer in itertools.zip_longest(questions, answers, fillvalue=...):
            outcome = _judge_answer(answer, question.can_be_mine)
            outcomes[outcome] += 1
            errs_in[question.family] += outcome not in ("right", "not reached")
        where = f"; by family: {_tally(+errs_in)}" if +errs_in else ""
        yield Row(
            f"solver {name}, {len(questions)} hard questions",
            f"{_tally(outcomes)}{where}",
            f"median {statistics.median(times) * 1000:.2f} ms, longest {max(times) * 1000:.2f} ms",
            f"{sum(times) / sum(our_times[: len(times)]):,.2f} of our time",
            "all right",
            outcomes["right"] == len(questions),
            {name: len(times) / sum(times)},
        )


def _can_be_mine(position: noguess.Position, cell: Cell) -> bool:
    return noguess.probabilities(position)[cell] > 0


def _judge_answer(answer: object, can_be_mine: bool) -> str:
    if answer is ...:
        return "not reached"
    if answer is None:
        return "gave up"
    if not isinstance(answer, bool | np.bool_):
        return "raised an error" if isinstance(answer, Exception) else "not a bool"
    if answer == can_be_mine:
        return "right"
    return "wrongly called safe" if can_be_mine else "safe but missed"


class Task(NamedTuple):
    """The boards that generators are asked for: no-guess, from an opening at the centre."""

    width: int
    height: int
    mines: int
    start: Cell

    @classmethod
    def of(cls, spec: str) -> "Task":
        request = Request.parse(spec)
        return cls(request.shape.width, request.shape.height, request.mines, request.shape.centre)

    def __str__(self) -> str:
        return f"{self.width}x{self.height}/{self.mines}"


def generators(theirs: dict[str, Callable], task: Task, seconds: float) -> Iterator[Row]:
    """A generator's bias is how far its sound boards are from a uniform sample, on average."""
    uniform = _uniform_sample(task, seconds)
    for name, generator in {"noguess": _generate, **theirs}.items():
        results, times = _calls(generator, ((*task, n) for n in range(_MOST_BOARDS)), seconds)
        judged = [_judge_board(result, task) for result in results]
        outcomes = Counter({"no-guess": 0})
        outcomes.update("no-guess" if isinstance(one, Board) else one for one in judged)
        boards = [one for one in judged if isinstance(one, Board)]
        rate = len(boards) / sum(times)
        if name not in theirs:
            our_rate = rate
        yield Row(
            f"generator {name}, {task}",
            _tally(outcomes),
            f"{per_second(rate)}, one board a call",
            f"{rate / our_rate:.3g} of our rate" if our_rate else "",
            "all no-guess",
            len(boards) == len(results),
            {name: rate},
        )
        yield from _bias(name, boards, uniform)


def _generate(width: int, height: int, mines: int, start: Cell, seed: int) -> Board:
    return noguess.generate(f"{width}x{height}/{mines}", start=start, seed=seed, workers=1)


def _uniform_sample(task: Task, seconds: float) -> list[Board]:
    """As many boards as `reject` makes in the time, which is none where they are too rare."""
    options = {"start": task.start, "seed": _MOST_BOARDS, "method": "reject", "timeout": seconds}
    boards: list[Board] = []
    ends = time.perf_counter() + seconds
    try:
        while len(boards) < 2 * _MOST_BOARDS and (not boards or time.perf_counter() < ends):
            count = len(boards) // 2 + 1
            boards += noguess.generate_many(str(task), count, first_index=len(boards), **options)
    except noguess.GaveUpError as error:
        boards += error.boards
    return boards


def _judge_board(result: Any, task: Task) -> Board | str:
    """The board if it is sound, or else what is wrong with it."""
    if result is None:
        return "gave up"
    if isinstance(result, Exception):
        return "raised an error"
    try:
        board = Board.from_array(result.layout if isinstance(result, Board) else result)
    except InputError:
        return "not a layout"
    if (board.width, board.height, board.mines) != task[:3]:
        return "of the wrong size or mine count"
    if board.numbers[task.start] != 0:
        return "with no opening at the start"
    verdict = noguess.verify(board, task.start)
    return verdict.board if verdict else verdict.outcome.value


def _measures(boards: list[Board]) -> dict[str, np.ndarray]:
    layouts = np.array([board.layout for board in boards])
    return {
        "3BV": noguess.rate_many(boards).bbbv,
        "touching mines": touching(layouts),
        "mines on the rim": layouts.sum(axis=(1, 2)) - layouts[:, 1:-1, 1:-1].sum(axis=(1, 2)),
    }


def _bias(name: str, boards: list[Board], uniform: list[Board]) -> Iterator[Row]:
    if min(len(boards), len(uniform)) < 30:
        counts = f"{len(boards)} sound boards", f"{len(uniform)} uniform boards"
        yield Row(f"bias of {name}", *counts, "too few to tell")
        return
    fair = _measures(uniform)
    for measure, values in _measures(boards).items():
        gap = float(values.mean() - fair[measure].mean())
        error = error_of_gap(values, fair[measure])
        yield Row(
            f"bias of {name}: mean {measure}",
            f"{values.mean():.2f}",
            f"uniform {fair[measure].mean():.2f}",
            f"{gap:+.2f}, standard error {error:.2f}",
            f"within {_MOST_ERRORS} errors",
            abs(gap) <= _MOST_ERRORS * error,
        )
