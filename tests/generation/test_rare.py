"""Estimates of shares that are too small to sample."""

import itertools
import json
import math

import numpy as np
import pytest
from matplotlib.figure import Figure

import noguess
from noguess.engine.status import UNSETTLED
from noguess.generation import rare
from noguess.generation.request import Request
from noguess.model import packing
from noguess.model.packed import PackedBoards


def exact_share(request):
    """By judging every layout."""
    shape, start = request.shape, request.shape.number(request.start)
    cleared = shape.around(start) if request.first_click == "opening" else ()
    room = set(np.flatnonzero(~shape.is_hole)) - {start, *cleared}
    cells = np.array(list(itertools.combinations(room, request.mines)))
    layouts = np.zeros((len(cells), shape.size), bool)
    np.put_along_axis(layouts, cells, True, axis=1)
    packed = packing.pack(shape, layouts.reshape(-1, shape.height, shape.width))
    return noguess.verify_many(
        PackedBoards.of(shape, packed, np.full(len(cells), start))
    ).no_guess.mean()


def estimates(request, seed, boards=8):
    logs = np.array(rare.Climb(request, seed, 60, boards).worker()(range(rare.POPULATIONS), None))
    return [rare.estimate(column) for column in logs.T]


@pytest.mark.parametrize(
    ("spec", "options"),
    [
        ("6x4/10", {}),
        ("5x4/6", {"first_click": "safe"}),
        ("6x4/9", {"outline": np.arange(24).reshape(4, 6) != 15}),
    ],
)
def test_intervals_hold_the_exact_share(spec, options):
    request = Request.parse(spec, (0, 0), **options)
    exact = exact_share(request)
    found = np.array([estimates(request, seed)[-1] for seed in range(6)])
    assert np.count_nonzero((found[:, 1] <= exact) & (exact <= found[:, 2])) >= 5
    assert found[:, 0].mean() == pytest.approx(exact, rel=0.15)


@pytest.mark.parametrize("options", [{}, {"start": "each"}])
def test_it_agrees_with_sampling_where_both_work(options):
    (estimated,) = noguess.survey("9x9/30", 2000, rare=True, seed=1, **options)
    (sampled,) = noguess.survey("9x9/30", 200_000, seed=2, **options)
    assert estimated.estimated
    assert not sampled.estimated
    assert estimated.low < sampled.high
    assert sampled.low < estimated.high < 3 * estimated.low


@pytest.mark.parametrize("spread", [0.1, 1, 3])
def test_the_interval_allows_for_a_long_tail(spread):
    logs = np.random.default_rng(1).normal(-50, spread, (400, rare.POPULATIONS))
    true = math.exp(-50 + spread**2 / 2)
    assert np.mean([low <= true <= high for _, low, high in map(rare.estimate, logs)]) > 0.87


def test_only_rare_rows_are_estimated_and_each_stands_alone():
    rows = noguess.survey("9x9/10..34:12", 500, rare=True, seed=1, workers=2)
    assert [row.estimated for row in rows] == [False, True, True]
    assert rows[0] == noguess.survey("9x9/10", 500, seed=1)[0]
    assert rows[1] == noguess.survey("9x9/22", 500, rare=True, seed=1, workers=1)[0]
    assert (rows[2].no_guess, rows[2].by_one_clue) == (0, None)
    assert 0 < rows[2].low < rows[2].share < rows[2].high < 0.001
    assert ["~" in line for line in repr(rows).splitlines()[1:]] == [False, True, True]
    assert rows.plot(Figure().add_subplot()).get_yscale() == "log"


@pytest.mark.parametrize("spec", ["2x10/3", "4x4/7", "3x3/0"])
def test_a_row_that_no_population_reaches_stays_as_sampled(spec):
    assert noguess.survey(spec, 50, rare=True, seed=1) == noguess.survey(spec, 50, seed=1)


def test_a_layout_without_a_verdict_is_never_counted(monkeypatch):
    monkeypatch.setattr("noguess.generation.rare.screen", lambda *_: np.array([UNSETTLED]))
    with pytest.raises(noguess.GaveUpError, match="longer timeout"):
        estimates(Request.parse("9x9/30"), 1)


def test_the_command_writes_the_same_rows(run):
    done = run("survey", "9x9/10..34:24", "--rare", "--samples", 500, "--seed", 1, "--json")
    rows = noguess.survey("9x9/10..34:24", 500, rare=True, seed=1)
    written = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(each["share"], each["estimated"]) for each in written] == [
        (rows[0].share, False),
        (rows[1].share, True),
    ]
