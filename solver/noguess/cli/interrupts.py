"""Ctrl-C that is always heard.

Python raises KeyboardInterrupt in whatever code is running, and some code drops it: a library that
tries an optional import, a finaliser, a callback from C. Other code turns it into another error.
"""

import _thread
import signal
import threading
from typing import NoReturn

_SECONDS_TO_MOVE_ON = 0.05  # From the code that dropped it.
_pressed = threading.Event()


class _CtrlC(KeyboardInterrupt):
    def __del__(self) -> None:
        """The command exits while it still holds this, so it is freed only if it was dropped."""
        again = threading.Timer(_SECONDS_TO_MOVE_ON, _press)
        again.daemon = True
        again.start()


def listen() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # Background jobs ignore it.
        signal.signal(signal.SIGINT, _raise)


def was_pressed() -> bool:
    return _pressed.is_set()


def _raise(*_: object) -> NoReturn:
    _pressed.set()
    raise _CtrlC


def _press() -> None:
    if hasattr(signal, "pthread_kill"):  # Only a real signal wakes a thread that waits for a lock.
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    else:
        _thread.interrupt_main()
