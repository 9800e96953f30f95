"""Bulk jobs that write records, as `verify`, `rate` and `positions` do.

Such a job is one function, which fills a `Sheet` with the records of a chunk of work. It must be at
the top of its module, with its options bound by `functools.partial`: those are what `--resume`
compares. `report_on` runs it on the boards of some inputs, and `write_records` on any work.
"""

from __future__ import annotations

import math
import threading
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from noguess.cli import console
from noguess.cli.bulk import Bulk, part_size_for
from noguess.cli.reports import COMMON_KEYS, Reporter, counts_of, has_answers
from noguess.cli.status import Status
from noguess.deduction.verdict import OUTCOMES
from noguess.files.inputs import Inputs, blocks_of, cells_of, has_givens
from noguess.files.output import holds_data
from noguess.files.overwriting import check_outside
from noguess.files.reading import Item, Place, called
from noguess.files.reports import DATA_SET, Layout, report_format
from noguess.files.results import Progress, Result, as_typed, check_same
from noguess.files.writing import Writer
from noguess.formats.columns import CellLists, Choices, Numbers, Places
from noguess.formats.interface import Format
from noguess.model.deadline import Deadline
from noguess.model.errors import InputError, NoGuessError
from noguess.model.packed import PackedBoards
from noguess.model.release import RELEASE
from noguess.model.starts import is_any, is_several
from noguess.notation.content import ReadOptions
from noguess.parallel.pool import WorkerPool
from noguess.views import terminal

if TYPE_CHECKING:
    from noguess.files.parts import PartsFolder
    from noguess.files.resumable import ResumableFile

ROWS = "rows"  # The count of the records that `--count` is about.

_CELLS_PER_RECORD = 256  # What one counts for in a block.
_SECONDS_PER_CHUNK = 0.12  # Its columns hold the GIL for a millisecond or two.
_FEW = 8  # Fewer boards than this are quicker one by one than as columns.


class Sheet(Reporter):
    """The records of one chunk, in a worker's memory."""

    def __init__(self, job: Reporting, most: float, cancelled: threading.Event | None) -> None:
        self.format, self.is_coloured, self.timeout = (
            job.layout.format,
            job.is_coloured,
            job.timeout,
        )
        self._content: list[Any] = []
        self.result = Result(self._content, Progress())
        self.counts = self.result.progress.counts
        self._layout, self._most, self._cancelled = job.layout, most, cancelled

    @property
    def room(self) -> float:
        """How many more rows are wanted. A job that takes a `--count` must stop at none."""
        return self._most - self.counts[ROWS]

    def deadline(self) -> Deadline:
        return Deadline(self.timeout, self._cancelled)

    def serialise(self, record: Mapping[str, Any]) -> bytes:
        return self._layout.serialise(record)

    def write(self, content: Any, rows: int = 0, cells: int = 0) -> None:
        """Take lines, `Columns`, or a function that will yield those when they are written.

        `rows` count towards `--count`. Records that hold boards say how many `cells` they have.
        """
        self.deadline().check_cancelled()
        self._content.append(content)
        self.result.cells += cells
        self.counts[ROWS] += rows

    def complain(self, error: NoGuessError) -> None:
        self.result.complaints.append(str(error))

    def count_each(self, statuses: NDArray[Any], status: Status | None = None) -> None:
        """Count boards by the kernels' verdicts."""
        for outcome, count in zip(OUTCOMES, np.bincount(statuses), strict=False):
            self.count(outcome, count, status)


