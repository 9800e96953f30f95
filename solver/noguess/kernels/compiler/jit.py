"""How kernels are compiled and cached. No other module sets a Numba option."""

import functools
import hashlib
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

import numba
from numba.core import event
from numba.extending import typeof_impl

from noguess.kernels.compiler import clock
from noguess.kernels.compiler.parts import PartCompiler

P = ParamSpec("P")
R = TypeVar("R")

_log = logging.getLogger("noguess")
_player_types: dict[tuple[type, object], Any] = {}

# Kernels allocate nothing, so they go without reference counts, which would otherwise cost more
# than the work in small functions. They never divide by zero, so they go without that check too.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_HELPER = {"no_cpython_wrapper": True, "pipeline_class": PartCompiler, **_OPTIONS}

# For `numba.extending.overload`, to compile a function as `inlined` does.
INLINED = {"forceinline": True, **_HELPER}

# Numba's cache notices edits to a function's own file only, and would serve a stale caller after
# its callee changed. Naming cached functions after all the kernels' source cures that.
_SOURCE_HASH = hashlib.sha256(
    b"".join(path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py")))
).hexdigest()[:12]


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile a function that only other kernels call."""
    return cast(Callable[P, R], _helper(function))


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """Like `kernel`, for a function so small or so hot that a call would cost too much."""
    return cast(Callable[P, R], _helper(function, forceinline=True))


def _helper(function: Callable[..., object], **options: bool) -> Any:
    """Numba would compile it afresh for each constant and each width of int that it is passed."""
    dispatcher = numba.njit(**options, **_HELPER)(function)
    find_version = dispatcher.get_call_template

    def widened(kind: Any) -> Any:
        is_int = isinstance(kind, numba.types.Integer) and kind != numba.uint64
        return numba.int64 if is_int else numba.types.unliteral(kind)

    dispatcher.get_call_template = lambda args, kws: find_version(tuple(map(widened, args)), kws)
    return dispatcher


def entry_point(function: Callable[P, R]) -> Callable[P, R]:
    """Compile a function that Python calls. It is cached on disk and runs without the GIL.

    There is one version for each class of first argument, and each `frame` if it has one. All other
    types must be the same in every call; to Numba, a read-only array is another type.
    """
    function.__qualname__ += f"_{_SOURCE_HASH}"
    try:
        dispatcher = numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    except RuntimeError:  # There is no folder that the cache could be written to.
        dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    loaded: set[object] = set()

    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        version = type(args[0]), getattr(args[0], "frame", None)
        if version not in loaded:
            _load(dispatcher, args)
            _remember_type(args[0])
            loaded.add(version)
        return cast(R, dispatcher(*args, **kwargs))

    return call


def _remember_type(player: Any) -> None:
    """Numba would work out a vector player's type in Python at every call, and take 0.1 ms."""
    if isinstance(player, tuple) and hasattr(player, "frame"):
        _player_types[type(player), player.frame] = numba.typeof(player)
        work_out = typeof_impl.dispatch(tuple)
        typeof_impl.register(
            type(player),
            lambda one, how: _player_types.get((type(one), one.frame)) or work_out(one, how),
        )


def _load(dispatcher: Any, args: tuple[object, ...]) -> None:
    """Compile, or read the cache, in another thread: LLVM is deaf to Ctrl-C for seconds on end."""
    done: Future[None] = Future()

    def work() -> None:
        try:
            with event.install_listener("numba:compile", _Announcer(dispatcher)):
                dispatcher.compile(tuple(numba.typeof(arg) for arg in args))
        except Exception as error:
            done.set_exception(error)
        else:
            done.set_result(None)

    with clock.stopped():
        threading.Thread(target=work, name="noguess-compiler", daemon=True).start()
        done.result()


class _Announcer(event.Listener):
    """Says why the program waits. Numba calls it only when the cache has missed."""

    def __init__(self, dispatcher: Any) -> None:
        self._dispatcher = dispatcher

    def on_start(self, event: Any) -> None:
        if event.data["dispatcher"] is self._dispatcher:
            _log.info("Compiling for this processor. This takes some seconds, the first time only.")

    def on_end(self, event: Any) -> None:
        """Nothing needs saying when the wait is over."""
