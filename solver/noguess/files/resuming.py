"""The policy of `generate --resume`: what it takes from the earlier run, and when it refuses."""

import io
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from noguess.files import migration
from noguess.files.output import explained, holds_data
from noguess.files.parts import PartsFolder
from noguess.files.plan import RunPlan
from noguess.files.reading import items_in
from noguess.files.results import Progress, check_same
from noguess.files.resumable import ResumableFile, Stock
from noguess.generation.methods import always_rejects, full_proposals
from noguess.generation.request import Request, check_indices
from noguess.generation.run import Generation
from noguess.generation.unique import Seen, hashes_of
from noguess.model.board import Board
from noguess.model.errors import GaveUpError, InputError
from noguess.model.packed import PackedBoards

_BOARDS_COMPARED = 8

Remake = Callable[[int], Board]  # Makes the board that has this index.


@dataclass(frozen=True)
class RunOptions:
    """The options that decide what a file holds. None stands for one that was not given."""

    request: Request
    has_spec: bool = False  # It tells a typed `beginner` from the default.
    first_index: int = 0
    count: int | None = None
    seed: int | None = None
    unique: bool = False
    rate: bool = False

    def filled_in(self, earlier: RunPlan) -> "RunOptions":
        """Take the earlier run's seed and count if none is given, and all of it if nothing is."""
        options = self
        if self == RunOptions(Request.parse("beginner"), seed=self.seed):
            options = replace(
                self,
                request=earlier.request,
                first_index=earlier.origin.index,
                unique=bool(earlier.unique),
                rate=earlier.rate,
            )
        return replace(
            options,
            seed=earlier.origin.seed if self.seed is None else self.seed,
            count=earlier.count if self.count is None else self.count,
        )


@dataclass(frozen=True)
class Begun:
    job: Generation
    indices: range  # As many as the output is to have in the end.
    is_unique: bool
    found: int | None = None  # How many it has, if there was an earlier run.
    is_whole: bool = False


def begin(
    output: ResumableFile | PartsFolder,
    format: str,
    options: RunOptions,
    timeout: float,
    force: bool,
    resume: bool,
) -> Begun | None:
    """Make the output ready for the boards it lacks. None if a finished file is given no count."""
    earlier = _earlier_plan(output) if resume else None
    if earlier:
        options = options.filled_in(earlier)
    indices = check_indices(options.first_index, 1 if options.count is None else options.count)
    job = Generation.parse(options.request, options.seed, timeout, options.rate)
    request = job.request
    # Release 0.2 walked the full length by default, and its runs go on as they began.
    is_usual_walk = request.method == "walk" and options.request.proposals is None
    if is_usual_walk and earlier and earlier.origin.proposals == full_proposals(request):
        request = replace(request, proposals=earlier.origin.proposals)
        job = replace(job, request=request)
    origin = replace(request.origin(job.seed), index=options.first_index)
    plan = RunPlan(
        request.shape, request.mines, origin, format, len(indices), options.unique, options.rate
    )
    if isinstance(output, ResumableFile):
        output.keeps_hashes = options.unique
    if not earlier:
        output.start(plan.fields(), force and not resume)
        return Begun(job, indices, options.unique)

    check_same(plan.options(), earlier.options(), output.path)
    plan, job = replace(plan, scored=earlier.scored), replace(job, scored=earlier.scored)
    # Where the same boards are not promised, this release must show that it makes them.
    is_promised = earlier.origin.release == origin.release or always_rejects(options.request)
    try:
        if isinstance(output, PartsFolder):
            if not is_promised:
                raise _OtherBoardsError
            _check_count(output, plan, output.take_stock())
            output.carry_on(plan.fields())
            return Begun(job, indices, options.unique, output.progress.boards)
        with explained(output.path):
            if options.count is None and _is_finished(output):
                return None
            is_whole = not _take_up(output, plan, None if is_promised else _remaker(job))
    except _OtherBoardsError:
        way_out = "add --method reject" if origin.method == "reject" else "use --force"
        raise InputError(
            f"Cannot resume {output.path}: it was made by release {earlier.origin.release}, and "
            f"release {origin.release} does not promise the same boards for this request. "
            f"Finish it with that release, or {way_out}."
        ) from None
    found = len(indices) if is_whole else output.progress.boards
    return Begun(job, indices, options.unique, found, is_whole)


