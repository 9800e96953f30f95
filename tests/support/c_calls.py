"""The library that `make c` builds, for tests to call or to link with."""

import ctypes
import functools
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from noguess.binding.structs import Struct, struct
from noguess.engine import interface
from noguess.engine.native.library import this_platform

ROOT = Path(__file__).parents[2]
STRICTLY = ["-Wall", "-Wextra", "-Werror"]


def needs(*programs):
    if missing := [name for name in programs if not shutil.which(name)]:
        pytest.skip(f"There is no {missing[0]}.")


def output_of(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@functools.cache
def folder():
    """It is built, or brought up to date, on first use."""
    pytest.importorskip("llvmlite")
    from compiler import c_library, targets

    c_library.build(targets.PLATFORMS[this_platform()], c_library.FOLDER, print)
    return c_library.FOLDER


def compiled(source, program, *options):
    """A C program, linked with the static library."""
    needs("cc")
    archive = folder() / "libnoguess.a"
    output_of("cc", *STRICTLY, f"-I{folder()}", source, archive, *options, "-o", program)
    return program


def shared_library():
    (path,) = (it for it in folder().iterdir() if it.suffix in (".so", ".dylib", ".dll"))
    return path


@functools.cache
def function(name):
    found = ctypes.CDLL(str(shared_library()))[f"noguess_{name}"]
    found.restype = ctypes.c_size_t if name in ("open", "workspace_size") else ctypes.c_int
    return lambda *arguments: found(*(ctypes.c_void_p(_word(it)) for it in arguments))


def _word(argument):
    argument = argument.fields if isinstance(argument, Struct) else argument
    return argument.ctypes.data if isinstance(argument, np.ndarray) else argument


def array_at(address, count, dtype):
    dtype = np.dtype(dtype)
    return np.frombuffer(ctypes.string_at(int(address), int(count) * dtype.itemsize), dtype)


def request_for(shape, mines, ranges=(), **fields):
    """`ranges` has pairs of a measure's place and its two ends."""
    unset = dict.fromkeys(("start_row", "start_column", "proposals", "ranges"), interface.UNSET)
    request = struct(interface.REQUEST, shape, mines=mines, **unset | fields)
    for measure, ends in ranges:
        request.fields["ranges"][measure] = ends
    return request


class Engine:
    """`engine.verify(board, None)` calls `noguess_verify`, and so on."""

    def __init__(self, size):
        self.memory = np.empty(size, np.uint8)
        self.address = function("open")(self.memory, size)
        offset = self.address - self.memory.ctypes.data
        self.state = np.frombuffer(self.memory, interface.ENGINE, 1, offset)[0]

    def __getattr__(self, name):
        return functools.partial(function(name), self.address)

    def stop_after(self, questions):
        answers = iter([0] * questions)
        self.stop = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(lambda _: next(answers, 1))
        self.set_stop(ctypes.cast(self.stop, ctypes.c_void_p).value, None)
