"""Object files on disk, kept so that nothing which happens to them can change an answer.

A file is named after everything that went into it, so two processes that write one name write the
same code. It is put in place whole, and begins with a checksum of its name and its code. One that
fails the check is ignored, and compiled again.
"""

import functools
import hashlib
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

NO_FOLDER = "as no folder for the result can be written to. Name one in NUMBA_CACHE_DIR"
ADVICE = "The next run will compile it again. NUMBA_CACHE_DIR chooses another folder."

_KERNELS = Path(__file__).parents[1]
_CHECKSUM_BYTES = 32
_BEGAN = time.time()


def name_for(function: Callable[..., Any], kinds: object, target: object) -> str | None:
    """The name of the object file for one version of an entry point.

    Its source is that of the compiler, of the modules that define it and its arguments' classes,
    and of all that those import. It has no name if any of that was edited as this process ran.
    """
    paths = [function.__code__.co_filename, *_files_named_in(repr(kinds))]
    paths += sorted(map(str, Path(__file__).parent.glob("*.py")))
    recipe = (function.__qualname__, kinds, target, os.environ.get("NUMBA_BOUNDSCHECK"))
    digest = hashlib.sha256(repr(recipe).encode())
    for path in paths:  # The list grows.
        if _BEGAN < (file := Path(path)).stat().st_mtime <= time.time():
            return None
        digest.update(source := file.read_bytes())
        paths += [other for other in _files_named_in(source.decode()) if other not in paths]
    return f"{function.__name__}-{digest.hexdigest()[:32]}.kernel"


@functools.cache
def _files_named_in(text: str) -> list[str]:
    """The kernel modules in the text's imports, or in its classes' full names."""
    found = re.findall(r"noguess\.kernels([\w.]*)(?: import (\([^)]*|.*))?", text)
    names = {f"{module}.{name}" for module, names in found for name in re.findall(r"\w+", names)}
    names |= {module for module, _ in found}
    names |= {name.rpartition(".")[0] for name in names}
    return [_modules()[name] for name in sorted(names & _modules().keys())]


@functools.cache
def _modules() -> dict[str, str]:
    """The file of each kernel module, by its name after `noguess.kernels`."""
    paths = map(str, _KERNELS.rglob("*.py"))
    return {path[len(str(_KERNELS)) : -len(".py")].replace(os.sep, "."): path for path in paths}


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
