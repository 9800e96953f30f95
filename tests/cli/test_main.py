"""How commands are loaded, and how they end."""

import errno
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import noguess
from noguess.cli import console, main

BOARD = "..*\n...\n...\n"
POSITION = "000\n121\nHHH\n"


def python(code, *arguments, stdin=""):
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


@pytest.mark.parametrize("error", [EOFError, typer.Abort, MemoryError, OSError, ImportError])
@pytest.mark.parametrize(
    "place",
    [
        "noguess.cli.verify.report_on",
        "noguess.cli.main.importlib.import_module",
        "noguess.cli.main.TyperGroup.parse_args",
    ],
)
def test_an_unexpected_exception_is_a_bug_and_no_verdict(run, monkeypatch, place, error):
    with monkeypatch.context() as patch:
        patch.setattr(place, raising(error))
        done = run("verify", "-", stdin=BOARD)
    assert (done.returncode, done.stdout) == (70, "")
    assert error.__name__ in done.stderr
    assert "This is a bug" in done.stderr


@pytest.mark.parametrize("library", ["typer", "numpy"])
def test_a_broken_library_is_no_verdict(library):
    code = f"import sys; sys.modules['{library}'] = None; import noguess.__main__ as it; it.main()"
    done = python(code, "verify", "-", stdin=BOARD)
    assert done.returncode == 70
    assert "This is a bug" in done.stderr


@pytest.mark.parametrize(("platform", "status"), [("win32", 141), ("linux", 2)])
def test_an_invalid_argument_is_a_closed_pipe_on_windows(run, monkeypatch, platform, status):
    assert run("click", "EE", "0,0").returncode == 0  # Its imports must see the real platform.
    with monkeypatch.context() as patch:
        patch.setattr(os, "_exit", sys.exit)
        patch.setattr(console.os, "write", raising(OSError(errno.EINVAL, "Invalid argument")))
        patch.setattr(sys, "platform", platform)
        done = run("click", "EE", "0,0")
    assert done.returncode == status
    assert ("Cannot write" in done.stderr) == (status == 2)


def test_help_lists_every_command(run):
    tasks = run("--help").stdout.split("\n\n")[-5:]
    assert tasks[0].startswith("Make boards:\n  generate ")
    assert tuple(re.findall(r"^  (\w+) ", "\n".join(tasks), re.MULTILINE)) == main.COMMANDS
    assert "..." not in "".join(tasks)
    assert run("verfy").returncode == run("verify").returncode == 2


LIBRARIES = "rich networkx PIL pyarrow matplotlib distributed"
MAKING = "noguess.generation noguess.files.journal concurrent.futures"


@pytest.mark.parametrize(
    ("command", "stdin", "unused"),
    [
        ("--version", "", "numpy noguess.files"),
        ("generate expert", "", "pysat noguess.explaining noguess.probability concurrent.futures"),
        ("verify - --start 2,0", BOARD, f"{MAKING} pysat noguess.explaining noguess.rating"),
        ("rate - --start 2,0", BOARD, f"{MAKING} pysat noguess.explaining noguess.probability"),
        ("hint - --mines 2", POSITION, f"{MAKING} noguess.probability"),
        ("probabilities - --mines 2", POSITION, f"{MAKING} noguess.explaining noguess.rating"),
    ],
    ids=["version", "generate", "verify", "rate", "hint", "probabilities"],
)
def test_a_command_loads_only_what_it_uses(command, stdin, unused):
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    code += "; import noguess.__main__ as it; it.main()"
    done = python(code, *command.split(), stdin=stdin)
    assert done.returncode == 0
    loaded = set(done.stdout.splitlines()[-1].split())
    others = [f"noguess.cli.{name}" for name in main.COMMANDS if name != command.split()[0]]
    unwanted = f"{LIBRARIES} {unused} noguess.playing noguess.views.svg".split()
    assert "noguess.cli.main" in loaded
    by_typer = python("import sys, typer; print(*sys.modules)").stdout.split()  # Some load rich.
    assert sorted(loaded.difference(by_typer) & {*unwanted, *others}) == []


def test_importing_the_package_loads_next_to_nothing():
    loaded = python("import sys, noguess; print(*sys.modules)").stdout.split()
    assert "noguess.pickles" in loaded
    assert not {"numpy", "noguess.model.board"} & set(loaded)


def test_type_checkers_see_the_names_that_programs_do():
    stub = Path(noguess.__file__).with_suffix(".pyi").read_text()
    declared, starred = {}, {}
    exec(stub, declared)
    exec("from noguess import *", starred)
    assert sorted(declared["__all__"]) == noguess.__all__
    assert all(declared[name] is starred[name] for name in noguess.__all__)
    assert set(noguess.__all__) <= set(dir(noguess))
    assert not hasattr(noguess, "generat")
