"""What a bulk job hands to its output, and what the output remembers of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import NDArray

from noguess.model.errors import InputError

if TYPE_CHECKING:
    from noguess.formats.interface import Format
    from noguess.model.packed import PackedBoards
    from noguess.parallel.pool import WorkerPool

NO_HASHES: NDArray[np.uint64] = np.empty(0, np.uint64)


@dataclass
class Progress:
    """How far some work has got: all that a later run needs to carry on, and to sum up."""

    boards: int = 0  # Those that were made, or the entries that were read.
    next_index: int = 0  # In the seed's sequence.
    counts: Counter[str] = field(default_factory=Counter)  # Whatever the job counts.
    hashes: list[NDArray[np.uint64]] = field(default_factory=list)  # If repeats are left out.

    def add(self, more: Progress) -> None:
        self.boards += more.boards
        self.next_index = max(self.next_index, more.next_index)
        self.counts.update(more.counts)
        self.hashes += more.hashes

    @classmethod
    def of(cls, boards: PackedBoards, with_hashes: bool) -> Progress:
        from noguess.generation.unique import hashes_of

        hashes = [hashes_of(boards.words, boards.beginnings)] if with_hashes else []
        return cls(len(boards), int(boards.indices[-1]) + 1, hashes=hashes)

    @classmethod
    def total(cls, steps: Iterable[Progress]) -> Progress:
        total = cls()
        for step in steps:
            total.add(step)
        return total

    def fields(self) -> dict[str, Any]:
        import base64

        hashes = np.concatenate([NO_HASHES, *self.hashes]).astype("<u8").tobytes()
        fields = {"boards": self.boards, "next_index": self.next_index}
        counts = {"counts": dict(sorted((+self.counts).items()))} if self.counts else {}
        return {**fields, "hashes": base64.b64encode(hashes).decode(), **counts}

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> Progress:
        import base64

        hashes = np.frombuffer(base64.b64decode(fields["hashes"]), "<u8")
        counts = Counter({key: int(n) for key, n in dict(fields.get("counts", {})).items()})
        listed = [hashes] if len(hashes) else []
        return cls(int(fields["boards"]), int(fields["next_index"]), counts, listed)


@dataclass
class Result:
    """What came of one chunk of work."""

    content: Sequence[Any]  # Packed boards, or else whatever the job's format serialises.
    progress: Progress
    cells: int = 0  # A report's size, as `Format.block_cells` counts it.
    ends_block: bool = True  # Files are cut only here, so their bytes do not depend on the chunks.
    complaints: list[str] = field(default_factory=list)
    costs: Counter[str] = field(default_factory=Counter)  # Counts that are about this run alone.


class BulkJob(Protocol):
    """Turns work into results. The work is a range of indices, or entries of the inputs."""

    @property
    def format(self) -> Format: ...

    @property
    def is_in_turn(self) -> bool:
        """Whether a result depends on those before it. If not, the job must pickle."""

    def has_enough(self, progress: Progress) -> bool:
        """Whether the rest of the work is not wanted."""

    def results(self, work: Any, pool: WorkerPool, before: Progress) -> Generator[Result]:
        """In order, but for the first `before.boards` of the work, which an earlier run did."""


def check_same(ours: Mapping[str, str], theirs: Mapping[str, str], name: object) -> None:
    """Refuse to resume unless two runs' options agree. Each is given as a message names it."""
    if differing := [key for key in theirs if theirs[key] != ours.get(key)]:
        differing = differing[:1] if differing[0] == "command" else differing
        raise InputError(
            f"Cannot resume {name}: it was made by a different request, with "
            f"{' and '.join(theirs[key] for key in differing)}, and this one has "
            f"{' and '.join(ours.get(key, f'no {key}') for key in differing)}. "
            "Ask for the same, or replace it with --force in place of --resume."
        )


def as_typed(flag: str, value: object) -> str:
    if value is None or value is False:
        return f"no {flag}"
    return flag if value is True else f"{flag} {value}"
