"""Rating boards and making filtered ones, beside the rate at which Tatham makes unrated ones."""

from collections.abc import Callable, Iterator
from itertools import cycle, islice

import noguess
from benchmarks import peers
from benchmarks.generating import ours
from benchmarks.harness import Row, Work, rates, timed, versus

_TARGETS = {"easy": 3, "medium": 100, "hard": 3, "extreme": 1}


def rate() -> Iterator[Row]:
    boards = noguess.generate_many("expert", 20_000, seed=1)

    def over_boards(do: Callable[[noguess.Batch], object]) -> Work:
        def so_many(count: int) -> None:
            for done in range(0, count, len(boards)):
                do(boards[: count - done])

        return timed(so_many)

    works = {
        "rate_many, no-guess expert boards": (noguess.rate_many, 10),
        "rate_many, with score and patterns": (lambda some: noguess.rate_many(some).patterns, 50),
        "rate, one expert board at a time": (lambda some: [*map(noguess.rate, some)], 10),
        "rate_many, the easiest start of each": (lambda some: noguess.rate_many(some, "any"), None),
    }
    measured = rates(
        Tatham=peers.tatham("expert"), **{name: over_boards(do) for name, (do, _) in works.items()}
    )
    for name, (_, target) in works.items():
        yield _beside_tatham(name, measured, target)


def every_start() -> Iterator[Row]:
    """Ten times the cells should take little more than ten times as long."""
    for kind, boards_of in {"fail": _random_boards, "work": _repaired_boards}.items():
        small, large = (_from_any_start(boards_of(f"{side}x{side}/20%")) for side in (100, 316))
        measured = rates(ours=large, **{"100x100": small})
        yield versus(f"verify from any start, 316x316 boards that {kind}", measured, 1 / 20)


def _random_boards(spec: str) -> list[noguess.Board]:
    return [*map(noguess.Board.from_array, noguess.random_layouts(spec, 3, seed=1))]


def _repaired_boards(spec: str) -> list[noguess.Board]:
    return list(noguess.generate_many(spec, 3, seed=1, method="repair"))


def _from_any_start(boards: list[noguess.Board]) -> Work:
    def so_many(count: int) -> None:
        for board in islice(cycle(boards), count):
            noguess.verify(board, "any")

    return timed(so_many)


def to_order() -> Iterator[Row]:
    works = {
        f"generate_many, expert, {word}": (ours("expert", difficulty=word), target)
        for word, target in _TARGETS.items()
    }
    works["generate_many, expert, every opening"] = (ours("expert", every_opening=True), 0.5)
    others = {
        "generate_many, expert, 3BV 150..160": ours("expert", bbbv=(150, 160)),
        "generate_many, expert, score 1000..1100": ours("expert", score=(1000, 1100)),
        "generate_many, expert, patterns 1-2-1 and 1-1": ours("expert", pattern="1-2-1,1-1"),
        "generate_many, expert, no total": ours("expert", no_total=True),
        "generate_many, expert, 3BV 300 or more, by a walk": ours("expert", bbbv=(300, None)),
    }
    measured = rates(
        Tatham=peers.tatham("expert"), **{name: work for name, (work, _) in works.items()}, **others
    )
    for name in (*works, *others):
        yield _beside_tatham(name, measured, works[name][1] if name in works else None)


def _beside_tatham(name: str, measured: dict[str, float], target: float | None) -> Row:
    """One of many works that took turns with Tatham, who is slow to run again for each."""
    peer = {"Tatham": measured["Tatham"]} if "Tatham" in measured else {}
    return versus(name, {"ours": measured[name], **peer}, target, "Tatham")
