"""The policy of `generate --resume`: what it takes from the earlier run, and when it refuses."""

from dataclasses import dataclass, replace

from noguess.files import migration
from noguess.files.output import explained, holds_data
from noguess.files.parts import PartsFolder
from noguess.files.plan import RunPlan
from noguess.files.results import Progress, check_same
from noguess.files.resumable import ResumableFile
from noguess.generation.request import Request, check_indices
from noguess.generation.run import Generation
from noguess.generation.unique import Seen, hashes_of
from noguess.model.errors import InputError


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
    earlier: RunPlan | None = None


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
    request = options.request
    if earlier and request.proposals is None and request.method in ("auto", earlier.origin.method):
        # Releases differ in what they choose, and a run goes on as it began.
        request = replace(request, method=earlier.origin.method, proposals=earlier.origin.proposals)
    job = Generation.parse(request, options.seed, timeout, options.rate)
    request = job.request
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
    if isinstance(output, PartsFolder):
        _check_count(output, plan, output.take_stock())
        output.carry_on(plan.fields())
        return Begun(job, indices, options.unique, output.progress.boards, earlier=earlier)
    with explained(output.path):
        if options.count is None and _is_finished(output):
            return None
        is_whole = not _take_up(output, plan)
    found = len(indices) if is_whole else output.progress.boards
    return Begun(job, indices, options.unique, found, is_whole, earlier)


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


def _take_up(file: ResumableFile, plan: RunPlan) -> bool:
    """Check the boards that are there, and carry on from them. False if there is nothing to do."""
    stock = file.take_stock() if file.earlier_plan() else None
    may_have_strays = stock is None or file.format.container is not None
    known = stock.progress if stock else Progress()
    count, seen = known.boards, Seen()
    for boards in migration.stray_boards(file, plan, known.next_index) if may_have_strays else ():
        count += len(boards)
        if plan.unique and not seen.add(hashes_of(boards.words, boards.beginnings)).all():
            raise InputError(f"Cannot resume {file.path}: it was made without --unique.")
    _check_count(file, plan, count)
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
