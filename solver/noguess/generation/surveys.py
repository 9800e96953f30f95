"""`survey`: how many random layouts are no-guess."""

import re
from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace
from fractions import Fraction

from numpy.typing import ArrayLike

from noguess.engine.interface import MAX_INDEX
from noguess.generation.request import Request, choose_seed, mines_at, parse_spec
from noguess.generation.sampling import Sampling, shares
from noguess.generation.survey_rows import Survey
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import InputError, brief, is_iterable, whole_number, yes_or_no
from noguess.model.shape import ShapeLike
from noguess.model.starts import StartToMake
from noguess.parallel.pool import WorkerPool

DEFAULT_SAMPLES = 10_000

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
