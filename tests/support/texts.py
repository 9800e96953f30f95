"""Small boards, and ways to put them through the formats."""

import io

import numpy as np
from hypothesis import strategies as st

from noguess import Board, Position
from noguess.files.reading import items_in
from noguess.files.writing import Writer
from noguess.notation.content import ReadOptions

BOARD = Board.from_rows(["0001*", "11011", "*1111", "111*1"], start=(0, 1))
BARE = BOARD.with_start(None)
OPENED = BOARD.with_start((0, 0))  # The first cell that opens what BOARD's start does.
POSITION = Position(("0001H", "1101H", "F111H", "HHHHH"), 3)
GRID = str(BOARD)
SAVED_GAME = (
    "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :5:Mines\nPARAMS  :5:9x9n3\n"
    "CPARAMS :5:5x4n3\nDESC    :10:1,0,mdf297\nNSTATES :1:4\nSTATEPOS:1:3\n"
    "MOVE    :4:O1,0\nMOVE    :4:F0,2\nMOVE    :4:C1,2\n"
)


def found(data, format=None, **options):
    stream = io.BytesIO(data if isinstance(data, bytes) else data.encode())
    return list(items_in(stream, "f", ReadOptions(format, **options)))


def parse(data, format=None):
    return [entry.value for item in found(data, format) for entry in item.entries()]


def serialised(boards, format):
    pieces = []
    with Writer(pieces.append, format) as writer:
        writer.write(boards)
    return b"".join(pieces)


@st.composite
def boards(draw, least=1):
    width = draw(st.integers(1, 12) | st.sampled_from([16, 30, 65, 100]))
    height = draw(st.integers(-(-least // width), 12))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    layout = rng.random((height, width)) < draw(st.sampled_from([0, 0.1, 0.3, 0.8, 1]))
    safe = list(map(tuple, np.argwhere(~layout).tolist()))
    return Board.from_array(layout, draw(st.sampled_from([*safe, None])))


NOISE = [*'[]{}",:;#x=*0129-.?&\n\t HFMEBmu\0\u00b2\u0663\u00df', "1e999", "null", "9" * 30, "\n\n"]


def damaged(data, rng):
    for _ in range(rng.integers(1, 4)):
        at = rng.integers(len(data) + 1)
        added = "".join(NOISE[i] for i in rng.integers(len(NOISE), size=rng.integers(3))).encode()
        added = rng.bytes(1) if rng.random() < 0.15 else added
        data = data[:at] + added + data[at + rng.choice([0, 1, 1, 5, 999]) :]
    return data
