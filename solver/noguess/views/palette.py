"""Colours. Safe is blue and a mine is orange, and each has a symbol too: none stands alone."""

import numpy as np

PAPER, INK, FAINT_INK = "#ffffff", "#1c2433", "#626d80"
OPEN, GRID_LINE = "#f4f5f8", "#d3d8e1"
COVERED, UNDER_MINE, EDGE = "#b4bfd0", "#d9dde5", "#a3adbd"
FLAG = "#d92b2b"
START, START_WASH = "#6d35d6", "#e6dbff"
CLUE, CLUE_WASH = "#d99a00", "#ffeb99"
SAFE = "#1f7ae0"
MINE = "#f58a3c"
UNDECIDED = "#d9c7f5"
GROUPS = ("#b0127a", "#06703a", "#5a22c4", "#8a4500", "#00637a")  # Each has its letter too.

# The colours that players know, from 1 to 8.
_NUMBERS = ("#1a4fd6", "#1b7d35", "#d12626", "#1c1c80", "#861818", "#0a7a80", "#1c2433", "#626d80")

# Ever darker, so the order holds in grey. Most chances are low, so most of the change is there.
_HEAT = {0: "#fff8d6", 15: "#fee394", 30: "#fdb45c", 50: "#ef7446", 75: "#b8325e", 100: "#5c1a66"}


def of_number(number: int) -> str:
    return _NUMBERS[(number - 1) % len(_NUMBERS)]


def of_group(letters: str) -> str:
    return GROUPS[(ord(letters[0]) - ord("A")) % len(GROUPS)]


def channels(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


def blend(colour: str, other: str, share: float) -> str:
    """`colour`, moved a `share` of the way to `other`."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()


def heat(percent: int) -> str:
    ramps = zip(*map(channels, _HEAT.values()), strict=True)
    return "#" + bytes(round(np.interp(percent, list(_HEAT), ramp)) for ramp in ramps).hex()


def ink_on_heat(percent: int) -> str:
    return INK if percent < 62 else PAPER
