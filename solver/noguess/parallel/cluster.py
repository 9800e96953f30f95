"""Work on a Dask cluster that is already running."""

import logging
import pkgutil
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from typing import Any

from noguess.model.errors import InputError, brief
from noguess.model.extras import load_extra
from noguess.model.release import RELEASE, other_release

_log = logging.getLogger("noguess")

_SECONDS_TO_CONNECT = 5
_SECONDS_FOR_FIRST_WORKER = 30
_SECONDS_BETWEEN_WORKER_CHECKS = 2


@contextmanager
def connected(address: str) -> Iterator[Any]:
    """A client of the scheduler at the address."""
    distributed = load_extra("distributed", "cluster", "--scheduler")
    for name in ("distributed", "distributed.client"):  # We report failures, without tracebacks.
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        if not address.strip():  # Dask would start a cluster of its own.
            raise ValueError("it is empty")
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except Exception as error:  # What is raised depends on who answers, if anyone does.
        why = f" ({error})" if isinstance(error, ValueError) else ""
        raise InputError(
            f"Cannot reach a Dask scheduler at {brief(address)}{why}. Start one with "
            "`dask scheduler`, and give the address that it prints, as in tcp://HOST:8786."
        ) from None
    try:
        yield client
    finally:
        # After these two nobody wants to wait, and the scheduler will see that we have gone.
        if not isinstance(sys.exception(), KeyboardInterrupt | BrokenPipeError):
            with suppress(OSError):
                client.close(timeout=1)


class ClusterExecutor(Executor):
    """A Dask client as an executor. Dask's own would wait in silence when no worker is left."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def wait_for_workers(self) -> int:
        """Wait for a worker, refuse any that is unfit, and return how many threads they have."""
        ends = time.monotonic() + _SECONDS_FOR_FIRST_WORKER
        while not (threads := self.threads()):
            if time.monotonic() > ends:
                raise InputError(
                    f"The scheduler has no workers. Start some with `{self._worker_command}`."
                )
            time.sleep(0.1)
        # A function of Python's own, so that a worker without noguess can still answer.
        releases = self._client.run(pkgutil.resolve_name, "noguess:__version__", on_error="return")
        for worker, release in releases.items():
            if isinstance(release, ImportError):
                raise InputError(
                    f"The worker at {worker} cannot import noguess ({release}). "
                    f"Install noguess {RELEASE} for the scheduler and for every worker."
                )
            if isinstance(release, str) and release != RELEASE:
                raise InputError(other_release(f"The worker at {worker}", release, RELEASE))
        return threads

    def threads(self) -> int:
        threads: int = sum(self._client.nthreads().values())
        if not threads:
            _log.info(f"Waiting for workers. Start one with `{self._worker_command}`.")
        return threads

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        return _Task(self, self._client.submit(function, *args, pure=False, **kwargs))

    @property
    def _worker_command(self) -> str:
        return f"dask worker {self._client.scheduler.address}"


class _Task:
    """As much of a Future as `WorkerPool` needs. If its worker dies, Dask gives it to another."""

    def __init__(self, executor: ClusterExecutor, future: Any) -> None:
        self._executor, self._future = executor, future

    def result(self) -> Any:
        while True:
            try:
                return self._future.result(_SECONDS_BETWEEN_WORKER_CHECKS)
            except TimeoutError:
                if self._future.status == "error":
                    raise
                self._executor.threads()

    def cancel(self) -> None:
        self._future.release()  # Unlike its `cancel`, this does not wait for the scheduler.
