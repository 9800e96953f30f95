"""The recipes that are not doctests, run as the manual prints them."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import noguess

PAGE = (Path(__file__).parents[2] / "docs" / "recipes.md").read_text()


def command_for(output):
    return re.search(rf"\$ noguess (.*--output {output})\n", PAGE)[1].split()


def block_in(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


@pytest.mark.skipif(not shutil.which("node"), reason="There is no node.")
def test_a_pool_read_from_javascript(run):
    assert run(*command_for("pool.jsonl")).returncode == 0
    Path("pool.mjs").write_text(block_in("js"))
    Path("game.mjs").write_text("""
        import { readFileSync } from "node:fs";
        import { readPool } from "./pool.mjs";
        const boardFor = readPool(readFileSync("pool.jsonl", "utf8"));
        for (let cell = 0; cell < 81; cell++)
          console.log(JSON.stringify(boardFor(Math.floor(cell / 9), cell % 9)));
    """)
    lines = subprocess.check_output(["node", "game.mjs"], text=True).splitlines()
    assert len(lines) == 81
    for cell, line in enumerate(lines):
        board = noguess.Board.from_rows(json.loads(line), start=divmod(cell, 9))
        assert board.numbers[board.start] == 0
        assert noguess.verify(board)


def test_a_training_set_split_by_difficulty(run):
    assert run(*command_for("boards.parquet")).returncode == 0
    exec(block_in("py"), {})
    every = []
    for difficulty in ("easy", "medium", "hard", "extreme"):
        train, test = (
            list(noguess.read(f"{difficulty}-{part}.parquet")) for part in ("train", "test")
        )
        assert set(noguess.rate_many(train + test).difficulty) == {difficulty}
        assert len(test) == round(0.2 * len(train + test))
        every += train + test
    assert len(set(every)) == len(every) == 2000
