"""`survey`: how many random layouts are no-guess."""

import re
import threading
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noguess.deduction.batches import judge_many, screen
from noguess.engine.interface import MAX_INDEX, RUNGS
from noguess.engine.rating.scores import HIGHER_RUNG
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, UNSETTLED
from noguess.generation.ordinary import draw_boards
from noguess.generation.request import Request, choose_seed, mines_at, parse_spec
from noguess.generation.survey_rows import Counts, Share, Survey
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import InputError, brief, is_iterable, whole_number, yes_or_no
from noguess.model.packed import PackedBoards
from noguess.model.shape import ShapeLike
from noguess.model.starts import Rules, StartToMake
from noguess.parallel.pool import Worker, WorkerPool

DEFAULT_SAMPLES = 10_000

_CELLS_PER_SLICE = 1 << 21  # Short enough for Ctrl-C.
_MOST_ROWS = 10_000  # From one range.
_NUMBER = r" ?(\d{1,9}(?:\.\d{1,9})?) ?(%?) ?"
_RANGE = re.compile(rf"(.*/|){_NUMBER}\.\.{_NUMBER}(?:(?::|\.\.){_NUMBER})?")


def survey(
    specs: str | int | Iterable[str | int],
    samples: int = DEFAULT_SAMPLES,
    *,
    rare: bool = False,
    start: StartToMake = None,
    first_click: str = "opening",
    shape: ShapeLike = "grid",
    outline: ArrayLike | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Survey:
    """Find the share of random layouts that are no-guess, from so many `samples` for each spec.

    A spec is as for `generate`, or has a range of mines with an optional step: "30x16/60..130",
    "30x16/60..130:5" or "50x50/10%..25%:1%". The other keywords are `generate_many`'s, and the
    samples are the layouts of `random_layouts`. A row depends only on its own spec and the seed.

    With `rare`, a share that is too small to sample is estimated, and its row says so.
    """
    jobs = samplings(specs, start, first_click, shape, choose_seed(seed), timeout, outline)
    samples, rare = check_samples(samples), yes_or_no(rare, "rare")
    pool = WorkerPool.parse(workers, executor)
    rows = list(shares(jobs, samples, pool))
    if rare:
        from noguess.generation.rare import climbs_for, with_estimates

        rows = with_estimates(rows, climbs_for(jobs, rows), pool)
    return Survey(tuple(rows))


def check_samples(samples: object) -> int:
    return whole_number(samples, "number of samples", 1, MAX_INDEX)


@dataclass(frozen=True)
class Sampling:
    """The job of counting the no-guess layouts for one row of a survey."""

    request: Request
    seed: int
    timeout: float

    @property
    def cells(self) -> int:
        return self.request.shape.size

    def worker(self) -> Worker[NDArray[np.int64]]:
        return self._count

    def _count(self, indices: range, cancelled: threading.Event | None) -> NDArray[np.int64]:
        """The `Counts` of these indices' layouts."""
        deadline, counts = (
            Deadline(self.timeout, cancelled),
            np.zeros(len(Counts._fields), np.int64),
        )
        step = max(1, _CELLS_PER_SLICE // self.cells)
        for at in range(0, len(indices), step):
            if cancelled and cancelled.is_set():
                break
            counts += _counts_in(
                draw_boards(self.request, self.seed, indices[at : at + step]), deadline
            )
        return counts


def _counts_in(boards: PackedBoards, deadline: Deadline) -> Counts:
    # Most layouts need a guess, and the verifier is quickest to see it, so it goes first.
    verdicts = screen(boards, deadline)
    no_guess = boards[np.flatnonzero(verdicts == NO_GUESS)]
    lowest = np.full(len(no_guess), HIGHER_RUNG, np.uint8)
    judge_many(no_guess, RUNGS, lowest, deadline)
    harder = no_guess[np.flatnonzero(lowest == HIGHER_RUNG)]
    blind = screen(replace(harder, rules=Rules(tells_total=False)), deadline)
    kinds = (
        lowest == 1,
        lowest == 2,
        blind == NO_GUESS,
        blind == NEEDS_GUESS,
        verdicts == NEEDS_GUESS,
        np.append(verdicts, blind) == UNSETTLED,
    )
    return Counts(*(int(np.count_nonzero(kind)) for kind in kinds))


def samplings(
    specs: object,
    start: object,
    first_click: object,
    shape: ShapeLike,
    seed: int,
    timeout: object,
    outline: ArrayLike | None = None,
) -> list[Sampling]:
    seconds = check_timeout(timeout)
    listed = specs if is_iterable(specs) and not isinstance(specs, str) else [specs]
    requests: list[Request] = []
    for spec in listed:
        size, mines = _mine_counts(spec, shape, outline)
        # If the most mines fit, so do fewer.
        densest = Request.parse(
            f"{size}{mines[-1]}",
            start,
            first_click,
            "reject",
            shape=shape,
            outline=outline,
        )
        requests += (replace(densest, mines=count) for count in mines)
    if not requests:
        raise InputError('There is nothing to survey. Give a spec, such as "30x16/60..130".')
    return [Sampling(request, seed, seconds) for request in requests]


def shares(
    jobs: Sequence[Sampling],
    samples: int,
    pool: WorkerPool,
    advance: Callable[[int], None] = lambda count: None,
) -> Generator[Share]:
    """Run the jobs, and yield each one's row of the survey as soon as it is done."""
    counts = np.zeros(len(Counts._fields), np.int64)
    with closing(pool.share((job, range(samples)) for job in jobs)) as chunks:
        for chunk in chunks:
            counts += chunk.result
            advance(len(chunk.indices))
            if chunk.indices.stop == samples:
                job = jobs[chunk.place]
                yield Share.of(job.request, job.seed, Counts(*counts.tolist()))
                counts[:] = 0


def _mine_counts(
    spec: object, shape: ShapeLike, outline: ArrayLike | None
) -> tuple[str, list[int]]:
    """The part of a spec before its mines, and the numbers of mines that it stands for."""
    if not (isinstance(spec, str) and ".." in spec):
        board, mines = parse_spec(spec, shape, outline)
        return f"{board}/", [mines]
    found = _RANGE.fullmatch(spec.strip())
    if not found:
        raise InputError(
            f"Cannot read the range {brief(spec)}. Write it as in 30x16/60..130, "
            "or with a step, as in 30x16/60..130:5 or 30x16/10%..25%:1%."
        )
    size, low, low_unit, high, unit, step, step_unit = found.groups()
    # Only the last end need have the sign, as in 10..25%.
    least, most = (parse_spec(f"{size}{end}{unit}", shape, outline)[1] for end in (low, high))
    if (low_unit or step_unit) and not unit:
        raise InputError(f"The range {brief(spec)} mixes counts and percentages. Use one of them.")
    if Fraction(low) > Fraction(high):
        raise InputError(f"The range {brief(spec)} runs backwards. Put the fewer mines first.")
    if step is not None and (Fraction(step) == 0 or not (unit or step.isdecimal())):
        raise InputError(f"The step in {brief(spec)} must be above 0, and whole for counts.")

    steps = most - least if step is None else (Fraction(high) - Fraction(low)) // Fraction(step)
    if steps >= _MOST_ROWS:
        raise InputError(
            f"The range {brief(spec)} has {steps + 1:,} rows, and the limit is {_MOST_ROWS:,}. "
            "Give it a larger step, as in 1000x1000/10%..20%:1%."
        )
    if step is None:
        return size, list(range(least, most + 1))
    cells = parse_spec(f"{size}0", shape, outline)[0].cell_count
    ends = (Fraction(low) + at * Fraction(step) for at in range(steps + 1))
    return size, sorted({mines_at(end, cells) if unit else int(end) for end in ends})
