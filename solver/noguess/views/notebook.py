"""What values draw in a notebook. It is a glance, so big ones show a part and say so."""

from noguess.views import svg
from noguess.views.pictures import glance_at


def svg_of(value: object) -> str:
    return svg.draw(glance_at(value))
