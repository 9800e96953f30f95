"""The proof for one cell, held to every layout of small positions and replayed from the rules."""

import json
import pickle
import random

import pytest

import checker
import noguess
from boards import DEPTHS, SMALL, random_positions
from compiler.interpreter import interpreted
from fitting import every_layout, mines_of, player_of
from noguess import Position
from tuning import tuned


def proves(player, step):
    return set().union(*player.proves([*step.clues, *[checker.TOTAL] * step.uses_total]))


def take(player, step):
    player.blank |= step.safe_cells
    player.found |= step.mine_cells


def follow(hint, steps):
    """Each step holds, has no clue to spare, and proves something that a later one needs."""
    player = player_of(hint.position)
    player.found |= steps[0].position.flags
    assert player.found <= noguess.deduce(hint.position).mine_cells & hint.position.flags
    for step in steps:
        assert hint.cell in player.undecided and player.sees(step.position)
        names = [*step.clues, *[checker.TOTAL] * step.uses_total]
        safe, mines = player.proves(names)
        assert step.safe_cells <= safe and step.mine_cells <= mines
        for name in names:
            fewer = player.proves([other for other in names if other != name])
            assert not (step.safe_cells | step.mine_cells) & set().union(*fewer)
        player.follow(step, names)
        take(player, step)
    assert hint.cell not in player.undecided

    for spared in steps[:-1]:
        player = player_of(hint.position)
        player.found |= steps[0].position.flags
        holds = True
        for step in steps:
            if step is not spared:
                holds &= step.safe_cells | step.mine_cells <= proves(player, step)
                take(player, step)
        assert not holds


def easiest(position, cell):
    """The least k for which steps of k constraints reach the cell, or 5 if 4 do not."""
    player, depth = player_of(position), 0
    while cell in player.undecided:
        size, proofs = player.easiest(4)
        if size is None:
            return 5
        depth = max(depth, size)
        player.blank.update(*(safe for safe, _ in proofs))
        player.found.update(*(mines for _, mines in proofs))
    return depth


@pytest.mark.parametrize(("shape", "width", "height", "mines"), SMALL[:-1])
def test_each_cell_has_a_proof_or_two_layouts(shape, width, height, mines):
    rng, lengths = random.Random(1), set()
    for told in random_positions(shape, width, height, mines, 14):
        untold = Position(told.rows, None, shape)
        position = untold if len(told.covered) < 11 and rng.random() < 0.4 else told
        layouts, by_clues = every_layout(position), noguess.deduce(untold)
        for cell in sorted(position.covered):
            hint, kinds = noguess.hint(position, cell=cell), {cell in mines for mines in layouts}
            lengths.add(len(hint.steps))
            if len(kinds) == 2:
                safe, mined = map(mines_of, hint.layouts)
                assert not hint and {safe, mined} <= set(layouts) and cell in mined - safe
                continue
            assert cell in (hint.mine_cells if True in kinds else hint.safe_cells)
            assert hint and not hint.layouts
            follow(hint, hint.steps)
            follow(hint, hint.new_steps)
            if rng.random() < 0.2:
                is_local = cell in by_clues.safe_cells | by_clues.mine_cells
                assert hint.depth <= easiest(untold if is_local else position, cell)
    assert {0, 1, 2, 3} <= lengths


def test_hard_positions_from_games():
    depths = set()
    for board in list(noguess.read(DEPTHS))[::3]:
        position = max(noguess.explain(board), key=lambda step: step.size).position
        hint = noguess.hint(position, cell=max(noguess.deduce(position).safe_cells))
        follow(hint, hint.new_steps)
        depths.add(hint.depth)
    assert depths == {1, 2, 3, 4, 5}


def test_the_proof_keeps_near_the_cell_and_may_rest_on_a_safe_one():
    hint = noguess.hint(["01H1H1H1H1H10"], cell=(0, 8))
    assert [step.clues for step in hint.steps] == [((0, 11),), ((0, 9),)]
    hint = noguess.hint(["01H1H1H"], cell=(0, 6))
    assert [sorted(step.safe_cells) for step in hint.steps] == [[], [(0, 4)], []]
    assert hint.steps[-1].position.rows == ("01F1S1H",)
    assert str(pickle.loads(pickle.dumps(hint))) == str(hint)


def test_flags():
    hint = noguess.hint(["01F1H"], cell=(0, 4))
    assert (len(hint.steps), len(hint.new_steps)) == (2, 1)
    flagged = noguess.hint(["01F1H1F"], cell=(0, 2))
    assert flagged.new_steps == flagged.steps and flagged.mine_cells == {(0, 2)}
    assert not noguess.hint(["F1H"], cell=(0, 2))
    assert noguess.hint(["F1H"], cell=(0, 2), trust_flags=True).safe_cells == {(0, 2)}


def test_two_layouts_look_real_and_differ_little():
    view = ["1" + "H" * 29, *["H" * 30] * 15]
    for cell in ((0, 1), (9, 9)):
        safe, mined = (board.layout for board in noguess.hint(view, 99, cell=cell).layouts)
        assert (safe != mined).sum() == 2 and 0 < safe.sum(axis=1).min() < safe.sum(
            axis=1
        ).max() < 15


def test_no_budget_changes_a_proof():
    positions = list(random_positions(*SMALL[0], 3))

    def proofs(some):
        return [noguess.hint(it, cell=cell).steps for it in some for cell in sorted(it.covered)]

    expected = proofs(positions)
    for tuning in ("counting", "SAT", "cases"):
        with tuned(tuning):
            assert proofs(positions) == expected
    with interpreted():
        found = proofs(positions[:1])
    assert found == expected[: len(found)]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [((0, 1), "already open"), ((0, 4), "already open"), ((1, 0), "off the"), ((0, 3), "a hole")],
)
def test_only_a_covered_cell_can_be_asked_about(cell, cause):
    with pytest.raises(noguess.InputError, match=cause):
        noguess.hint(Position(["F1H~S"]), cell=cell)


def test_other_refusals():
    with pytest.raises(noguess.InputError, match="trusted"):
        noguess.hint(["F1H"], cell=(0, 0), trust_flags=True)
    with pytest.raises(noguess.InputError, match="No layout fits"):
        noguess.hint(["01H", "02H"], cell=(0, 2))


def test_the_command(run, tmp_path):
    def asked(cell, *options):
        return run("hint", "-", "--cell", cell, *options, stdin="01H1HH1H\n")

    for cell, outcome, status in (("0,2", "mine", 0), ("0,4", "safe", 0), ("0,5", "undecided", 1)):
        done = asked(cell, "--json")
        record = json.loads(done.stdout)
        assert (done.returncode, record["outcome"]) == (status, outcome)
        assert (bool(record["steps"]), len(record["layouts"])) == (not status, 2 * status)
        assert asked(cell, "--format", "csv").returncode == status
        assert asked(cell, "--output", f"{outcome}.svg").returncode == status
    assert "If (0,5) is a mine" in (tmp_path / "undecided.svg").read_text()
    assert "0,4 is safe" in asked("0,4").stdout and "If (0,5) is safe" in asked("0,5").stdout
    for options in (["0,1"], ["9,9"], ["x"], ["0,2", "--all"], ["0,2", "--spoiler-free"]):
        assert asked(*options).returncode == 2
