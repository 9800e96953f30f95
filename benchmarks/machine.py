"""What the figures were measured on."""

import os
import platform
import re
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

import noguess
from benchmarks import peers
from noguess.engine.native import library

_PACKAGES = ("numba", "numpy", "python-sat", "ms_toollib")


def vector_width() -> str:
    """The widest vectors that kernels use, which NOGUESS_INSTRUCTIONS can narrow."""
    return {"avx512": "AVX-512", "avx2": "AVX2"}.get(library.load().instructions, "128-bit")


def facts() -> dict[str, Any]:
    """The machine, and the version of each package and peer: None for one that is missing."""
    info = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    machine = {
        "processor": found[1] if found else platform.machine(),
        "cores": os.cpu_count(),
        "vectors": vector_width(),
        "system": f"{platform.system()} {platform.machine()}",
    }
    versions = {"Python": platform.python_version(), "noguess": noguess.__version__}
    versions |= {name: _version(name) for name in _PACKAGES}
    return {"machine": machine, "versions": versions | {"Tatham": peers.tatham_version()}}


def describe(known: dict[str, Any]) -> str:
    machine = "{processor}, {cores} cores, {vectors} vectors".format(**known["machine"])
    versions = (f"{name} {number or 'missing'}" for name, number in known["versions"].items())
    return f"{machine}; {', '.join(versions)}"


def _version(package: str) -> str | None:
    try:
        return version(package)
    except PackageNotFoundError:
        return None
