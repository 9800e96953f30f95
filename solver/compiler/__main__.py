"""Builds the engine: by default in this checkout, and only for this processor."""

import argparse
import ctypes
import tempfile
from pathlib import Path

from compiler import building, linking
from compiler.targets import PLATFORMS, Platform
from noguess.engine.native import library


def main() -> None:
    parser = argparse.ArgumentParser("python -m compiler", description=__doc__)
    add = parser.add_argument
    add("--platform", choices=PLATFORMS, default=library.this_platform())
    add("--all", action="store_true", help="for every processor of the platform")
    add("--output", type=Path, metavar="FOLDER", help="as for a wheel: implies --all")
    given = parser.parse_args()
    if given.platform not in PLATFORMS:
        parser.error(f"noguess runs on {', '.join(PLATFORMS)}, and this is {given.platform}.")
    if given.platform != library.this_platform() and not given.output:
        parser.error("Another platform's engine needs an --output.")

    platform = PLATFORMS[given.platform]
    instructions = platform.instructions if given.all or given.output else _best_here(platform)
    folder = given.output or library.FOLDER
    building.build(platform, instructions, folder, building.tell, in_checkout=not given.output)


def _best_here(platform: Platform) -> tuple[str, ...]:
    """Ask a library that has no kernels."""
    exports = [library.BEST_INSTRUCTIONS]
    objects = building.object_files(platform, [], building.tell, exports)
    code = linking.shared_library(platform, objects, exports)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        (path := Path(folder, f"empty{platform.suffix}")).write_bytes(code)
        return library.allowed_instructions(ctypes.CDLL(str(path)))[-1:]


if __name__ == "__main__":
    main()
