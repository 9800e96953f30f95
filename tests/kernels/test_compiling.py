"""How kernels are compiled and cached. Each test needs a process of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import noguess

TESTS = Path(__file__).parents[1] / "support"


def python(code, path=TESTS, **environment):
    environment = {**os.environ, "PYTHONPATH": str(path), **environment}
    done = subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done


def test_a_generic_processor_makes_the_pinned_boards_within_bounds(tmp_path):
    """This also compiles from nothing, with every index checked."""
    code = """
from pinned import PINNED, digest
for spec, options, expected in PINNED:
    assert digest(spec, **options) == expected, spec
print(len(PINNED))
"""
    options = {"NUMBA_CPU_NAME": "generic", "NUMBA_BOUNDSCHECK": "1"}
    assert python(code, NUMBA_CACHE_DIR=str(tmp_path), **options).stdout == "6\n"


def test_editing_a_callee_changes_its_cached_caller(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(noguess.__file__).parent, tmp_path / "noguess", ignore=ignored)
    kernels = tmp_path / "noguess" / "kernels"
    (kernels / "caller.py").write_text(
        "from noguess.kernels.callee import inner\nfrom noguess.kernels.compiler.jit import entry_point\n"
        "@entry_point\ndef outer(x):\n    return inner(x)\n"
    )
    code = """
from noguess.cli.console import announce_waits
from noguess.kernels.caller import outer
announce_waits()
print(outer(1))
"""
    callee = "from noguess.kernels.compiler.jit import kernel\n@kernel\ndef inner(x):\n    return x + {}\n"
    for added, compiles in [(1, True), (1, False), (20, True)]:
        (kernels / "callee.py").write_text(callee.format(added))
        done = python(code, tmp_path)
        assert done.stdout == f"{1 + added}\n"
        assert ("Compiling" in done.stderr) == compiles


def test_it_works_with_nowhere_to_keep_a_cache():
    code = """
from numba.core import caching
def refuse(self): raise PermissionError
caching._CacheLocator.ensure_cache_path = refuse
import logging, noguess
logging.basicConfig(level="INFO")
print(noguess.click(["EE"], (0, 0)))
"""
    done = python(code)
    assert done.stdout == "[['B', 'B']]\n"
    assert "Compiling" in done.stderr


def test_help_loads_nothing_heavy():
    code = """
import sys
from noguess.cli.main import app
for command in ([], *([command.callback.__name__] for command in app.registered_commands)):
    app([*command, "--help"], standalone_mode=False)
assert not {"numba", "llvmlite", "networkx", "pysat"} & set(sys.modules)
"""
    assert "--first-click" in python(code).stdout


def test_after_warm_up_a_game_loads_nothing():
    code = """
import sys, noguess
from noguess.kernels.compiler import jit
noguess.warm_up()
assert {"networkx", "pysat"} <= set(sys.modules)
jit._load = None
for preset in ("beginner", "intermediate", "expert", "evil"):
    game = noguess.Game(preset)
    print(bool(game.open((0, 0)) and noguess.verify(game.board)))
"""
    assert python(code).stdout == "True\n" * 4


def test_warm_up_takes_the_options_of_a_game():
    code = """
import noguess
from noguess.kernels.compiler import jit
games = [("beginner", {"shape": "hex", "seed": 1}), ("expert", {"bbbv": (250, None), "seed": 1})]
for spec, options in games:
    noguess.warm_up(spec, **options)
jit._load = None
for spec, options in games:
    game = noguess.Game(spec, **options)
    game.open((0, 0))
    print(game.board.method)
"""
    assert python(code).stdout.split() == ["reject", "walk"]
