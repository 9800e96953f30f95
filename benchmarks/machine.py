"""What the figures were measured on."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path


def vector_width() -> str:
    """The widest vectors that Numba will use, which NUMBA_CPU_FEATURES can narrow."""
    from numba.core.registry import cpu_target

    features = cpu_target.target_context.codegen().magic_tuple()[2].split(",")
    for feature, name in (("+avx512f", "AVX-512"), ("+avx2", "AVX2")):
        if feature in features:
            return name
    return "128-bit"


def describe() -> str:
    info = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    processor = found[1] if found else platform.machine()
    versions = ", ".join(f"{name} {version(name)}" for name in ("noguess", "numba", "numpy"))
    return (
        f"{processor}, {os.cpu_count()} cores, {vector_width()} vectors; "
        f"Python {platform.python_version()}, {versions}"
    )
