"""The parts of a step: `checker` checks their claims, and here their words are held to those."""

import pickle
import re
from dataclasses import replace
from pathlib import Path

import pytest

import checker
import noguess
from boards import random_boards

CELLS = r"((?:\(\d+,\d+\)(?:, | and )?)+)"


def cells_in(text):
    return {tuple(map(int, cell)) for cell in re.findall(r"\((\d+),(\d+)\)", text)}


def player_before(step, shape="grid"):
    position = step.position
    around = checker.neighbours(shape, position.height, position.width)
    around = checker.without(checker.cells_with("~", position.rows), around)
    numbers, blank = checker.numbers_in(position.rows), checker.cells_with("S", position.rows)
    player = checker.Player(around, position.mines, numbers, blank)
    player.found |= position.flags
    return player


def names_of(step):
    return [*step.clues, *[checker.TOTAL] * step.uses_total]


def assert_words_hold(step, shape="grid"):
    player, groups = player_before(step, shape), {}
    for part in step.parts:
        text = part.text
        assert len(text.split()) <= 60
        assert "No short argument" not in text
        assert not re.search(r"\b[Tt]he \d\b(?! at| undecided|-)", text)
        named = re.findall(r"[Tt]he (\d+) at (\(\d+,\d+\))(?: needs (\d+))?", text)
        for number, where, needs in named:
            (clue,) = cells_in(where)
            assert clue in part.clues
            assert int(number) == player.shown[clue]
            assert not needs or int(needs) == player.constraint(clue)[1]
        assert len(named) == len(part.clues) or "The same argument" in text

        if part.group and part.group not in groups:
            assert text.endswith(f"Call these cells group {part.group}.")
        assert not part.group or groups.setdefault(part.group, part.cells) == part.cells
        recalled = {step.parts[place].group for place in part.rests_on}
        assert set(re.findall(r"\b[A-Z]\d*\b", text)) <= recalled | {part.group}

        for terms, result in re.findall(r"(\d+(?: [-+] \d+)+) = (\d+)", text):
            assert sum(map(int, re.findall(r"-?\d+", terms.replace("- ", "-")))) == int(result)
        for left, room in re.findall(r"(\d+) for its (\w+) other cells?, so", text):
            assert left == room.replace("one", "1")
        for cells, kind in re.findall(rf"(?:[Ss]o|:) {CELLS} (?:is|are|would be) (\w+)", text):
            assert cells_in(cells) == part.cells
            assert part.at_least == part.at_most == len(part.cells) * (kind != "safe")
        if part.group and (
            amounts := re.findall(r"(at least|at most|exactly) (?:[-+\d ]+= )?(\d+)", text)
        ):
            word, count = amounts[-1]
            assert word == "at most" or part.at_least == int(count)
            assert word == "at least" or part.at_most == int(count)


@pytest.mark.parametrize(("shape", "mines", "count"), [("grid", 8, 200), ("knight", 6, 30)])
def test_words_agree_with_the_claims_and_the_position(shape, mines, count):
    for board in random_boards(shape, 6, 6, mines, count, seed=1):
        for step in noguess.explain(board):
            assert_words_hold(step, shape)
            if step.uses_total:
                found = len(step.position.flags)
                left = f"{mines} - {found} = {mines - found}"
                assert (left if found else f"has {mines} mines for") in step.text


HARD = {
    "separate groups": ".*....**. *..*.*... .*.*..*.. *........ ......**. "
    "......... .*..*.*.. ...*...*. .*****.*.",
    "can hold only": ".......*. ..*.*...* ....**..* ......... ..*....*. "
    "***....*. .**.**... .*...*... .**...*.*",
    "is wrong": "******... .....*... ........* ..*.....* ......*.* "
    ".......** *..*..... .*.*...*. .*..**.*.",
    "Group A holds": "...**.... ..*....** ........* ***...*.. **.....*. "
    ".......*. *.*.*.**. .....**.. ..*.....*",
}


@pytest.mark.parametrize("argument", HARD)
def test_rare_arguments_hold_too(argument):
    explanation = noguess.explain(noguess.Board.from_rows(HARD[argument].split()), (4, 4))
    checker.replay(explanation)
    step = next(step for step in explanation if argument in step.text and step.size > 2)
    assert_words_hold(step)


@pytest.mark.parametrize("argument", ["is wrong", "Group A holds"])
def test_the_checker_notices_a_part_that_claims_too_much_or_cites_too_little(argument):
    explanation = noguess.explain(noguess.Board.from_rows(HARD[argument].split()), (4, 4))
    step = next(step for step in explanation if argument in step.text)
    player = player_before(step)
    for part in step.parts:
        own = list(map(player.constraint, names_of(part)))
        checker.check_part(part, step.parts, own)
        faults = [(replace(part, at_least=part.at_most + 1), own)]
        faults += [(replace(part, rests_on=()), own)] * bool(part.rests_on and not part.supposing)
        faults += [(part, [])] * bool(own)
        faults += [(replace(part, supposing=()), own)] * bool(part.supposing and not own)
        for faulty, constraints in faults:
            with pytest.raises(AssertionError):
                checker.check_part(faulty, step.parts, constraints)


def test_a_part_that_is_too_long_counts_its_cells(monkeypatch):
    assert str(noguess.hint(["0H", "HH"])).startswith("The 0 at (0,0) touches no mine, so (0,1), ")
    monkeypatch.setattr("noguess.explaining.sentences._MOST_WORDS", 10)
    assert noguess.hint(["0H", "HH"]).steps[0].text.endswith("so 3 cells are safe.")


def test_a_step_with_no_argument_says_so(monkeypatch):
    monkeypatch.setattr("noguess.explaining.arguments._LINKS_TRIED", 0)
    explanation = noguess.explain(noguess.Board.from_rows(["....", "....", "*..*"]), (0, 0))
    checker.replay(explanation)
    assert "No short argument was found" in explanation[0].text


def test_released_pickles_have_parts_and_new_steps():
    path = Path(__file__).parents[1] / "released" / "0.1.0" / "values.pickle"
    values = {name: pickle.loads(each) for name, each in pickle.loads(path.read_bytes()).items()}
    steps = [values["step"], *values["explanation"], *values["hint"].steps]
    assert "1-2-1" in {step.pattern for step in steps}
    for step in [*steps, *values["hint"].new_steps]:
        player_before(step).follow(step, names_of(step))
        assert_words_hold(step)
