"""The one hook through which values show themselves, in a notebook or at a prompt."""

import importlib
from typing import Any


class Drawable:
    """A value that Jupyter shows as a picture. `views.pictures.preview_of` says which picture."""

    def _repr_svg_(self) -> str:
        return svg_of(self)


def svg_of(value: object) -> str:
    return str(view("svg").draw(view("pictures").preview_of(value)))


def view(name: str) -> Any:
    """A module of `views`, found by name and only when needed: the views import every value."""
    return importlib.import_module(f"noguess.views.{name}")
