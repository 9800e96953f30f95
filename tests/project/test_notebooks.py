"""`make notebooks` runs them all in place. This checks that each can be copied alone."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def code_cells(path):
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def test_no_notebook_has_a_file_beside_it_to_lean_on():
    others = [path for path in NOTEBOOKS.iterdir() if path.is_file() and path.suffix != ".ipynb"]
    assert [path.name for path in others if not path.name.startswith(".")] == ["README.md"]


def test_every_notebook_sets_itself_up_in_an_empty_folder(tmp_path):
    pytest.importorskip("matplotlib")
    pytest.importorskip("pandas")
    first_cells = [code_cells(path)[0] for path in sorted(NOTEBOOKS.glob("*.ipynb"))]
    assert len(first_cells) >= 4
    script = "import sys\nfor cell in sys.argv[1:]: exec(cell, {})"
    environment = os.environ | {"NOTEBOOKS_SMALL": "1", "MPLBACKEND": "agg"}
    command = [sys.executable, "-c", script, *first_cells]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
