"""Builds the C library: noguess.h, libnoguess.a and the shared library."""

import argparse
from pathlib import Path

from compiler import building, linking
from compiler.targets import C_PLATFORMS, Platform, Version
from compiler.units import ONLY_FOR_PYTHON, SOLVER
from noguess.engine.native import library

HEADER = SOLVER / "c" / "noguess.h"
FOLDER = SOLVER.parent / "build" / "c"

# The shared library must fit in 1 MB, so it gets only some of Python's versions. A board whose
# frame is missing is played in a larger frame, in tiles or by the table kernel. That is slower, but
# every answer is the same.
_FRAMED = {
    *(f"vector grid{sides}" for sides in ("16x16", "16x32", "32x32")),
    "vector hex16x32",
    "vector-rating grid16x16",
    "vector-rating grid16x32",
    "tiled grid32x32",
}
# On x86-64, that space is shared by three sets of instructions. Each also has those before it.
_ON_X86 = {
    "baseline": {"vector grid16x32", "vector grid32x32"},
    "avx2": {*_FRAMED, "drawing", "mending", "table"},
    "avx512": {"vector grid16x16", "vector grid16x32", "drawing"},
}


def _is_wanted(version: Version, platform: Platform) -> bool:
    if not version.frame and version.instructions == "baseline":
        return version.name not in ONLY_FOR_PYTHON
    return version.name in (_ON_X86[version.instructions] if platform.is_x86 else _FRAMED)


def build(platform: Platform, folder: Path, say: building.Say) -> None:
    versions = [it for it in platform.versions(platform.instructions) if _is_wanted(it, platform)]
    exports = building.names_in_c(versions)
    objects = building.object_files(platform, versions, say, exports)

    files = {HEADER.name: HEADER.read_bytes()}
    files["libnoguess.a"] = linking.static_library(platform, objects)
    if platform.suffix:
        name = linking.shared_name(platform)
        files[name] = linking.shared_library(platform, objects, exports, for_c=True)
    if "windows" in platform.triple:
        files["noguess.lib"] = linking.import_library(platform, objects, exports)
    for name, content in files.items():
        building.keep(folder / name, content)


def main() -> None:
    parser = argparse.ArgumentParser("python -m compiler.c_library", description=__doc__)
    parser.add_argument("target", nargs="?", choices=C_PLATFORMS, help="by default, this machine")
    target = parser.parse_args().target
    if not (platform := C_PLATFORMS.get(target or library.this_platform())):
        parser.error(f"This is {library.this_platform()}. Choose from {', '.join(C_PLATFORMS)}.")
    folder = FOLDER / (target or "")
    build(platform, folder, building.tell)
    building.tell(f"The C library for {platform.name} is in {folder}.")


if __name__ == "__main__":
    main()
