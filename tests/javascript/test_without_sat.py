"""The stand-ins for SAT, run in Python and held to SAT's answers."""

import random

import pytest

from noguess.deduction import counting, layouts
from noguess.deduction.constraints import Constraint, components
from noguess.deduction.prover import Prover
from noguess.javascript import without_sat
from noguess.model.deadline import Deadline
from noguess.model.errors import TangleError

EXACT_COUNT = counting.chances


@pytest.fixture(params=[99, 2], ids=["counted at once", "split into cases"])
def by_counting(request, monkeypatch):
    """Counts as the translation does, and finds any more than so many clues too tangled."""

    class Original:
        @staticmethod
        def chances(clues, *others, **keywords):
            if len(clues) > request.param:
                raise TangleError
            return EXACT_COUNT(clues, *others, **keywords)

        proved_by_counting = staticmethod(counting.proved_by_counting)
        layout_by_counting = staticmethod(counting.layout_by_counting)

    monkeypatch.setattr(without_sat, "counting", Original)
    monkeypatch.setattr(counting, "chances", without_sat.chances_by_cases)


def questions():
    rng = random.Random(1)
    for _ in range(60):
        mines = set(rng.sample(range(14), rng.randrange(8)))
        groups = [frozenset(rng.sample(range(11), rng.randint(1, 4))) for _ in range(5)]
        slip = [0] * 9 + [1]  # Then often nothing fits.
        clues = {Constraint(g, min(len(g), len(g & mines) + rng.choice(slip))) for g in groups}
        yield clues, Constraint(frozenset(range(14)), len(mines))


def test_layouts_and_proved_cells_are_those_of_sat(by_counting):
    fitted = 0
    for clues, total in questions():
        for told in (None, total):
            layout = without_sat.any_layout(clues, told, Deadline(60))
            assert (layout is None) == (layouts.any_layout(clues, told, Deadline(60)) is None)
            if layout is None:
                continue
            fitted += 1
            assert all(
                len(cells & layout) == mines for cells, mines in [*clues, *filter(None, [told])]
            )
            parts = [
                without_sat.CountedComponent(part, Deadline(60))
                for part in components(clues, Deadline(60))
            ]
            proved = {cell: is_mine for part in parts for cell, is_mine in part.proved.items()}
            if told:
                proved = without_sat.prove_by_total(parts, told, Deadline(60))
            assert proved == Prover(Deadline(60)).all_proved(clues, told)
    assert 70 < fitted < 115
