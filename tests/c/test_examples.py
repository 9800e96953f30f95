"""The programs in solver/c/examples and in the manual compile cleanly, and agree with Python."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import noguess
from c_calls import ROOT, compiled, folder, needs, output_of

EXAMPLES = ROOT / "solver" / "c" / "examples"
DART = ["dart", "--suppress-analytics"]


@pytest.fixture(scope="module")
def board():
    return noguess.generate("beginner", start=(4, 4), seed=7)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    program = tmp_path_factory.mktemp("game") / "game"
    compiled(EXAMPLES / "game.c", program, "-std=c11", "-pedantic")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return lambda *luck: subprocess.Popen([program, "7", *luck], **pipes)


def rows_of(board):
    return ["".join("*" if it < 0 else str(it) for it in row) for row in board.numbers]


def test_the_game_is_won_by_following_its_hints(game):
    with game() as playing:

        def reply_to(move):
            print(move, file=playing.stdin, flush=True)
            return reply()

        def reply():
            text = ""
            while (line := playing.stdout.readline()) and not line.startswith("ROW,COL"):
                text += line
            return text

        reply()
        assert "Open any cell" in reply_to("h")
        assert "no cell" in reply_to("9,0")
        assert "0  F #" in reply_to("f 0,0")
        shown = reply_to("4,4")
        while "#" in shown and "You" not in shown:
            shown = reply_to(re.search(r"Safe: (\d,\d)", reply_to("h"))[1])
        assert shown.endswith("You won.\n")
    assert playing.returncode == 0


def test_the_game_is_lost_on_pythons_mine(game, board):
    row, column = np.argwhere(board.layout)[0]
    with game() as playing:
        assert playing.communicate(f"4,4\n{row},{column}\n")[0].endswith("That was a mine.\n")
    assert playing.returncode == 1


@pytest.mark.parametrize("luck", ["kind", "cruel"])
def test_the_game_has_pythons_luck(game, luck):
    ours = noguess.Game("beginner", luck=luck, seed=7)
    ours.open((0, 0))
    while not (ours.won or ours.lost):  # It takes a needless risk at the end.
        chances = noguess.probabilities(ours.position).array
        is_rash = len(ours.moves) > 3 and np.nanmin(chances) == 0 and (chances % 1 > 0).any()
        cell = np.nanargmax(chances % 1) if is_rash else np.nanargmin(chances)
        ours.open(divmod(int(cell), 9))
    with game(luck) as playing:
        shown = playing.communicate(
            "".join(f"{row},{column}\n" for _, (row, column) in ours.moves)
        )[0]
    assert shown.endswith("You won.\n" if ours.won else "That was a mine.\n")
    assert shown.count("forced guess") == len(ours.forced_guesses)
    assert shown.count("ROW,COL opens") == len(ours.moves)


@pytest.fixture(scope="module")
def expected(board):
    """What the programs in C# and in Dart print."""
    view = np.full((9, 9), -1)
    view[4, 4] = board.numbers[4, 4]
    safe = sorted(9 * row + column for row, column in noguess.hint(view, 10).safe_cells)
    with pytest.raises(noguess.InputError) as refusal:
        noguess.generate("9x9/100", start=(4, 4))
    return [
        *rows_of(board),
        "No guess is needed: yes",
        f"Safe cells: {' '.join(map(str, safe))}",
        f"A mine in the corner: {noguess.probabilities(view, 10).array[0, 0]:.0%}",
        str(refusal.value),
        "Gave up, as it was told to stop.",
    ]


def printed_by(*command):
    paths = dict.fromkeys(("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"), str(folder()))
    return output_of(*command, env=os.environ | paths).splitlines()


def test_c_sharp(expected, tmp_path):
    needs("mcs", "mono")
    program = tmp_path / "Example.exe"
    output_of("mcs", "-warn:4", "-warnaserror", f"-out:{program}", *EXAMPLES.glob("*.cs"))
    assert printed_by("mono", program) == expected


def test_dart(expected):
    needs("dart")
    assert printed_by(*DART, "run", EXAMPLES / "example.dart") == expected


def test_darts_analyzer_has_no_remarks():
    needs("dart")
    sdk = Path(shutil.which("dart")).resolve().parents[1]
    if (sdk / "conda-meta").exists() and not (sdk / "version").exists():
        pytest.skip("conda-forge's Dart lacks its file `version`, so its analyzer cannot start.")
    assert "No issues" in output_of(*DART, "analyze", "--fatal-infos", EXAMPLES)


def test_the_manuals_programs(tmp_path):
    page = (ROOT / "docs" / "c.md").read_text()
    (first, *fragments), shown = (
        re.findall(rf"```{kind}\n(.*?)```", page, re.DOTALL) for kind in ("c", "text")
    )
    (source := tmp_path / "first.c").write_text(first)
    assert output_of(compiled(source, tmp_path / "first")) == shown[0]
    assert shown[0].split() == rows_of(noguess.generate("beginner", start=(3, 3), seed=7))

    (stopping,) = fragments
    source.write_text(f'#include "noguess.h"\n{stopping}\nint main(void) {{ return 0; }}\n')
    compiled(source, tmp_path / "stopping")
