"""Rebuilds the shipped JavaScript or, with --check, fails if it is stale."""

import os
import sys

# Numba reads these as it is imported. The module is optimised once, as a whole.
os.environ.update(NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="", NUMBA_OPT="0")
os.environ.pop("NUMBA_BOUNDSCHECK", None)

if __name__ == "__main__":
    from noguess.javascript.build import BUNDLES

    for bundle in BUNDLES:
        if "--check" not in sys.argv:
            bundle.build()
        elif bundle.is_stale():
            sys.exit(f"{bundle.path.name} was built from other sources. Run `make js`.")
