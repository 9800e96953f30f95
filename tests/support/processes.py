"""The command as a real process."""

import signal
import subprocess
import sys
from contextlib import contextmanager

COMMAND = [sys.executable, "-m", "noguess"]
PATIENCE = 120  # Only so that a hang fails. How soon Ctrl-C acts is for the benchmarks to say.


@contextmanager
def started(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    # A shell's background job ignores Ctrl-C, and would pass that on.
    options.setdefault("preexec_fn", lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    with subprocess.Popen([*COMMAND, *map(str, arguments)], **options) as process:
        try:
            yield process
        finally:
            process.kill()
