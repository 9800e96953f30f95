"""From some of the entry points to one WebAssembly module."""

from collections.abc import Collection, Mapping
from typing import Any

from compiler import building, dispatch, linking, machine
from compiler.units import UNITS, Entry, Version, entries_in
from noguess.engine.cells import Frame

_PROCESSOR = machine.Processor(
    "wasm32-unknown-unknown", "", "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext", 128
)
_STACK_BYTES = 1 << 18
_VECTORISED = {"text"}  # The module is downloaded, so other units' loops stay as they were written.


def module_of(exports: Collection[Entry], frames: Mapping[Entry, Collection[Frame]]) -> bytes:
    """A module that exports these entry points by their symbols, its `memory` and `__heap_base`.

    Of the entry points that have frames, it has only the versions in `frames`.
    """
    compiled = [
        (entry, Version(unit, frame))
        for unit in UNITS
        for entry in unit.entries
        for frame in (frames.get(entry, ()) if unit.frames else [None])
    ]
    entries = entries_in(name for unit in UNITS for name in unit.modules)
    whole = machine.module_of(dispatch.choosers(entries, compiled), _PROCESSOR)
    for version in dict.fromkeys(version for _, version in compiled):
        whole.link_in(_module_of(version))
    symbols = [entry.symbol for entry in exports]
    machine.keep_only(whole, symbols)
    machine.optimise(whole, _PROCESSOR, level=2, grows_loops=False)

    command = ["wasm-ld", "--no-entry", "--strip-all", "--compress-relocations", "-o", "library"]
    command += ["--stack-first", "-z", f"stack-size={_STACK_BYTES}"]
    command += [f"--export={name}" for name in (*symbols, "__heap_base")]
    return linking.link(command, [machine.object_file(whole, _PROCESSOR)])


def _module_of(version: Version) -> Any:
    building.translate(version.unit, path := building.text_path(version.unit))
    module, operations = machine.modules_in_frame(
        path.read_text("utf-8"), version.frame, _PROCESSOR
    )
    module.link_in(operations)
    machine.keep_only(module, [version.symbol_of(entry) for entry in version.unit.entries])
    if version.unit.name in _VECTORISED:
        machine.optimise(module, _PROCESSOR, level=2)
    return module
