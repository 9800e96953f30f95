"""Numbers with a float's precision and no limit to their size: `digits * BASE**scale`.

Nothing overflows or underflows, and nothing is subtracted. So a sum is zero only if every term is,
which makes a zero count of layouts a proof.
"""

from typing import Any, Final

from noguess.engine.marks import inlined, kernel

Wide = tuple[float, int]  # The digits are 0, or from 1 up to BASE.

BASE: Final = 2.0**256
ZERO: Final = (0.0, 0)
ONE: Final = (1.0, 0)

_LEAST_CHANCE: Final = 2.0**-1022
_MOST_CHANCE: Final = 1 - 2.0**-53


@inlined
def load(place: Any) -> Wide:
    return place.digits, place.scale


@inlined
def store(place: Any, number: Wide) -> None:
    place.digits, place.scale = number


@inlined
def _tidy(digits: float, scale: int) -> Wide:
    return (digits / BASE, scale + 1) if digits >= BASE else (digits, scale)


@inlined
def times(first: Wide, second: Wide) -> Wide:
    return _tidy(first[0] * second[0], first[1] + second[1])


@inlined
def scaled(number: Wide, factor: float) -> Wide:
    digits = number[0] * factor
    return (digits * BASE, number[1] - 1) if 0 < digits < 1 else _tidy(digits, number[1])


@inlined
def plus(first: Wide, second: Wide) -> Wide:
    if first[1] == second[1]:
        return _tidy(first[0] + second[0], first[1])
    if first[0] == 0 or (second[0] != 0 and second[1] > first[1]):
        first, second = second, first
    return _tidy(first[0] + second[0] / BASE, first[1]) if first[1] == second[1] + 1 else first


@inlined
def ratio(part: Wide, whole: Wide) -> float:
    share = part[0] / whole[0]
    for _ in range(min(whole[1] - part[1], 6)):
        share /= BASE
    return share


@kernel
def chance(mine: Wide, safe: Wide) -> float:
    """mine / (mine + safe), which is 0 or 1 only if it is exactly that."""
    if mine[0] == 0 or safe[0] == 0:
        return 1.0 if mine[0] else 0.0
    return min(max(ratio(mine, plus(mine, safe)), _LEAST_CHANCE), _MOST_CHANCE)
