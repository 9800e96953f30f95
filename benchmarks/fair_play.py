"""Sampling a position, moves with luck, and mending."""

import statistics
from collections.abc import Iterator
from itertools import cycle, islice

import numpy as np

import noguess
from benchmarks import peers
from benchmarks.harness import Row, Work, rates, seconds_for, timed, versus
from noguess.model.shape import shape_of

_START = (8, 15)


def sample_and_mend() -> Iterator[Row]:
    layouts = noguess.random_layouts("expert", 600, start=_START, seed=1)
    boards = [noguess.Board.from_array(layout, _START) for layout in layouts]
    stuck = [verdict for verdict in map(noguess.verify, boards) if not verdict]
    # Of those where play sticks, the one that leaves the most clues unfinished.
    position = max((verdict.position for verdict in stuck), key=_unfinished_clues)

    def mending(by: str) -> Work:
        needy = [verdict.board for verdict in stuck]
        return timed(lambda count: [noguess.mend(it, by) for it in islice(cycle(needy), count)])

    works = {
        "sample, many from one expert position": (
            timed(lambda count: noguess.sample(position, count, seed=1)),
            100,
        ),
        "mend by givens, random expert layouts that need a guess": (mending("givens"), 1),
        "mend by moves, the same": (mending("moves"), 1),
    }
    measured = rates(Tatham=peers.tatham("expert"), **{name: it[0] for name, it in works.items()})
    peer = {"Tatham": measured["Tatham"]} if "Tatham" in measured else {}
    for name, (_, target) in works.items():
        yield versus(name, {"ours": measured[name], **peer}, target, "Tatham")

    for noun, by, most in (("mines moved", "moves", 3), ("givens added", "givens", None)):
        mended = (noguess.mend(verdict.board, by) for verdict in stuck)
        counts = [len(board.moved or board.added) for board in mended]
        median = statistics.median(counts)
        result = f"mean {statistics.mean(counts):.1f}, at most {max(counts)}, of {len(counts)}"
        row = Row(f"{noun} on those", f"median {median:g}", result=result)
        yield row._replace(target=f"median of {most} or fewer", met=median <= most) if most else row


def _unfinished_clues(position: noguess.Position) -> int:
    is_undecided = np.array([list(row) for row in position.rows]) == "H"
    return int((shape_of(position).count_around(is_undecided)[position.numbers >= 0] > 0).sum())


def luck() -> Iterator[Row]:
    """A perfect player's moves, each beside `probabilities` on the position before it."""
    for name in ("kind", "cruel"):
        moves, counts, redraws = [], [], []
        for index in range(25):
            game = noguess.Game("expert", luck=name, seed=1, index=index)
            game.open(_START)
            while not game.won:
                position, board = game.position, game.board
                counts.append(seconds_for(noguess.probabilities, position))
                cell = divmod(int(np.nanargmin(noguess.probabilities(position))), position.width)
                moves.append(seconds_for(game.open, cell))
                redraws += moves[-1:] * (game.board is not board)
        median, tail = statistics.median(moves), statistics.quantiles(moves, n=100)[-1]
        ratio = median / statistics.median(counts)
        yield Row(
            f"a {name} move, expert",
            f"median {1000 * median:.2f} ms, and {1000 * statistics.median(redraws):.2f} to redraw",
            f"probabilities {1000 * statistics.median(counts):.2f} ms",
            f"{ratio:.2f} x its time; 99% under {1000 * tail:.2f} ms, of {len(moves):,}",
            "within 3 x; 99% under 10 ms",
            ratio <= 3 and tail < 0.01,
        )
