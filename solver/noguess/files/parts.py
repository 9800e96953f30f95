"""A data set as a folder of parts, each written whole by the worker that made it.

    part-00000.parquet     a part, which is renamed into place once it is whole
    .part-00000.receipt    its length and its counts, which go in just before it
    .plan                  what the folder was asked to hold
    .unfinished            the marker, until the last part is in
    .drafts-1f2e/          where this run's workers write
    .partial/              all of the above but the marker, while --force replaces an old set

A run removes the drafts of earlier ones. So a worker that outlives its run, or that is on a machine
where the folder is not shared, finds nowhere to write.
"""

import json
import os
import re
import shutil
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import chain, filterfalse, islice
from operator import length_hint
from pathlib import Path
from typing import Any, NamedTuple, Self

from noguess.files.marker import PARTIAL, REDO, RESUME, Marker
from noguess.files.output import explained
from noguess.files.results import BulkJob, Progress, Result, check_same
from noguess.files.writing import Writer
from noguess.formats.interface import Format
from noguess.formats.source import PLAN, files_under
from noguess.model.deadline import CancelledError
from noguess.model.errors import InputError
from noguess.parallel.pool import WorkerPool

Advance = Callable[[Progress], None]

_PART = re.compile(r"part-\d{5,}\.(parquet|jsonl|jsonl\.gz|csv|txt)")
_RECEIPT = re.compile(r"\.part-(\d{5,})\.receipt")
_DRAFTS = ".drafts-"
_MOST_COMPLAINTS = 100  # That come back from one part.


class _Receipt(NamedTuple):
    size: int  # How much work the part is for.
    progress: Progress


class _Places(NamedTuple):
    """Absolute paths, as a worker may have another working directory."""

    home: Path
    drafts: Path
    extension: str

    def part(self, number: int) -> Path:
        return self.home / f"part-{number:05}{self.extension}"

    def receipt(self, number: int) -> Path:
        return self.home / f".part-{number:05}.receipt"


def earlier_run(path: Path) -> dict[str, Any]:
    """The `plan`, `format` and `part_size` of the run that wrote a folder, or else nothing."""
    with explained(path):
        for file in (path / PARTIAL / PLAN, path / PLAN):
            try:
                run = json.loads(file.read_bytes())
                size, format = max(int(run["part_size"]), 1), str(run["format"])
                return {"plan": dict(run["plan"]), "format": format, "part_size": size}
            except (FileNotFoundError, NotADirectoryError):
                continue
            except (KeyError, TypeError, ValueError):
                raise InputError(
                    f"Cannot resume: {file} is damaged, or is of another release. "
                    "Start again with --force in place of --resume."
                ) from None
    return {}