@dataclass(frozen=True)
class Reporting:
    """The `BulkJob` of a function that fills sheets."""

    fill: partial[None]
    layout: Layout
    timeout: float
    most: int | None = None  # Rows, if there is a `--count`.
    block_size: int = 1 << 22  # The most that a chunk may have: cells of input, or else indices.
    is_coloured: bool = False

    @property
    def format(self) -> Format:
        return self.layout.as_format()

    @property
    def is_in_turn(self) -> bool:
        return self.most is not None

    def has_enough(self, progress: Progress) -> bool:
        return self.most is not None and progress.counts[ROWS] >= self.most

    def measure(self, progress: Progress) -> int:
        return progress.boards if self.most is None else progress.counts[ROWS]

    def results(self, work: Any, pool: WorkerPool, before: Progress) -> Generator[Result]:
        if self.has_enough(before):
            return
        left, size = (
            math.inf if self.most is None else self.most - before.counts[ROWS],
            self.block_size,
        )
        blocks: Iterator[Any] = (
            (work[at : at + size] for at in range(before.boards, len(work), size))
            if isinstance(work, range)
            else blocks_of(work, before.boards, size, pool)
        )
        at_first = left
        with closing(
            pool.split(partial(self._result_for, left), blocks, _SECONDS_PER_CHUNK)
        ) as chunks:
            for chunk in chunks:
                result = chunk.result
                if result.progress.counts[ROWS] >= left != at_first:  # It did not know to stop.
                    result = self._result_for(left, chunk.indices, None)
                left -= result.progress.counts[ROWS]
                yield replace(result, ends_block=chunk.is_last)
                if left <= 0:
                    return

    def options(self) -> dict[str, str]:
        """What decides the records, as a message names it."""
        values = {f"--{key}": value for key, value in self.fill.keywords.items()}
        values |= {"--count": self.most, "--format": self.layout.format}
        return {
            "command": f"the command {self.fill.func.__module__.rpartition('.')[2]}",
            "release": f"release {RELEASE}",
            **{flag: as_typed(flag, _in_words(value)) for flag, value in values.items()},
        }

    def _result_for(self, most: float, chunk: Any, cancelled: threading.Event | None) -> Result:
        sheet = Sheet(self, most, cancelled)
        self.fill(sheet, chunk)
        result, progress = sheet.result, sheet.result.progress
        progress.boards, progress.counts = len(chunk), +sheet.counts
        if not isinstance(chunk, range):
            progress.boards += sum(item.lost for item in chunk)
        if sheet.room <= 0:
            progress.boards = counts_of("outcome", sheet.counts).total()
        result.cells += progress.boards * _CELLS_PER_RECORD
        return result


def _in_words(value: Any) -> object:
    if isinstance(value, list):
        return " ".join(str(_in_words(each)) for each in value)
    return ",".join(map(str, value)) if isinstance(value, tuple) else value


def data_format(bulk: Bulk, format: str | None, as_json: bool) -> str:
    """The format that --format names, or else --json, or else the output."""
    if format is None and not (as_json and bulk.names_folder):
        return bulk.format_named(None, lambda path: report_format(DATA_SET, path, None, as_json))
    return report_format(DATA_SET, bulk.path, format, as_json)