class _OtherBoardsError(Exception):
    """The boards that are there are not those that this release makes."""


def _earlier_plan(output: ResumableFile | PartsFolder) -> RunPlan | None:
    if (fields := output.earlier_plan()) is None:
        if not (isinstance(output, ResumableFile) and holds_data(output.path)):
            return None
        with explained(output.path):
            return migration.plan_in(output.path, output.format)
    if "command" in fields:
        check_same({"command": "the command generate"}, {"command": fields["command"]}, output.path)
    try:
        return RunPlan.from_fields(fields)
    except (KeyError, TypeError, ValueError):
        raise InputError(
            f"Cannot resume {output.path}: the record of its run is damaged, or is of another "
            "release. Start again with --force in place of --resume."
        ) from None


def _is_finished(file: ResumableFile) -> bool:
    """Whether there is no sign that the run which wrote the file meant to write more."""
    return not (file.marker.was_set or migration.is_cut_short(file.path, file.format))


def _take_up(file: ResumableFile, plan: RunPlan, remake: Remake | None) -> bool:
    """Check the boards that are there, and carry on from them. False if there is nothing to do."""
    stock = file.take_stock() if file.earlier_plan() else None
    may_have_strays = stock is None or file.format.container is not None
    known, last_block, *_ = stock or Stock(Progress(), b"")
    count, seen, strays = known.boards, Seen(), deque[Board](maxlen=_BOARDS_COMPARED)
    for boards in migration.stray_boards(file, plan, known.next_index) if may_have_strays else ():
        count += len(boards)
        strays += boards[-_BOARDS_COMPARED:]
        if plan.unique and not seen.add(hashes_of(boards.words, boards.beginnings)).all():
            raise InputError(f"Cannot resume {file.path}: it was made without --unique.")
    _check_count(file, plan, count)
    last = list(strays) or last_block
    if remake and last and not _is_made_again(file, last, known.next_index, remake):
        raise _OtherBoardsError
    if count == plan.count and _is_finished(file):
        return False
    if stock is None or count > known.boards:
        migration.adopt(file, plan, migration.stray_boards(file, plan, known.next_index))
        stock = file.take_stock()
    assert stock
    file.carry_on(plan.fields(), stock)
    return True


def _check_count(output: ResumableFile | PartsFolder, plan: RunPlan, count: int) -> None:
    if plan.count is not None and count > plan.count:
        raise InputError(
            f"Cannot resume {output.path}: it already has {count:,} boards, and --count is "
            f"{plan.count:,}. Ask for at least that many."
        )


def _is_made_again(file: ResumableFile, block: Any, next_index: int, remake: Remake) -> bool:
    """Bytes are compared as they read back, since a format may keep only part of a board."""
    if not isinstance(block, bytes):
        return all(remake(board.index or 0) == board for board in block[-_BOARDS_COMPARED:])

    def read(data: bytes) -> list[Any]:
        contents = (item.content for item in items_in(io.BytesIO(data), str(file.path)))
        batches = (each if isinstance(each, PackedBoards) else [each] for each in contents)
        return [value for batch in batches for value in batch[-_BOARDS_COMPARED:]]

    last = read(block)[-_BOARDS_COMPARED:]
    indices = [value.index if isinstance(value, Board) else None for value in last]
    if None in indices:  # Then only the last board's is known.
        last, indices = last[-1:], [next_index - 1]
    again = [remake(index or 0) for index in indices]
    return read(b"".join(file.format.serialise([again]))) == last


def _remaker(job: Generation) -> Remake:
    worker = cache(replace(job, rate=False).worker)

    def remake(index: int) -> Board:
        if boards := worker()(range(index, index + 1), None).boards:
            return boards[0]
        raise GaveUpError(f"Gave up on making board {index} again. Try a longer timeout.")

    return remake