class PartsFolder:
    """Call `start`, or `take_stock` and `carry_on`; then `fill` and `finish`, in a `with` block."""

    def __init__(
        self,
        path: Path,
        format: Format,
        part_size: int | None,
        usual_part_size: int,
        on_stop: Callable[[int, Path], None],
    ) -> None:
        """`on_stop` is told, if the run ends early, how many boards are kept and where."""
        self.path, self._format, self._on_stop = path, format.name, on_stop
        self.part_size, self._is_size_given = part_size or usual_part_size, part_size is not None
        self.progress = Progress()  # That of the parts which are in place.
        self._receipts: dict[int, _Receipt] = {}  # Of the parts that earlier runs made.
        self._is_begun = False
        with explained(path):
            if not path.parent.is_dir():
                raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
            if path.exists() and not path.is_dir():
                raise InputError(f"Cannot write parts in {path}: it is a file. Name a folder.")
            self._is_new = not path.exists()
            path.mkdir(exist_ok=True)
            self._marker, self._root = Marker(path), path.resolve()
        drafts = self._root / f"{_DRAFTS}{os.urandom(8).hex()}"
        self._places = _Places(self._root, drafts, format.extensions[0])

    def strangers(self) -> Iterator[Path]:
        """Other files in the folder, which whoever reads it will take for parts."""
        ours = (self.path / file.name for file in _files_in(self._root, _PART))
        return filterfalse({self.path, *ours}.__contains__, files_under(self.path))

    def earlier_plan(self) -> dict[str, Any] | None:
        return earlier_run(self.path).get("plan")

    def start(self, plan: dict[str, Any], force: bool, can_resume: bool = True) -> None:
        with explained(self.path):
            draft, has_parts = self._root / PARTIAL, any(_files_in(self._root, _PART))
            if not force and (has_parts or any(_files_in(draft, _PART))):
                how = "Choose another name, or replace them with --force."
                if self._marker.advice() == RESUME:
                    how = (
                        "They are unfinished. Carry on with --resume, or start again with --force."
                    )
                raise InputError(f"{self.path} already holds parts. {how}")
            self._begin(RESUME if can_resume else REDO)
            shutil.rmtree(draft, ignore_errors=True)
            if has_parts:  # They stay until the new ones are whole.
                draft.mkdir()
                self._places = self._places._replace(home=draft)
            else:
                self._clear()
            self._write_plan(plan)

    def take_stock(self) -> int:
        """Find the parts that are whole. Returns how far into the work they reach."""
        size = earlier_run(self.path)["part_size"]
        if self._is_size_given:
            asked, had = ({"size": f"--part-size {each}"} for each in (self.part_size, size))
            check_same(asked, had, self.path)
        self.part_size, self._receipts = size, {}
        if (self._root / PARTIAL / PLAN).is_file():
            self._places = self._places._replace(home=self._root / PARTIAL)
        for file in _files_in(self._places.home, _RECEIPT):
            number = int(file.stem.removeprefix(".part-"))
            with suppress(OSError, KeyError, TypeError, ValueError):  # Then it is made again.
                fields = json.loads(file.read_bytes())
                if self._places.part(number).stat().st_size == fields["length"]:
                    self._receipts[number] = _Receipt(fields["size"], Progress.from_fields(fields))
        self.progress = Progress.total(each.progress for each in self._receipts.values())
        return max((at * size + each.size for at, each in self._receipts.items()), default=0)

    def carry_on(self, plan: dict[str, Any]) -> None:
        with explained(self.path):
            self._begin(RESUME)
            self._write_plan(plan)

    def fill(
        self,
        job: BulkJob,
        parts: Iterable[Any],
        pool: WorkerPool,
        advance: Advance,
        take: Callable[[Result], None],
    ) -> None:
        """Make the parts that are missing. `take` is given what came of each, in order."""
        self.progress = Progress()
        missing = self._missing(job, parts)
        if job.is_in_turn:  # Each part waits for the last, and so has all the workers to itself.
            for part in missing:
                before = replace(self.progress, boards=0)
                result = _write_part(self._places, job, pool, before, advance, part, None)
                self.progress.add(result.progress)
                take(result)
            return
        first = iter(list(islice(missing, pool.workers)))  # An iterator lets go of them in the end.
        threads = 1 if pool.executor else pool.workers // max(length_hint(first), 1)
        live = None if pool.executor else advance  # No other process can move our bar.
        work = partial(_write_part, self._places, job, WorkerPool(threads), Progress(), live)
        with closing(pool.map(work, chain(first, missing))) as results:
            for result in results:
                self.progress.add(result.progress)
                take(result)
                if not live:
                    advance(result.progress)

    def finish(self, keep: bool = True) -> None:
        """Say that the folder is whole. Unless it is to be kept, it replaces no older one."""
        home = self._places.home
        with explained(self.path):
            if home != self._root:
                if keep:
                    self._clear()
                    # Until the plan moves, a run that resumes will make these again.
                    for file in [*_files_in(home, _RECEIPT), *_files_in(home, _PART), home / PLAN]:
                        file.replace(self._root / file.name)
                shutil.rmtree(home)
            shutil.rmtree(self._places.drafts, ignore_errors=True)
            self._marker.release(keep=not keep and home != self._root and self._marker.was_set)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # Workers may still be making drafts, which they cannot do once the folder has moved.
        with suppress(OSError):
            drafts = self._places.drafts
            shutil.rmtree(drafts.rename(drafts.with_suffix(".stopped")))
        home = self._places.home
        if (
            home != self._root
            and home.is_dir()
            and not (self._marker.was_set or _files_in(home, _PART))
        ):
            self.finish(keep=False)  # It made nothing, so the old set stays as it was.
        if self._is_begun and not self._marker.file.closed and self._marker.advice() == RESUME:
            with suppress(OSError, InputError):
                self.take_stock()
                if self.progress.boards:
                    self._on_stop(self.progress.boards, self.path)
        self._marker.release(keep=True)
        if self._is_new and not self._is_begun:
            with suppress(OSError):
                self.path.rmdir()

    def _missing(self, job: BulkJob, parts: Iterable[Any]) -> Iterator[tuple[int, Any]]:
        for number, work in enumerate(parts):
            receipt = self._receipts.pop(number, None)
            if receipt and receipt.size == len(work):
                self.progress.add(receipt.progress)
            else:
                yield number, work
            if job.has_enough(self.progress):
                return

    def _begin(self, advice: str) -> None:
        self._is_begun = True
        self._marker.set(advice)
        for drafts in self._root.glob(f"{_DRAFTS}*"):
            shutil.rmtree(drafts, ignore_errors=True)
        self._places.drafts.mkdir()

    def _clear(self) -> None:
        """What is left of an older, longer set would be read as part of this one."""
        for file in [*_files_in(self._root, _RECEIPT), *_files_in(self._root, _PART)]:
            file.unlink()

    def _write_plan(self, plan: dict[str, Any]) -> None:
        run = {"plan": plan, "format": self._format, "part_size": self.part_size}
        _put_in_place(run, self._places.drafts / PLAN, self._places.home / PLAN)


