"""Libraries that only some features need."""

import importlib
from typing import Any

from noguess.model.errors import InputError


def load_extra(module: str, extra: str, purpose: str) -> Any:
    """Import a module that comes with an extra, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError:
        raise InputError(how_to_install(module, extra, purpose)) from None


def how_to_install(module: str, extra: str, purpose: str) -> str:
    """By its path: the project is on no registry, where its name could be anyone's."""
    return (
        f"{purpose} needs {module.partition('.')[0]}, which cannot be imported. Install the "
        f"extra '{extra}': in the project's folder, run pip install '.[{extra}]'."
    )
