"""Slow and obvious readings of the definitions. Nothing here imports noguess."""

import hashlib
import math
from functools import cache
from itertools import combinations, count

import numpy as np


def neighbours(cell, height, width):
    row, column = cell
    return [
        (r, c)
        for r in range(max(0, row - 1), min(height, row + 2))
        for c in range(max(0, column - 1), min(width, column + 2))
        if (r, c) != cell
    ]


def numbers_of(layouts):
    """(..., height, width) mines as the numbers that they show, with -1 at the mines."""
    height, width = layouts.shape[-2:]
    numbers = np.zeros(layouts.shape, np.int8)
    for cell in np.ndindex(height, width):
        for other in neighbours(cell, height, width):
            numbers[..., *cell] += layouts[..., *other]
    return np.where(layouts, -1, numbers)


@cache
def every_layout(height, width, mines):
    """The numbers of every layout, as (layouts, height, width)."""
    layouts = np.zeros((math.comb(height * width, mines), height * width), bool)
    for layout, cells in zip(layouts, combinations(range(height * width), mines), strict=True):
        layout[list(cells)] = True
    return numbers_of(layouts.reshape(-1, height, width))


def play(numbers, start):
    """The cells left undecided by opening whatever is safe in every layout that fits the view.

    The board is no-guess exactly when there are none.
    """
    fitting = every_layout(*numbers.shape, int((numbers < 0).sum()))
    opened, safe = set(), {start}
    while safe - opened:
        for cell in safe - opened:
            fitting = fitting[fitting[:, *cell] == numbers[cell]]
        opened, safe = safe, cells_of((fitting >= 0).all(axis=0))
    return cells_of((fitting >= 0).any(axis=0) & (fitting < 0).any(axis=0))


def cells_of(mask):
    return {(int(row), int(column)) for row, column in np.argwhere(mask)}


def click(matrix, cell):
    """LeetCode 529, recursively and in place."""
    row, column = cell
    if matrix[row][column] == "M":
        matrix[row][column] = "X"
    elif matrix[row][column] == "E":
        around = neighbours(cell, len(matrix), len(matrix[0]))
        mines = sum(matrix[r][c] in "MX" for r, c in around)
        matrix[row][column] = str(mines) if mines else "B"
        for other in [] if mines else around:
            click(matrix, other)


def random_word(key, counter):
    word = (key + (counter + 1) * 0x9E3779B97F4A7C15) % 2**64
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
    return word ^ word >> 31


def candidates(width, height, mines, start, first_click, seed, index, filters=()):
    """The start and the mines of each candidate for one index, as docs/seeds.md defines them."""
    asked = start if isinstance(start, str) else f"{start[0]},{start[1]}"
    text = f"{width}x{height}/{mines} start={asked} first-click={first_click}"
    text = " ".join([text, *filters, f"seed={seed}"])
    request_key = int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], "little")
    index_key = random_word(request_key, index)
    cells = list(np.ndindex(height, width))

    def clear(cell):
        return {cell, *(neighbours(cell, height, width) if first_click == "opening" else ())}

    starts = [cell for cell in cells if len(cells) - len(clear(cell)) >= mines]
    if start == "each":
        start = starts[index % len(starts)]
    elif start == "random":
        modulus = 2 ** (len(starts) - 1).bit_length()
        draws = (random_word(random_word(index_key, 0), n) % modulus for n in count())
        start = starts[next(draw for draw in draws if draw < len(starts))]

    stride = 16 if width <= 16 else 32 if width <= 32 else math.ceil(width / 64) * 64
    room = {row * stride + column for row, column in set(cells) - clear(start)}
    for candidate in count():
        words = (random_word(random_word(index_key, candidate + 1), n) for n in count())
        laid = _draw(words, room, mines, height * stride)
        yield start, {divmod(bit, stride) for bit in laid}


def _draw(words, room, mines, bits):
    density = 32 * (mines - math.isqrt(mines)) // max(len(room), 1)
    laid = None
    while laid is None or len(laid) > mines:
        laid = set()
        for first_bit in range(0, bits, 64):
            sprinkled = 0
            for digit in range(5):
                word = next(words)
                sprinkled = sprinkled | word if density >> digit & 1 else sprinkled & word
            laid |= room & {first_bit + n for n in range(64) if sprinkled >> n & 1}
    pick_bits = (bits - 1).bit_length()
    while len(laid) < mines:
        word = next(words)
        for _ in range(64 // pick_bits):
            word, pick = divmod(word, 2**pick_bits)
            if pick in room and len(laid) < mines:
                laid.add(pick)
    return laid


def chi_square_score(observed):
    """How many standard deviations the counts are from all being equally likely.

    By Wilson and Hilferty, the cube root of chi-square is close to normal.
    """
    observed = np.asarray(observed)
    freedom = len(observed) - 1
    statistic = ((observed - observed.mean()) ** 2 / observed.mean()).sum()
    variance = 2 / (9 * freedom)
    return ((statistic / freedom) ** (1 / 3) - 1 + variance) / math.sqrt(variance)


def play_puzzle(around, mines, givens, paper=False, tells_total=True, holes=frozenset()):
    """The cells left undecided, by listing every set of mines: none if the puzzle is finished.

    Cells are numbers, `around` lists the neighbours of each, and the other arguments are sets.
    """

    def bits(cells):
        return sum(1 << cell for cell in cells)

    cells = set(range(len(around))) - holes
    fitting = np.arange(1 << len(around))
    fitting = fitting[fitting & bits(givens | holes) == 0]
    if tells_total:
        fitting = fitting[np.bitwise_count(fitting) == len(mines)]
    clues, opened = set(), givens
    while True:
        for clue in opened - clues:
            number = len(mines.intersection(around[clue]))
            fitting = fitting[np.bitwise_count(fitting & bits(around[clue])) == number]
        sometimes, always = np.bitwise_or.reduce(fitting), np.bitwise_and.reduce(fitting)
        clues, opened = opened, {cell for cell in cells if not sometimes >> cell & 1}
        if paper or opened == clues:
            undecided = {cell for cell in cells if (sometimes ^ always) >> cell & 1}
            return undecided if paper or undecided - mines else set()
