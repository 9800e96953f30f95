"""The guesser's foresight, against lists of every layout."""

import numpy as np
import pytest

import oracle
from noguess.kernels.counting.space import COVERED, SILENT
from noguess.kernels.guessing.choice import FREE, SCORED, choose_guess
from noguess.model.shape import Shape
from noguess.playing.strategies import BEST, guesser_for

HEIGHT, WIDTH, MINES = 4, 5, 5


def stuck_views(count):
    """Each is a guesser that has chosen, its rule and cell, and the layouts that fit, by cell."""
    every = oracle.every_layout(HEIGHT, WIDTH, MINES).reshape(-1, HEIGHT * WIDTH)
    shape, rng = Shape(WIDTH, HEIGHT), np.random.default_rng(1)
    while count:
        truth, fitting = every[rng.integers(len(every))], every
        opened = np.zeros(len(truth), bool)
        safe = np.isin(np.arange(len(truth)), rng.choice(np.flatnonzero(truth >= 0), 2))
        while (safe != opened).any():
            opened = safe
            fitting = fitting[(fitting[:, opened] == truth[opened]).all(axis=1)]
            safe = (fitting >= 0).all(axis=0)
        if len(fitting) > 1:
            proved = (fitting < 0).all(axis=0)
            lacking = truth - shape.count_around(proved.reshape(HEIGHT, WIDTH)).ravel()
            guesser = guesser_for(shape, BEST._replace(most_layouts=0, margin=0.0))
            fewer = guesser.ahead.candidates[: rng.integers(1, 6)]
            guesser = guesser._replace(ahead=guesser.ahead._replace(candidates=fewer))
            guesser.survey.shown[:] = np.select([opened, proved], [lacking, SILENT], COVERED)
            cell, rule = choose_guess(guesser, MINES - int(proved.sum()))
            yield guesser, rule, cell, fitting
            count -= 1


def test_the_circuit_foresees_each_number_and_the_chances_after_it():
    outcomes = 0
    for guesser, rule, _, fitting in stuck_views(150):
        if rule != SCORED:
            continue
        ahead, circuit, survey = guesser.ahead, guesser.circuit, guesser.survey
        cells = ahead.candidates["cell"][: ahead.used["candidates"][0]]
        for cell, odds in zip(cells, ahead.odds, strict=False):
            around = [other for other in survey.neighbours[cell] if other < HEIGHT * WIDTH]
            proved = sum(survey.shown[other] == SILENT for other in around)
            parts = [fitting[fitting[:, cell] == proved + number] for number in range(9)]
            assert odds == pytest.approx([len(part) / len(fitting) for part in parts])
            assert sum(map(bool, map(len, parts))) > 1
        if len(cells) < len(ahead.candidates):
            continue
        for number, part in enumerate(parts):  # It stopped at this cell, and still has its chances.
            for other in np.flatnonzero(survey.shown == COVERED) if len(part) else ():
                found = circuit.chances[number, circuit.group_of[other], int(other in around)]
                expected = (part[:, other] < 0).mean()
                assert other == cell or found == pytest.approx(expected, rel=1e-9, abs=0)
            outcomes += len(part) > 0
    assert outcomes > 200


def test_a_free_guess_is_a_mine_only_in_layouts_that_have_a_twin():
    free = [(cell, fitting) for _, rule, cell, fitting in stuck_views(600) if rule == FREE]
    assert len(free) > 10
    for cell, fitting in free:
        others = fitting[fitting[:, cell] >= 0]
        for layout in fitting[fitting[:, cell] < 0]:
            assert ((others == layout) | (others < 0) | (layout < 0)).all(axis=1).any()


def test_a_corner_is_excused_its_share_of_the_fifty_fifties_around_it():
    guesser = guesser_for(Shape(9, 9), BEST)
    guesser.survey.shown[:] = COVERED
    assert choose_guess(guesser, 20) in [(corner, SCORED) for corner in (0, 8, 72, 80)]
    # It is in two dominoes (3 mines, 1 safe cell) and a block (3, 2), and flanks two more (5, 1).
    domino = 20 * 19 * 18 * 61 / (81 * 80 * 79 * 78)
    block, flanked = domino * 60 / 77, domino * 17 * 16 / (77 * 76)
    assert guesser.survey.excused[0] == pytest.approx(2 * domino + block + 2 * flanked)
