"""The manual's examples are run, and must print what they show."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import noguess

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def pages_with(text):
    pages = [page for page in PAGES if text in page.read_text()]
    return pytest.mark.parametrize("page", pages, ids=[page.name for page in pages])


@pages_with(">>> ")
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = doctest.testfile(str(page), module_relative=False)
    assert results.attempted > 0
    assert results.failed == 0


@pages_with("```console")
def test_command_examples(page, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, shown = example.partition("\n")
            options = {"cwd": tmp_path, "env": {**os.environ, "PATH": path}}
            done = subprocess.run(command, shell=True, capture_output=True, text=True, **options)
            assert done.returncode in (0, 1), done.stderr
            assert done.stdout.strip() == shown.strip()


def test_every_public_name_is_documented():
    manual = "".join(page.read_text() for page in PAGES)
    assert [name for name in noguess.__all__ if not re.search(rf"[`.]{name}\b", manual)] == []


def test_nothing_says_to_install_the_project_by_its_name():
    """It is on no registry, so that would fetch a stranger's code."""
    by_name = re.compile(
        r"""\b(install|add|npm i|npx|uvx|pipx run)( +-\S+)* +['"`]?noguess(?![/.\w])"""
        r"|noguess\[[a-z,]+\]"
    )
    assert all(map(by_name.search, ["pip install -U 'noguess[gym]'", "npm i noguess"]))
    files = [*ROOT.glob("*.md"), ROOT / "Makefile"]
    for folder in ("docs", "solver", "notebooks", "benchmarks"):
        files += [
            path
            for path in (ROOT / folder).rglob("*")
            if path.suffix in (".md", ".py", ".js", ".ts", ".html", ".ipynb")
            and "node_modules" not in path.parts
        ]
    assert [path for path in files if by_name.search(path.read_text())] == []
