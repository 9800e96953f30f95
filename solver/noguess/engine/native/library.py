"""Finds the engine's library, checks it, and loads it.

A build leaves its libraries in FOLDER, with a manifest. On x86-64 there is one for each of several
sets of instructions, and each can say which of those the processor has.
"""

import ctypes
import functools
import json
import os
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

FOLDER = Path(__file__).parent / "compiled"
MANIFEST = "manifest.json"
INSTRUCTIONS = ("baseline", "avx2", "avx512")  # Each set holds those before it.
BEST_INSTRUCTIONS = "noguess_best_instructions"  # A function that returns a place in that list.

_REINSTALL = "Install noguess again, from its source or from a wheel for this machine."
_REBUILD = "Run `make engine` in the checkout."


class EngineError(RuntimeError):
    """The engine cannot be loaded. This says nothing about any board."""


class Library(NamedTuple):
    instructions: str
    code: ctypes.CDLL
    frames: frozenset[str]  # The names of those for which it has the vector kernel.


def this_platform() -> str:
    """The system and the processor that this Python was built for, as in `linux-x86_64`."""
    if sys.platform == "win32":
        processor = "x86_64" if "AMD64" in sys.version else "other"
    else:
        processor = os.uname().machine.replace("arm64", "aarch64")
    system = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
    return f"{system}-{processor}"


def checksum(path: Path) -> int:
    return zlib.crc32(path.read_bytes())


def function(symbol: str, library: ctypes.CDLL | None = None) -> Callable[[int], int]:
    """An entry point's machine code. ctypes releases the GIL while it runs."""
    native = (library or load().code)[symbol]
    native.argtypes = [ctypes.c_void_p]
    return native


@functools.cache
def load() -> Library:
    """The best library that this processor can run."""
    try:
        manifest = json.loads((FOLDER / MANIFEST).read_bytes())
        _check(manifest)
        libraries = manifest["libraries"]
        allowed = allowed_instructions(_opened(next(iter(libraries.values()))))
        if not (usable := [name for name in allowed if name in libraries]):
            raise EngineError(f"The engine was built for {', '.join(libraries)} only. {_REINSTALL}")
        chosen = libraries[usable[-1]]
        return Library(usable[-1], _opened(chosen), frozenset(chosen["frames"]))
    except FileNotFoundError as error:
        advice = _REBUILD if (FOLDER.parents[2] / "compiler").is_dir() else _REINSTALL
        raise EngineError(f"The engine lacks {error.filename}. {advice}") from error
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise EngineError(
            f"The engine in {FOLDER} cannot be loaded: {error}. {_REINSTALL}"
        ) from error


def _check(manifest: dict[str, Any]) -> None:
    if manifest["platform"] != this_platform():
        raise EngineError(
            f"The engine was built for {manifest['platform']}, and this machine is "
            f"{this_platform()}. {_REINSTALL}"
        )
    # Only a build in a checkout lists its sources.
    for name, expected in manifest["sources"].items():
        if checksum(FOLDER.parents[2] / name) != expected:
            raise EngineError(f"{name} has changed since the engine was built. {_REBUILD}")


def _opened(facts: dict[str, Any]) -> ctypes.CDLL:
    """Damaged machine code could crash, or worse give a wrong verdict, so none of it is run."""
    if checksum(path := FOLDER / facts["file"]) != facts["checksum"]:
        raise EngineError(f"The engine's library {path} is damaged. {_REINSTALL}")
    return ctypes.CDLL(str(path))


def allowed_instructions(any_library: ctypes.CDLL) -> tuple[str, ...]:
    """The sets of instructions that the processor has, and the user has not ruled out."""
    most = os.environ.get("NOGUESS_INSTRUCTIONS") or INSTRUCTIONS[-1]
    if most not in INSTRUCTIONS:
        raise EngineError(
            f"NOGUESS_INSTRUCTIONS must be one of {', '.join(INSTRUCTIONS)}, not {most!r}."
        )
    return INSTRUCTIONS[: min(any_library[BEST_INSTRUCTIONS](), INSTRUCTIONS.index(most)) + 1]
