import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def samples():
    folder = Path(__file__).parents[2] / "shared" / "samples"
    if not folder.is_dir():
        pytest.skip("There is no ../shared/samples.")
    return folder


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    """Runs the command in this process, in an empty folder, which is far quicker than a new one."""
    from noguess.cli.main import app

    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        given = tmp_path / ".stdin"
        given.write_bytes(stdin.encode())
        capfd.readouterr()
        with given.open() as stream, pytest.raises(SystemExit) as ended:
            monkeypatch.setattr(sys, "stdin", stream)
            app([str(argument) for argument in arguments], prog_name="noguess")
        return subprocess.CompletedProcess(arguments, ended.value.code, *capfd.readouterr())

    return run


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("There is no chromium.")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