def _files_in(folder: Path, names: re.Pattern[str]) -> list[Path]:
    return [file for file in folder.glob("*") if names.fullmatch(file.name)]


def _put_in_place(fields: dict[str, Any], draft: Path, path: Path) -> None:
    draft.write_text(f"{json.dumps(fields, separators=(',', ':'))}\n")
    draft.replace(path)


def _write_part(
    places: _Places,
    job: BulkJob,
    pool: WorkerPool,
    before: Progress,
    advance: Advance | None,
    part: tuple[int, Any],
    cancelled: threading.Event | None,
) -> Result:
    """What a worker does. The result has no content: only counts and complaints travel back."""
    number, work = part
    if not places.drafts.is_dir():
        import socket

        raise InputError(
            f"A worker on {socket.gethostname()} cannot see the folder {places.drafts.parent}. "
            "Every worker must have it at that path, as on a shared disk. "
            "Or name one file with --output, which this machine will write."
        )
    done, unsaid = Result((), Progress()), 0
    draft = places.drafts / os.urandom(8).hex()  # Dask may give one part to two workers.
    with explained(places.part(number)):
        with draft.open("wb") as file:
            with (
                Writer(file.write, job.format, draft=True, threads=pool.local.workers) as writer,
                closing(job.results(work, pool, before)) as results,
            ):
                for result in results:
                    if cancelled and cancelled.is_set():
                        raise CancelledError
                    writer.write(result)
                    done.progress.add(result.progress)
                    done.costs += result.costs
                    done.complaints += result.complaints
                    unsaid += len(done.complaints[_MOST_COMPLAINTS:])
                    del done.complaints[_MOST_COMPLAINTS:]
                    if advance:
                        advance(result.progress)
            file.flush()
            os.fsync(file.fileno())  # Or a power cut could leave a part short, and unmarked.
            receipt = {"size": len(work), "length": file.tell(), **done.progress.fields()}
        _put_in_place(receipt, draft.with_suffix(".receipt"), places.receipt(number))
        draft.replace(places.part(number))
    if unsaid:
        done.complaints.append(f"There are {unsaid:,} more errors for {places.part(number).name}.")
    return done
