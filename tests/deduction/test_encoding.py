"""SAT always finishes, and hears the clock and Ctrl-C while it runs."""

import _thread
import random
import signal
import subprocess
import sys
import threading
from functools import partial
from itertools import combinations
from signal import SIGINT, default_int_handler

import pytest

from noguess import GaveUpError
from noguess.deduction import encoding
from noguess.deduction.constraints import Constraint, cells_of, with_count
from noguess.deduction.encoding import layout_of
from noguess.model.deadline import Deadline


def pigeonhole(holes):
    """One pigeon too many. Each hole has a spare cell, which is a mine if the hole is empty."""
    rows = [range(row * holes, (row + 1) * holes) for row in range(holes + 2)]
    groups = [*rows[:-1], *zip(*rows, strict=True)]
    return frozenset(Constraint(frozenset(cells), 1) for cells in groups)


def assert_the_search_stops():
    for thread in threading.enumerate():
        if thread.name == "noguess-search":
            thread.join(30)
            assert not thread.is_alive()


def test_a_formula_that_stalls_in_slices_is_refuted():
    assert layout_of(pigeonhole(7), Deadline(30)) is None


def test_a_hopeless_search_ends_at_the_deadline():
    with pytest.raises(GaveUpError):
        layout_of(pigeonhole(20), Deadline(0.1))
    assert_the_search_stops()


def test_a_hopeless_search_ends_at_ctrl_c(request):
    # A suite that was started in the background ignores the signal.
    request.addfinalizer(partial(signal.signal, SIGINT, signal.signal(SIGINT, default_int_handler)))
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        layout_of(pigeonhole(20), Deadline(30))
    assert_the_search_stops()


def test_an_ordinary_hint_loads_neither_sat_nor_networkx():
    program = """import noguess, sys
print(noguess.hint(["000", "121", "HHH"], 2).depth, {"networkx", "pysat"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "2 set()\n"


def test_the_balance_of_clues_and_count_rules_out_no_layout(monkeypatch):
    monkeypatch.setattr(encoding, "_MOST_CELLS_COUNTED_UNAIDED", 0)
    rng, fits = random.Random(1), set()
    for _ in range(150):
        actual = frozenset(rng.sample(range(9), rng.randint(1, 8)))
        groups = [frozenset(rng.sample(range(9), rng.randint(2, 5))) for _ in range(5)]
        clues = frozenset(Constraint(cells, len(cells & actual)) for cells in groups)
        for count in range(len(cells := cells_of(clues)) + 1):
            layouts = [
                mines
                for mines in map(frozenset, combinations(cells, count))
                if all(len(mines & clue.cells) == clue.mines for clue in clues)
            ]
            counted = with_count(clues, count)
            found = list(encoding.varied_layouts(counted, set(), set(), Deadline(60)))
            assert set(found) <= set(layouts)
            for cell in cells:
                assert {cell in each for each in found} == {cell in each for each in layouts}
            fits.add(bool(layouts))
    assert fits == {True, False}
