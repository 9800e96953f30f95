"""Object files on disk, kept so that nothing which happens to them can change an answer.

A file is named after everything that went into it, so two processes that write one name write the
same code. It is put in place whole, and begins with a checksum of its name and its code. One that
fails the check is ignored, and compiled again.
"""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

NO_FOLDER = "as no folder for the result can be written to. Name one in NUMBA_CACHE_DIR"
ADVICE = "The next run will compile it again. NUMBA_CACHE_DIR chooses another folder."

_KERNELS = Path(__file__).parents[1]
_CHECKSUM_BYTES = 32


def _hash_of_kernels() -> str:
    """An entry point takes in the kernels that it calls, so an edit to any may change it."""
    sources = (path.read_bytes() for path in sorted(_KERNELS.rglob("*.py")))
    return hashlib.sha256(b"".join(sources)).hexdigest()


_SOURCE = _hash_of_kernels()


def name_for(function: Callable[..., Any], kinds: object, target: object) -> str:
    """The name of the object file for one version of an entry point."""
    recipe = (_SOURCE, function.__module__, kinds, target, os.environ.get("NUMBA_BOUNDSCHECK"))
    own_source = Path(function.__code__.co_filename).read_bytes()  # It may be outside `kernels`.
    digest = hashlib.sha256(repr(recipe).encode() + own_source).hexdigest()
    return f"{function.__name__}-{digest[:32]}.kernel"


def read(name: str) -> bytes | None:
    for folder in _folders():
        with suppress(OSError):
            content = (folder / name).read_bytes()
            if content[:_CHECKSUM_BYTES] == _checksum(name, code := content[_CHECKSUM_BYTES:]):
                return code
    return None


def writable_folder() -> Path | None:
    import tempfile

    for folder in _folders():
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    return None


def write(folder: Path, name: str, code: bytes) -> None:
    if _hash_of_kernels() != _SOURCE:  # They were edited as we ran, so the name may be a lie.
        return
    draft = folder / f"{name}.{os.urandom(8).hex()}"
    try:
        draft.write_bytes(_checksum(name, code) + code)
        draft.replace(folder / name)
    finally:
        draft.unlink(missing_ok=True)


def _folders() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen, "noguess")
        return
    yield _KERNELS / "__pycache__"
    import platformdirs

    yield platformdirs.user_cache_path("noguess", appauthor=False)


def _checksum(name: str, code: bytes) -> bytes:
    return hashlib.sha256(name.encode() + code).digest()
