"""What Hatch runs to put the engine in a wheel, or in the checkout for an editable install."""

import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_SOLVER = Path(__file__).parents[1]


class EngineHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        if version == "editable":
            _compile()
            return
        sys.path.insert(0, str(_SOLVER))
        from compiler.targets import PLATFORMS
        from noguess.engine.native.library import this_platform

        platform = os.environ.get("NOGUESS_PLATFORM") or this_platform()
        _compile("--platform", platform, "--output", self._folder.name)
        build_data["force_include"][self._folder.name] = "noguess/engine/native/compiled"
        build_data |= {"pure_python": False, "tag": f"py3-none-{PLATFORMS[platform].wheel_tag}"}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()


def _compile(*options: str) -> None:
    command = [sys.executable, "-m", "compiler", *options]
    with subprocess.Popen(command, cwd=_SOLVER, stderr=subprocess.PIPE, text=True) as process:
        for line in process.stderr or ():
            _show(line)
    if process.returncode:
        sys.exit("The noguess engine could not be built. The lines above say why.")


def _show(line: str) -> None:
    """pip hides a build's output unless it fails, so a terminal is told directly."""
    print(line, end="", file=sys.stderr, flush=True)
    if not sys.stderr.isatty():
        with suppress(OSError), Path("CONOUT$" if os.name == "nt" else "/dev/tty").open("w") as tty:
            tty.write(f"\r{line}")
