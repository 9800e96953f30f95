"""The one hook through which values draw themselves in a notebook."""

import importlib


class Drawable:
    """A value that Jupyter shows as a picture. `views.pictures.glance_at` says which picture."""

    def _repr_svg_(self) -> str:
        return svg_of(self)


def svg_of(value: object) -> str:
    # By name, and only when asked: the views know every value, and no value depends on them.
    svg: str = importlib.import_module("noguess.views.notebook").svg_of(value)
    return svg
