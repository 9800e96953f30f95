"""The build: what an edit compiles again, and kernels as plain Python."""

import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest

import noguess

units = pytest.importorskip("compiler.units")
interpreter = pytest.importorskip("compiler.interpreter")


@pytest.mark.parametrize("unit", units.UNITS, ids=lambda unit: unit.name)
def test_a_units_sources_cover_every_kernel_that_it_imports(unit):
    """Otherwise an edit to the one left out would go unnoticed."""
    code = f"import sys, {', '.join(unit.modules)}\n"
    code += "print(*(it.__file__ for name, it in sys.modules.items() if 'noguess.engine.' in name))"
    loaded = map(Path, subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert {it for it in loaded if it.stem not in ("__init__", "library")} <= set(
        units.sources_of(unit.modules)
    )


def test_an_edit_reaches_only_the_units_that_import_it():
    def reached_by(name):
        path = units.SOLVER / "noguess" / "engine" / name
        return {unit.name for unit in units.UNITS if path in units.sources_of(unit.modules)}

    assert reached_by("text/printing.py") == {"text"}
    assert reached_by("guessing/lookahead.py") == {"guessing"}


def test_an_edit_to_a_comment_builds_nothing(tmp_path):
    texts = ['"""A."""\nx = "b"', '"""Aa."""\nx = "b"  # C.', '"""A."""\nx = "bb"']
    for at, text in enumerate(texts):
        (tmp_path / f"{at}.py").write_text(text)
    first, reworded, changed = (units.code_in(tmp_path / f"{at}.py") for at in range(3))
    assert first == reworded != changed


def test_the_tools_have_one_range_of_versions():
    project = tomllib.loads((units.SOLVER.parent / "pyproject.toml").read_text())
    tools = project["project"]["optional-dependencies"]["engine"]
    assert tools == project["build-system"]["requires"][1:]


WORK = {
    "reject": lambda: list(noguess.generate_many("6x5/5", 2, seed=1, method="reject", workers=1)),
    "repair": lambda: noguess.generate("9x9/25", seed=1, method="repair", workers=1),
    "walk": lambda: noguess.generate("5x5/5", seed=2, proposals=4, shape="hex", workers=1),
    "tiles": lambda: noguess.generate("65x3/4", seed=2, method="reject", workers=1),
    "rate": lambda: noguess.rate(noguess.Board.from_rows(["...*.", ".....", "*...."], (0, 0))),
    "count": lambda: np.nan_to_num(noguess.probabilities("?1??/?2??/????", 4).array).tolist(),
    "hint": lambda: str(noguess.hint("6x5x10\nF2FHHF\nH32HF3\nHFHH3F\n2F4FH2\nHH3F3F")),
    "explain": lambda: str(
        noguess.explain(noguess.generate("7x7/9", seed=3, method="reject", workers=1))
    ),
    "guess": lambda: noguess.best_guess("?1??/?2??/????", 4),
}


@pytest.mark.parametrize("work", WORK)
def test_kernels_give_the_same_as_plain_python_which_checks_bounds(work):
    compiled = WORK[work]()
    with interpreter.interpreted():
        assert WORK[work]() == compiled
