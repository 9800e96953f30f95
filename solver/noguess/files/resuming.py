"""The policy of `generate --resume`: what it takes from the earlier run, and when it refuses."""

from dataclasses import dataclass, replace
from functools import cache

from noguess.files.plan import RunPlan
from noguess.files.resumable import OtherBoardsError, Remake, ResumableFile
from noguess.generation.methods import always_rejects, full_proposals
from noguess.generation.request import Request, check_indices
from noguess.generation.run import Generation
from noguess.model.board import Board
from noguess.model.errors import GaveUpError, InputError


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
    count: int  # How many boards the file is to have in the end.
    is_resumed: bool


def begin(
    file: ResumableFile, options: RunOptions, timeout: float, force: bool, resume: bool
) -> Begun | None:
    """Make the file ready for the boards it lacks. None if it is finished and no count is given."""
    earlier = file.earlier_plan() if resume else None
    if earlier:
        options = options.filled_in(earlier)
    count = len(check_indices(options.first_index, 1 if options.count is None else options.count))
    job = Generation.parse(options.request, options.seed, timeout, options.rate)
    request = job.request
    # Release 0.2 walked the full length by default, and its runs go on as they began.
    is_usual_walk = request.method == "walk" and options.request.proposals is None
    if is_usual_walk and earlier and earlier.origin.proposals == full_proposals(request):
        request = replace(request, proposals=earlier.origin.proposals)
        job = replace(job, request=request)
    origin = replace(request.origin(job.seed), index=options.first_index)
    plan = RunPlan(
        request.shape, request.mines, origin, file.format.name, count, options.unique, options.rate
    )
    if not earlier:
        file.start(plan, force and not resume)
        return Begun(job, count, is_resumed=False)

    plan.check_follows(earlier, file.path)
    plan, job = replace(plan, scored=earlier.scored), replace(job, scored=earlier.scored)
    if options.count is None and file.is_finished():
        return None
    # Where the same boards are not promised, this release must show that it makes them.
    is_promised = earlier.origin.release == origin.release or always_rejects(options.request)
    try:
        file.resume(plan, None if is_promised else _remaker(job))
    except OtherBoardsError:
        way_out = "add --method reject" if origin.method == "reject" else "use --force"
        raise InputError(
            f"Cannot resume {file.path}: it was made by release {earlier.origin.release}, and "
            f"release {origin.release} does not promise the same boards for this request. "
            f"Finish it with that release, or {way_out}."
        ) from None
    return Begun(job, count, is_resumed=True)


def _remaker(job: Generation) -> Remake:
    worker = cache(replace(job, rate=False).worker)

    def remake(index: int) -> Board:
        if boards := worker()(range(index, index + 1), None).boards:
            return boards[0]
        raise GaveUpError(f"Gave up on making board {index} again. Try a longer timeout.")

    return remake
