"""Bundles the translation, the kernels and the runtime into scripts that need no other file.

A script's first line holds a digest of all that went into it, so it takes no compiler to see that
one is stale.
"""

import functools
import hashlib
import json
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from compiler import units
from noguess.javascript import calls, page_calls, stand_ins, versions, without_sat
from noguess.javascript.expressions import UntranslatableError
from noguess.javascript.translator import Translator
from noguess.model.release import RELEASE

_CHECKOUT = Path(__file__).parents[3]
_TOOLS = _CHECKOUT / "node_modules"
_PACKAGE = _CHECKOUT / "solver" / "js"
_PAGE = _CHECKOUT / "solver" / "noguess" / "views" / "assets"
_SOURCES, _MADE = _PACKAGE / "src", _PACKAGE / "build"
_SHORT_LINES = "--line-limit=500"  # Node prints the line that an uncaught error came from.
_FEATURES = ("simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext")
_SHRINK = ["wasm-opt", "-O2", *(f"--enable-{name}" for name in _FEATURES), "-", "-o", "-"]
_NEVER_REACHED = {"is_set"}  # Of an event, by which only a thread is cancelled.


@dataclass(frozen=True)
class Bundle:
    path: Path
    entry: str  # Its file in `src`.
    exports: Sequence[Any]  # What that may import from "#library".
    form: str  # As esbuild names it.

    def is_stale(self) -> bool:
        first_line = self._first_line(self._translated())
        return not (self.path.exists() and self.path.read_text("utf-8").startswith(first_line))

    def build(self) -> None:
        _MADE.mkdir(exist_ok=True)
        (_MADE / "library.js").write_text(library := self._translated(), "utf-8")
        options = ["--bundle", "--minify", "--target=es2022", f"--format={self.form}"]
        options += ["--legal-comments=none"]
        options += ["--log-override:import-is-undefined=error"]
        options += [f"--alias:#library={_MADE / 'library.js'}", _SHORT_LINES]
        command = [str(_TOOLS / ".bin" / "esbuild"), str(_SOURCES / self.entry), *options]
        script = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.decode()
        script = script.replace("KERNELS", _as_text(_kernels()))
        licence = (_TOOLS / "@noble" / "hashes" / "LICENSE").read_text("utf-8")
        credit = f"/*! Its SHA-256 is from @noble/hashes.\n\n{licence}*/\n"
        self.path.write_bytes((self._first_line(library) + script + credit).encode())

    def _translated(self) -> str:
        translator = Translator(stand_ins.STAND_INS, (stand_ins.__name__, without_sat.__name__))
        library = translator.module(self.exports)
        for ours, theirs in stand_ins.PHRASES.items():
            library = library.replace(json.dumps(ours)[1:-1], json.dumps(theirs)[1:-1])
        code = re.sub(r"//.*|/\*[\s\S]*?\*/", "", _runtime())
        known = set(re.findall(r"\w+", code)) | _NEVER_REACHED
        if missing := translator.foreign_attributes - known:
            raise UntranslatableError(f"The runtime has no {', '.join(sorted(missing))}.")
        return library

    def _first_line(self, library: str) -> str:
        sources = library + _runtime() + _name_of_kernels() + Path(__file__).read_text("utf-8")
        digest = hashlib.sha256(sources.encode()).hexdigest()[:32]
        return f"/*! noguess {RELEASE}, MIT licence. `make js` built this from {digest}. */\n"


def _as_text(code: bytes) -> str:
    """A string of the character for each of the 256 bytes, and then of the code in those.

    The commonest bytes get the characters that are shortest in UTF-8. Gzipped, this is 4% larger
    than the bytes, where base 64 would be 30%.
    """
    characters = (it for it in map(chr, range(512)) if it.isprintable() and it not in '"\\<')
    commonest_first = sorted(range(256), key=code.count, reverse=True)
    alphabet = dict(zip(commonest_first, characters, strict=False))
    return f'"{(bytes(range(256)) + code).decode("latin-1").translate(alphabet)}"'


def _runtime() -> str:
    return "".join(path.read_text("utf-8") for path in sorted(_SOURCES.rglob("*.ts")))


@functools.cache
def _name_of_kernels() -> str:
    """It changes with any kernel's source, but not with the version of a library."""
    sources = units.sources_of(name for unit in units.UNITS for name in unit.modules)
    sources += [units.SOLVER / "compiler" / f"{name}.py" for name in ("dispatch", "webassembly")]
    return units.digest_of(*sources, Path(versions.__file__))


@functools.cache
def _kernels() -> bytes:
    from compiler import webassembly  # Only this needs LLVM.

    print("Compiling the kernels to WebAssembly.")
    linked = webassembly.module_of(versions.EXPORTS, versions.FRAMES)
    return subprocess.run(_SHRINK, input=linked, check=True, stdout=subprocess.PIPE).stdout


BUNDLES = (
    Bundle(_PACKAGE / "noguess.js", "index.ts", calls.CALLS, "esm"),
    Bundle(_PAGE / "engine.js", "worker.ts", page_calls.CALLS, "iife"),
)
