"""The guesser's foresight, against lists of every layout."""

import math
from functools import cache

import numpy as np
import pytest

import oracle
from noguess.binding import structs
from noguess.binding.workspace import Engine
from noguess.engine.counting.space import SILENT
from noguess.engine.guessing import endgame, features
from noguess.engine.guessing.choice import FREE, PLAYED_OUT, SCORED
from noguess.engine.guessing.play import Player, new_player
from noguess.engine.interface import COVERED
from noguess.model.deadline import Deadline
from noguess.model.shape import Shape
from noguess.model.starts import GAME
from noguess.playing.strategies import BEST, SAFEST
from probes_of_guessing import choose_guess, wins_after

HEIGHT, WIDTH, MINES = 4, 5, 5
SCORING = BEST._replace(most_layouts=0, most_played_out=0, margin=0.0)
ONE_MOVE = SCORING._replace(second_weights=SAFEST.second_weights)


@pytest.fixture(scope="module", autouse=True)
def _compiled():
    pytest.importorskip("compiler.building", exc_type=ImportError).bind("probes_of_guessing")


@cache
def own_engine():
    return Engine.lent(Shape(9, 9), Deadline(math.inf))


def guesser_for(shape, strategy):
    """It lasts until the next."""
    from compiler.inspecting import record_in

    address = own_engine().call(new_player, structs.of_rules(shape, GAME), strategy)
    return record_in(address, Player).guesser


def stuck_views(count, strategy=ONE_MOVE):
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
            guesser = guesser_for(shape, strategy)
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
        assert circuit.used["layouts"][0] == pytest.approx(len(fitting))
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


def parts_after(cell, layouts):
    """The layouts in which a cell is safe, split by its number."""
    numbers = sorted(set(layouts[:, cell].tolist()))
    return [layouts[layouts[:, cell] == number] for number in numbers if number >= 0]


def outlook(cell, layouts):
    """If a cell is safe: the chance that its number clears no other, and how many it clears."""
    was_doubtful = (layouts < 0).any(axis=0) & (np.arange(layouts.shape[1]) != cell)
    parts = parts_after(cell, layouts)
    cleared = np.array([(was_doubtful & (part >= 0).all(axis=0)).sum() for part in parts])
    sizes = [len(part) for part in parts]
    return np.average(cleared == 0, weights=sizes), np.average(cleared.clip(0, 8), weights=sizes)


def test_the_second_move_is_foreseen_as_the_layouts_have_it():
    clearing = guessing = 0
    for guesser, rule, _, fitting in stuck_views(150, SCORING):
        ahead, survey = guesser.ahead, guesser.survey
        found = ahead.candidates[: ahead.used["candidates"][0]]
        if rule != SCORED or found["is_finalist"].sum() < 2:
            continue
        for place in np.flatnonzero(found["is_finalist"]):
            cell = found["cell"][place]
            is_near = (survey.shown == COVERED) & (survey.region_of == survey.region_of[cell])
            outcomes = ahead.features[place, ahead.odds[place] > 0]
            clues = [cell, *np.flatnonzero(survey.shown >= 0)]
            interior = np.setdiff1d(
                np.flatnonzero(survey.shown == COVERED), survey.neighbours[clues]
            )
            interior = interior[interior != cell]
            for part, told in zip(parts_after(cell, fitting), outcomes, strict=True):
                if len(interior) and (part[:, interior] >= 0).all():
                    continue  # One cell stands for the whole interior, so the features are rough.
                live = [at for at in np.flatnonzero(is_near) if len(parts_after(at, part)) > 1]
                safe = [outlook(at, part) for at in live if (part[:, at] >= 0).all()]
                assert not (safe and told[features.MUST_GUESS])
                if 0 < len(safe) <= 4:
                    stalls, clears = np.transpose(safe)
                    assert told[features.ALL_STALL] == pytest.approx(stalls.prod())
                    assert told[features.HARVEST] == pytest.approx(sum(clears) / (sum(clears) + 3))
                    clearing += 1
                elif told[features.MUST_GUESS]:
                    stalls = pytest.approx(told[features.NEXT_GUESS_STALLS])
                    assert stalls in [outlook(at, part)[0] for at in live]
                    guessing += 1
    assert min(clearing, guessing) > 30


def played_out(layouts, order):
    """The wins of always opening the safest live cell. Ties go to the first in `order`."""
    live = [cell for cell in order if len(parts_after(cell, layouts)) > 1]
    if not live:
        return 1
    cell = min(live, key=lambda cell: (layouts[:, cell] < 0).sum())
    return sum(played_out(part, order) for part in parts_after(cell, layouts))


def test_the_finalist_is_chosen_that_wins_most_when_played_out():
    compared = 0
    for guesser, rule, choice, fitting in stuck_views(200, BEST._replace(most_layouts=0)):
        if rule != PLAYED_OUT or len(fitting) > 150:
            continue
        search, ahead = guesser.endgame, guesser.ahead
        order = search.cells[: search.used["cells"][0]]
        found = ahead.candidates[: ahead.used["candidates"][0]]
        wins = {
            cell: sum(played_out(part, order) for part in parts_after(cell, fitting))
            for cell in found["cell"]
        }
        for cell, expected in wins.items():
            assert wins_after(search, cell, 1) == expected
            assert wins_after(search, cell, endgame.EVERY_CELL) >= expected
        if 1 < len(found) <= 4:
            assert wins[choice] == max(wins.values())
            compared += 1
    assert compared > 15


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
