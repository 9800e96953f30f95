"""How the engine's library is found, checked and loaded. Each test needs a process of its own."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import noguess
from noguess.engine.native import library

SUPPORT = Path(__file__).parents[1] / "support"
PACKAGE = Path(noguess.__file__).parent
MANIFEST = json.loads((library.FOLDER / library.MANIFEST).read_text())


def python(*arguments, path=PACKAGE.parent, **environment):
    environment = {**os.environ, "PYTHONPATH": str(path), **environment}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def printed(code):
    done = python("-c", code)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def copy(tmp_path):
    """A copy of the package and the compiler, to spoil."""
    ignored = shutil.ignore_patterns("__pycache__", "js")
    return shutil.copytree(PACKAGE.parent, tmp_path / "solver", ignore=ignored) / "noguess"


def rewrite(paths, change):
    for path in paths:
        path.write_bytes(change(path.read_bytes()))


def libraries(package):
    return list((package / "engine" / "native" / "compiled").glob("noguess.*"))


def manifest(package):
    return [package / "engine" / "native" / "compiled" / library.MANIFEST]


def flip_a_bit(whole):
    return whole[:50_000] + bytes([whole[50_000] ^ 1]) + whole[50_001:]


def for_another_processor(text):
    return text.replace(library.this_platform().encode(), b"linux-riscv64")


DAMAGE = {
    "emptied": (libraries, lambda whole: b"", "is damaged"),
    "cut short": (libraries, lambda whole: whole[: len(whole) // 2], "is damaged"),
    "one bit of code": (libraries, flip_a_bit, "is damaged"),
    "half a manifest": (manifest, lambda whole: whole[:40], "cannot be loaded"),
    "an empty manifest": (manifest, lambda whole: b"{}", "cannot be loaded"),
    "another processor": (manifest, for_another_processor, "built for linux-riscv64"),
    "an edited kernel": (
        lambda package: [package / "engine" / "vector" / "rules.py"],
        lambda whole: whole + b"\n",
        "rules.py has changed since the engine was built. Run `make engine`",
    ),
}


def assert_refused(package, words, tmp_path, **environment):
    output = tmp_path / "boards.jsonl"
    done = python(
        "-m", "noguess", "generate", "--output", output, path=package.parent, **environment
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (70, "", 1)
    assert words in done.stderr
    assert not list(tmp_path.glob("boards*"))


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_engine_gets_one_line_and_status_70(copy, tmp_path, damage):
    files, change, words = DAMAGE[damage]
    rewrite(files(copy), change)
    assert_refused(copy, words, tmp_path)


def test_so_does_a_missing_one(copy, tmp_path):
    shutil.rmtree(copy / "engine" / "native" / "compiled")
    assert_refused(copy, "The engine lacks", tmp_path)


def test_so_does_an_unknown_set_of_instructions(tmp_path):
    assert_refused(PACKAGE, "must be one of baseline", tmp_path, NOGUESS_INSTRUCTIONS="mmx")


@pytest.mark.parametrize("instructions", library.allowed_instructions(library.load().code))
def test_every_set_of_instructions_makes_the_pinned_boards(instructions):
    if instructions not in MANIFEST["instructions"]:
        pytest.skip("`make test ALL=1` builds it.")
    done = python(SUPPORT / "pinned.py", NOGUESS_INSTRUCTIONS=instructions)
    assert f"{instructions}: the pinned boards are right" in done.stdout, done.stderr


def test_no_work_loads_a_compiler_or_writes_a_file():
    code = """
import sys
sys.dont_write_bytecode, written = True, []
sys.addaudithook(lambda event, it: event == "open" and it[2] & 3 and written.append(it[0]))
import noguess
board = noguess.generate("40x70/300", difficulty="medium", method="walk", proposals=5)
noguess.rate(board).score, noguess.best_guess("?1?/???", 1), noguess.autoplay("beginner", 3)
print(written, {"compiler", "llvmlite", "numba", "ziglang"} & set(sys.modules))
"""
    assert printed(code) == "[] set()\n"


def test_help_loads_nothing_heavy():
    code = """
import sys
from noguess.cli.main import COMMANDS, app
for command in ([], *([name] for name in COMMANDS)):
    app([*command, "--help"], standalone_mode=False)
assert not {"networkx", "pysat"} & set(sys.modules)
"""
    assert "--first-click" in printed(code)


def test_after_warm_up_a_game_loads_nothing():
    code = """
import sys, noguess
noguess.warm_up()
assert "pysat" in sys.modules
verify, loaded = noguess.verify, set(sys.modules)
for preset in ("beginner", "intermediate", "expert", "evil"):
    game = noguess.Game(preset)
    print(bool(game.open((0, 0)) and verify(game.board)))
assert set(sys.modules) == loaded, set(sys.modules) - loaded
"""
    assert printed(code) == "True\n" * 4


def test_after_warm_up_a_first_click_runs_no_pilot():
    code = """
import noguess
from noguess.generation import methods
hexes, steep = {"shape": "hex", "seed": 1}, {"bbbv": (300, None), "start": (2, 2)}
noguess.warm_up("beginner", **hexes)
noguess.warm_up("expert", **steep)
pilots = methods.resolve.cache_info().misses
for game in (noguess.Game("beginner", **hexes), noguess.Game("expert", **steep)):
    game.open((4, 4))
    print(game.board.method)
assert methods.resolve.cache_info().misses == pilots
"""
    assert printed(code).split() == ["reject", "walk"]
