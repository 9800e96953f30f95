"""The one way to run a bulk job: blocks of work, on threads or on Dask, written in order.

A job is a `BulkJob`, as in `generate`. For one that writes records, see `sheets`.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from noguess.cli import console
from noguess.cli.options import board_writer, output_file
from noguess.files.output import OutputFile, is_device
from noguess.files.results import BulkJob, Progress, Result
from noguess.files.writing import Writer
from noguess.formats.interface import Format, Holds, Keeps
from noguess.formats.source import as_path
from noguess.model.errors import GaveUpError, InputError, whole_number
from noguess.model.shape import Shape
from noguess.parallel.pool import WorkerPool, check_workers, client_at

if TYPE_CHECKING:
    from noguess.files.parts import PartsFolder
    from noguess.files.resumable import ResumableFile

    Target = Writer | ResumableFile | PartsFolder  # Only the first cannot be resumed.

_CELLS_PER_PART = 10**8


def part_size_for(cells: int) -> int:
    """A power of ten, for boards that each make so many cells of output."""
    return int(10 ** (len(str(_CELLS_PER_PART // max(cells, 1000))) - 1))


@dataclass(frozen=True)
class Bulk:
    """The options that say where a job's results go, and who works on it."""

    output: str | None
    force: bool
    resume: bool
    part_size: int | None
    workers: int | None
    scheduler: str | None
    nouns: str = "boards"  # What the job works through.

    def __post_init__(self) -> None:
        check_workers(self.workers)
        if self.part_size is not None:
            whole_number(self.part_size, "part size", 1)

    @property
    def path(self) -> Path | None:
        return None if self.output in (None, "-") else as_path(self.output)

    @property
    def names_folder(self) -> bool:
        return self.path is not None and (
            str(self.output).endswith(("/", os.sep)) or os.path.isdir(self.path)  # noqa: PTH112
        )

    @property
    def is_streamed(self) -> bool:
        return self.path is None or is_device(self.path)

    def format_named(self, name: str | None, by_extension: Callable[[Path | None], str]) -> str:
        """With no name, a folder is in the format that it has, or has in its name, or Parquet."""
        if name is not None or not (self.path and self.names_folder):
            return by_extension(self.path) if name is None else name
        from noguess.files.parts import earlier_run

        if self.resume and (earlier := earlier_run(self.path)):
            return str(earlier["format"])
        with suppress(InputError):
            return by_extension(self.path) if self.path.suffix else "parquet"
        return "parquet"

    @contextmanager
    def opened(
        self,
        format: Format,
        usual_part_size: int,
        can_resume: bool = True,
        count: int = 0,
        shape: Shape | None = None,
    ) -> Iterator[tuple[Target, WorkerPool]]:
        """The output, locked, and the workers. Any target but a `Writer` must now be started."""
        path, is_stream = self.path, format.holds is Holds.STREAM
        has_parts = self.names_folder and is_stream and format.keeps in (Keeps.ORIGIN, Keeps.LOOKS)
        if self.part_size is not None and not has_parts:
            raise InputError(
                "--part-size is for a folder of parts. Name one with --output FOLDER/, "
                "in a format such as parquet, jsonl or jsonl.gz."
            )
        if self.resume and (self.is_streamed or not is_stream):
            raise InputError(
                "Only a file or a folder that can be added to can be resumed. Name one with "
                "--output, in a format such as jsonl, jsonl.gz, parquet or text."
            )
        format.prepare()
        target: Target | None = None
        try:
            with ExitStack() as stack:
                if path and has_parts:
                    from noguess.files.parts import PartsFolder

                    target = stack.enter_context(
                        PartsFolder(
                            path, format, self.part_size, usual_part_size, self._tell_of_stop
                        )
                    )
                elif path and is_stream and can_resume and not self.is_streamed:
                    from noguess.files.resumable import ResumableFile

                    output_file(self.output)  # This refuses the name of a folder.
                    target = stack.enter_context(ResumableFile(path, format, self._tell_of_stop))
                else:
                    threads = check_workers(self.workers)
                    target = stack.enter_context(
                        board_writer(
                            self.output,
                            format,
                            self.force,
                            count=count,
                            shape=shape,
                            threads=threads,
                        )
                    )
                client = stack.enter_context(client_at(self.scheduler))
                yield target, WorkerPool.parse(self.workers, client)
        except (GaveUpError, KeyboardInterrupt):
            if isinstance(target, Writer) and target.count and target.is_published:
                where = f", in {self.output}" if path else ""
                console.say(f"Stopped early. What was done so far is kept{where}.")
            elif isinstance(target, Writer) and target.count:
                console.say(f"Stopped early, so {self.output} is left as it was.")
            raise

    def fill(
        self,
        target: Target,
        pool: WorkerPool,
        job: BulkJob,
        work: Any,
        total: int | None,
        nouns: str = "boards",
        measure: Callable[[Progress], int] = lambda progress: progress.boards,
        is_worth_keeping: Callable[[Progress], bool] = lambda progress: True,
    ) -> tuple[Progress, Result]:
        """Do what the target lacks of the work. Returns all that it then has, and this run's share.

        The bar shows a `measure` of the progress, out of `total`.
        """
        made = Result((), Progress())

        def take(result: Result) -> None:
            made.progress.add(replace(result.progress, hashes=[]))
            made.costs += result.costs
            for complaint in result.complaints:
                console.complain(complaint)

        # Results that scroll up a terminal are their own progress, and would tear the bar.
        has_bar = not (self.is_streamed and os.isatty(1))
        before = Progress() if isinstance(target, Writer) else Progress.total([target.progress])
        with ExitStack() as stack:
            if isinstance(target, OutputFile):
                file, threads = target, pool.local.workers
                target = stack.enter_context(board_writer(file, job.format, False, threads=threads))
                file.rewrite(target.write, target.flush)
                file.progress.hashes.clear()  # They are now the job's.
                target.count = before.boards
            bar = stack.enter_context(console.progress_bar(total, has_bar, measure(before), nouns))
            if not isinstance(target, Writer):
                is_short = total is not None and total <= (pool.workers - 1) * target.part_size
                if pool.executor and is_short and not job.is_in_turn:
                    console.say("Some workers will have no part. To use them, lower --part-size.")
                if stranger := next(target.strangers(), None):
                    console.say(
                        f"{target.path} holds other files, such as {stranger}. "
                        "Move them before you read the folder as one data set."
                    )
                parts = _parts_of(work, target.part_size)
                target.fill(job, parts, pool, lambda done: bar(measure(done)), take)
                target.finish(is_worth_keeping(target.progress))
                return target.progress, made
            with closing(job.results(work, pool, before)) as results:
                for result in results:
                    take(result)
                    target.write(result)
                    bar(measure(result.progress))
            everything = Progress.total([before, made.progress])
            target.is_wanted = not self.force or before.boards > 0 or is_worth_keeping(everything)
        return everything, made

    def _tell_of_stop(self, count: int, kept_in: Path) -> None:
        console.say(
            f"Stopped early. The {self.nouns} done so far are kept, in {kept_in}, which has "
            f"{count:,} and is marked as unfinished. To finish it, run the same command with "
            "--resume."
        )


def _parts_of(work: Any, size: int) -> Iterator[Any]:
    if isinstance(work, range):  # Even no boards make a data set.
        return (work[at : at + size] for at in range(0, len(work) or 1, size))
    from noguess.files.inputs import parts_of

    return parts_of(work, size)
