"""Builds the npm package and the page's engine: `make js`. --check fails if they are stale.

Each is one script, made from the TypeScript in `solver/js/src` and the WebAssembly module. The code
is all ASCII, since a page that states no charset would misread any other character. A script's
first line holds a digest of all that went into it, so checking takes no compiler.
"""

import base64
import json
import math
import subprocess
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from compiler import building, units, webassembly
from noguess.engine import interface
from noguess.engine.measures import MEASURES
from noguess.model.release import RELEASE

_TOOLS = units.SOLVER.parent / "node_modules"
_SOURCES = units.SOLVER / "js" / "src"
_INTERFACE = _SOURCES / "engine" / "interface.ts"
_FEATURES = ("simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext")
# A host compiles each function when it is first called, so large ones would slow the first board.
_SHRINK = ["wasm-opt", "-O2", "--one-caller-inline-max-function-size=0", "-", "-o", "-"]
_SHRINK += [f"--enable-{name}" for name in _FEATURES]
_SHORT_LINES = "--line-limit=500"  # Node prints the line that an uncaught error came from.


class Script(NamedTuple):
    path: Path
    entry: str  # Its file in `src`.
    form: str  # As esbuild names it.
    libraries: tuple[str, ...] = ()  # Those that it has code of, and so must credit.


SCRIPTS = (
    Script(units.SOLVER / "js" / "noguess.js", "index.ts", "esm"),
    Script(
        units.SOLVER / "noguess" / "views" / "assets" / "engine.js",
        "page/worker.ts",
        "iife",
        ("@noble/hashes",),
    ),
)


def build() -> None:
    _INTERFACE.write_bytes(_interface().encode())
    deflated = _deflated_module()
    size, packed = len(zlib.decompress(deflated)), base64.b64encode(deflated).decode()
    for script in SCRIPTS:
        command = [str(_TOOLS / ".bin" / "esbuild"), str(_SOURCES / script.entry), _SHORT_LINES]
        command += ["--bundle", "--minify", "--target=es2022", f"--format={script.form}"]
        command += ["--legal-comments=none", f"--define:MODULE_BYTES={size}"]
        code = subprocess.check_output(command, text=True)
        text = _first_line() + code.replace("PACKED_MODULE", f'"{packed}"')
        for name in script.libraries:
            licence = (_TOOLS / name / "LICENSE").read_text("utf-8")
            text += f"/*! This includes code from {name}.\n\n{licence}*/\n"
        script.path.write_bytes(text.encode())


def stale_files() -> list[Path]:
    beginnings = {_INTERFACE: _interface()} | {script.path: _first_line() for script in SCRIPTS}
    return [
        path
        for path, beginning in beginnings.items()
        if not (path.exists() and path.read_text("utf-8").startswith(beginning))
    ]


def _first_line() -> str:
    sources = [*sorted(_SOURCES.rglob("*.ts")), *webassembly.sources(), Path(__file__)]
    digest = units.digest_of(*sources)
    return f"/*! noguess {RELEASE}, MIT licence. `make js` built this from {digest}. */\n"


def _deflated_module() -> bytes:
    """It ends with an empty custom section, by whose name `load` knows a module of this release."""
    import zopfli.zlib  # Its output is 5% smaller than zlib's own. Checking does without it.

    code = map(units.code_in, webassembly.sources())
    path = building.CACHE / f"{units.digest_of(RELEASE, _SHRINK, *code)}.wasm.z"
    if not path.exists():
        print("Compiling the engine to WebAssembly.")
        module = subprocess.check_output(_SHRINK, input=webassembly.module())
        name = f"noguess {RELEASE}".encode()
        module += bytes([0, 1 + len(name), len(name)]) + name
        building.keep(path, zopfli.zlib.compress(module))
    return path.read_bytes()


def _interface() -> str:
    """The codes, names, layouts and measures that the engine shares with its hosts."""
    lines = ["// `make js` writes this from `interface.py` and `measures.py` in `noguess/engine`."]
    for name, value in (("RELEASE", RELEASE), *_constants()):
        lines.append(f"export const {name} = {json.dumps(value)} as const;")
    presets = {name: "{}x{}/{}".format(*size) for name, size in interface.PRESETS.items()}
    lines.append(f"export const PRESETS: Record<string, string> = {json.dumps(presets)};")
    keys = ("keyword", "noun", "most", "names")
    measures = [{key: getattr(measure, key) for key in keys} for measure in MEASURES]
    lines.append(f"export const MEASURES = {json.dumps(measures)} as const;")
    return "\n".join(lines) + "\n"


def _constants() -> Iterator[tuple[str, object]]:
    for name, value in vars(interface).items():
        if name.isupper() and not name.startswith("_") and isinstance(value, int | tuple):
            yield name, value
    for name, struct in interface.STRUCTS.items():
        yield name.upper(), _layout(struct)


def _layout(struct: np.dtype[Any]) -> dict[str, Any]:
    """As `structs.ts` takes it."""
    fields = {
        name: {"offset": offset, "isLong": kind.base == np.int64, "count": math.prod(kind.shape)}
        for name, (kind, offset, *_) in (struct.fields or {}).items()
    }
    return {"bytes": struct.itemsize, "fields": fields}


if __name__ == "__main__":
    if "--check" not in sys.argv:
        build()
    elif stale := stale_files():
        sys.exit(f"{stale[0].name} was built from other sources. Run `make js`.")
