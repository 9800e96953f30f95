"""Pictures and pages of expert boards. No peer makes them, so these rates stand alone."""

from collections.abc import Iterator

import noguess
from benchmarks.harness import Row, Work, per_second, rates, timed
from noguess.files.writing import Writer


def draw() -> Iterator[Row]:
    boards = noguess.generate_many("expert", 20, seed=1)

    def writing(format: str) -> Work:
        def write(count: int) -> None:
            for index in range(count):
                with Writer(lambda piece: None, format) as writer:
                    writer.write(boards[index % len(boards)])

        return timed(write)

    for format, rate in rates(**{name: writing(name) for name in ("svg", "png", "html")}).items():
        yield Row(f"an expert board as {format}", per_second(rate))