def report_on(
    inputs: Sequence[str],
    options: ReadOptions,
    fill: partial[None],
    keys: Sequence[str],
    bulk: Bulk,
    format: str | None,
    as_json: bool,
    timeout: float,
    most: int | None = None,
    block_size: int = Reporting.block_size,
    are_positions: bool = False,
) -> Counter[str]:
    """Run a job on the `Item`s of some inputs. Its `keys` follow the common ones."""
    layout = Layout(data_format(bulk, format, as_json), (*COMMON_KEYS, *keys), ("error",))
    if bulk.path and bulk.names_folder:
        check_outside(inputs, bulk.path)
    work = Inputs(inputs, options, is_awaited=bulk.is_streamed)
    if bulk.resume and work.pipe:
        raise InputError(
            f"Cannot resume, as {called(work.pipe)} can be read only once. Name a file."
        )
    first = work.first() if bulk.names_folder or layout.format == "csv" else None
    if layout.format == "parquet" and are_positions:
        layout = replace(layout, rare_keys=("edges", "error"))
    gives_givens = fill.keywords.get("paper") or is_several(fill.keywords["start"])
    if layout.format == "parquet" or gives_givens or (first and has_givens(first)):
        layout = layout.for_puzzles()  # Columns cannot be added later.
    cells = cells_of(first) if first else 0
    is_coloured = bulk.path is None and terminal.wants_colour()
    job = Reporting(fill, layout, timeout, most, block_size, is_coloured)
    read_as = {"--from": options.format, "--legend": str(dict(options.legend) or "") or None}
    asked = {flag: as_typed(flag, value) for flag, value in read_as.items()}
    asked["inputs"] = "" if bulk.is_streamed else work.described()
    part_size = part_size_for(cells * cells // 4 if are_positions else cells)
    return write_records(job, work, bulk, part_size, asked)


def write_records(
    job: Reporting,
    work: Inputs | range,
    bulk: Bulk,
    usual_part_size: int,
    asked: Mapping[str, str] | None = None,
) -> Counter[str]:
    """Run a job, or what is left of it. Returns its counts, those of earlier runs included.

    `asked` has whatever decides the records but is not among the job's options.
    """
    can_resume = isinstance(work, range) or not work.pipe
    with bulk.opened(job.format, usual_part_size, can_resume) as (target, pool):
        plan = {**job.options(), **(asked or {})}
        total, nouns = len(work) if isinstance(work, range) else work.size, bulk.nouns
        if job.most is not None:
            total, nouns = job.most, "records"
        if not isinstance(target, Writer) and not _begin(target, bulk, plan, can_resume):
            with console.progress_bar(total, True, nouns=nouns) as bar:
                return _checked(target.path, job, work, pool, bar)
        done, _ = bulk.fill(target, pool, job, work, total, nouns, job.measure, _is_worth_keeping)
    return done.counts


def _is_worth_keeping(done: Progress) -> bool:
    return has_answers(done.counts) or not counts_of("outcome", done.counts)


def _begin(
    output: ResumableFile | PartsFolder, bulk: Bulk, plan: dict[str, str], can_resume: bool
) -> bool:
    """Make the output ready for the records that it lacks. False if it claims to be finished."""
    from noguess.files.parts import PartsFolder

    earlier, path = output.earlier_plan() if bulk.resume else None, output.path
    if earlier:
        check_same(
            plan, earlier if "command" in earlier else {"command": "the command generate"}, path
        )
    if isinstance(output, PartsFolder):
        if earlier:
            output.take_stock()
            output.carry_on(plan)
        else:
            output.start(plan, bulk.force and not bulk.resume, can_resume)
    elif earlier and (stock := output.take_stock()):
        output.carry_on(plan, stock)
    elif bulk.resume and holds_data(path):
        if output.marker.was_set:
            raise _not_ours(path)
        return False
    else:
        output.start(plan, bulk.force and not bulk.resume)
    if earlier:
        console.say(f"Found the work on {output.progress.boards:,} of the {bulk.nouns} in {path}.")
    return True


def _checked(
    path: Path, job: Reporting, work: Any, pool: WorkerPool, bar: Callable[[int], None]
) -> Counter[str]:
    """The counts of a finished file. It keeps neither them nor its request, so redo the job."""
    console.say(f"{path} is not marked as unfinished. Checking that it has every record.")
    done = Progress()

    def counted(result: Result) -> Result:
        done.add(result.progress)
        bar(job.measure(result.progress))
        return result

    with closing(job.results(work, pool, Progress())) as results:
        if not job.layout.is_in(path, map(counted, results)):
            raise _not_ours(path)
    return done.counts


def _not_ours(path: Path) -> InputError:
    return InputError(
        f"Cannot resume {path}: it is not what this command wrote. Choose another "
        "name, or replace it with --force in place of --resume."
    )


def runs_of(is_ready: NDArray[np.bool_]) -> Iterator[tuple[slice, bool]]:
    """Runs of boards, and whether each is ready and is long enough to be worth its columns."""
    edges = [0, *(np.flatnonzero(np.diff(is_ready)) + 1).tolist(), len(is_ready)]
    for start, stop in pairwise(edges):
        yield slice(start, stop), bool(is_ready[start]) and stop - start >= _FEW


def started_runs(item: Item, start: Any) -> Iterator[tuple[Item, PackedBoards | None]]:
    """An item in parts. One that can be done at once comes with its boards, started."""
    if not isinstance(item.content, PackedBoards) or is_any(start):
        yield item, None
        return
    boards = item.content if start is None else item.content.with_start(start)
    for run, are_ready in runs_of(boards.is_started):
        yield item.part(run.start, run.stop), boards[run] if are_ready else None


def starts_of(boards: PackedBoards, places: Places) -> Choices:
    cells, which = np.unique(boards.starts, return_inverse=True)
    return Choices(list(boards.shape.cells(cells)), which[places])


def common_columns(item: Item | Place, boards: PackedBoards, places: Places) -> dict[str, Any]:
    """As `common_keys`, for records about the boards at these places of an item."""
    shape = boards.shape
    columns: dict[str, Any] = {"source": item.source, "index": Numbers(places + item.place)}
    columns |= {
        "width": shape.width,
        "height": shape.height,
        "mines": Numbers(boards.mines[places]),
    }
    if boards.givens is None:
        return columns | {"start": starts_of(boards, places)}
    given = CellLists.where(shape, boards.is_given[places])
    return columns | {"given": given, **boards.rules._asdict()}
