"""Rebuilds the shipped JavaScript or, with --check, fails if it is stale."""

import sys

from noguess.javascript.build import BUNDLES

for bundle in BUNDLES:
    if "--check" not in sys.argv:
        bundle.build()
    elif bundle.is_stale():
        sys.exit(f"{bundle.path.name} was built from other sources. Run `make js`.")
