"""The engine as one WebAssembly module, for the npm package and the page."""

from pathlib import Path
from typing import Any

from compiler import building, linking, machine
from compiler.targets import WASM32, Version, versions_of
from compiler.units import ONLY_FOR_PYTHON, UNITS, sources_of

_PROCESSOR = WASM32.processor("baseline")
_STACK_BYTES = 1 << 18

# The module is downloaded, and each of these is some 10 KB. The table kernel does all the rest.
_FRAMED = {
    *(f"vector {frame}" for frame in ("grid16x16", "grid16x32", "grid32x16", "grid32x32")),
    "vector hex16x32",
    "vector-rating grid16x32",
    "vector-rating grid32x16",
    "tiled grid32x32",
}
_VERSIONS = [
    version
    for version in versions_of(UNITS, "baseline")
    if version.name in _FRAMED or not (version.frame or version.unit.name in ONLY_FOR_PYTHON)
]

# JavaScript cannot make a function pointer, so the module makes one to its imported function.
_IMPORTED_STOP = """
declare i32 @stop(ptr) "wasm-import-module"="env" "wasm-import-name"="stop"
define ptr @noguess_imported_stop() {
  ret ptr @stop
}
"""


def sources() -> list[Path]:
    """The files that decide the module."""
    names = ("dispatch", "targets", "units", "webassembly")
    ours = [Path(__file__).with_stem(name) for name in names]
    return [*sources_of(name for each in _VERSIONS for name in each.unit.modules), *ours]


def module() -> bytes:
    """It exports the calls of `noguess.h`, its `memory` and `__heap_base`."""
    whole = building.choosing_module(_PROCESSOR, _VERSIONS)
    whole.link_in(machine.module_of(_IMPORTED_STOP, _PROCESSOR))
    for version in _VERSIONS:
        whole.link_in(_module_of(version))
    names = [*building.names_in_c(_VERSIONS), "noguess_imported_stop"]
    machine.keep_only(whole, names)
    machine.optimise(whole, _PROCESSOR, is_small=True)

    command = ["wasm-ld", "--no-entry", "--strip-all", "--compress-relocations", "-o", "library"]
    command += ["--stack-first", "-z", f"stack-size={_STACK_BYTES}"]
    command += [f"--export={name}" for name in (*names, "__heap_base")]
    return linking.link(command, [machine.object_file(whole, _PROCESSOR)])


def _module_of(version: Version) -> Any:
    building.translate(version.unit, path := building.text_path(version.unit))
    text = path.read_text("utf-8")
    module, operations = machine.modules_in_frame(text, version.suffix, version.frame, _PROCESSOR)
    module.link_in(operations)
    machine.keep_only(module, [version.symbol_of(entry) for entry in version.unit.entries])
    if version.unit.name == "drawing":  # With its loops as vectors, expert boards come 10% faster.
        machine.optimise(module, _PROCESSOR)
    return module
