"""The command, and `python -m noguess`. It sets up the process before any library loads."""

import gc
import os
import sys


def main() -> None:
    gc.disable()  # Imports make no garbage. It is turned on again when the work begins.
    if "autoplay" not in sys.argv:  # Only a user's strategy might multiply matrices.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Or NumPy starts one for each core.
    # Arrow's own allocator keeps a heap for each thread, which grows through a long run.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    from noguess.cli.main import run

    run()


if __name__ == "__main__":
    main()
