"""Finds the engine's library, checks it, and loads it.

A build leaves the library in FOLDER, with a manifest. On x86-64 it holds code for several sets of
instructions, and can say which of those the processor has.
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
_SOLVER = Path(__file__).parents[3]  # In a checkout.
INSTRUCTIONS = ("baseline", "avx2", "avx512")  # Each set holds those before it.
BEST_INSTRUCTIONS = "noguess_best_instructions"  # A function that returns a place in that list.

_REINSTALL = "Install noguess again, from its source or from a wheel for this machine."
_REBUILD = "Run `make engine` in the checkout."


class EngineError(RuntimeError):
    """The engine cannot be loaded. This says nothing about any board."""


class Library(NamedTuple):
    instructions: str
    code: ctypes.CDLL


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
    """The library, and the best instructions that both it and the processor have."""
    try:
        manifest = json.loads((FOLDER / MANIFEST).read_bytes())
        _check(manifest)
        code, built = _opened(manifest), manifest["instructions"]
        if not (usable := [name for name in allowed_instructions(code) if name in built]):
            raise EngineError(f"The engine was built for {', '.join(built)} only. {_REINSTALL}")
        return Library(usable[-1], code)
    except FileNotFoundError as error:
        advice = _REBUILD if (_SOLVER / "compiler").is_dir() else _REINSTALL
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
        if checksum(_SOLVER / name) != expected:
            raise EngineError(f"{name} has changed since the engine was built. {_REBUILD}")


def _opened(manifest: dict[str, Any]) -> ctypes.CDLL:
    """Damaged machine code could crash, or worse give a wrong verdict, so none of it is run."""
    if checksum(path := FOLDER / manifest["file"]) != manifest["checksum"]:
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
