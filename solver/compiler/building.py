"""Runs the steps of a build on every core, and keeps their results for the next one.

A kept file is named by all that went into it, so it is never stale, and is safe to delete.
"""

import ctypes
import gc
import importlib.metadata
import json
import multiprocessing
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, as_completed
from pathlib import Path
from typing import Any, NamedTuple

from compiler import dispatch, linking, machine
from compiler.machine import Effort, Processor
from compiler.targets import PLATFORMS, Platform, Version, effort_for, versions_of
from compiler.units import (
    SOLVER,
    UNITS,
    Entry,
    Unit,
    code_in,
    digest_of,
    entries_in,
    sources_of,
)
from noguess.engine.cells import Frame
from noguess.engine.native import library

Say = Callable[[str], object]

CACHE = Path(os.environ.get("NOGUESS_BUILD_CACHE") or SOLVER.parent / "build" / "cache")
_TOOLS = [importlib.metadata.version(name) for name in ("numba", "llvmlite")]
_MOST_WORKERS = 8  # Each takes some hundreds of MB.


class Job(NamedTuple):
    """With its unit's text, this decides one object file."""

    version: Version
    processor: Processor
    effort: Effort


def tell(message: str) -> None:
    """The usual way to `Say` how a build is going."""
    print(message, file=sys.stderr, flush=True)


def build(
    platform: Platform, instructions: Sequence[str], folder: Path, say: Say, in_checkout: bool
) -> None:
    """Leave in the folder Python's library for these sets of instructions, and its manifest.

    One that is `in_checkout` lists its sources too, and will refuse to load once they change.
    """
    sources = sources_of(name for unit in UNITS for name in unit.modules) if in_checkout else []
    sums = {it.relative_to(SOLVER).as_posix(): library.checksum(it) for it in sources}
    code = _for_python(platform, platform.versions(instructions), say)

    shutil.rmtree(folder, ignore_errors=True)  # A process that has loaded an old file keeps it.
    folder.mkdir(parents=True)
    (path := folder / f"noguess{platform.suffix}").write_bytes(code)
    manifest = {"platform": platform.name, "instructions": instructions, "file": path.name}
    facts = {"checksum": library.checksum(path), "sources": sums}
    (folder / library.MANIFEST).write_text(json.dumps(manifest | facts, indent=1), "utf-8")


def bind(module: str, frames: tuple[Frame, ...] = ()) -> None:
    """Make the entry points of a module outside the engine callable, as a test's or a tool's."""
    unit, platform = Unit(module, (module,), frames), PLATFORMS[library.this_platform()]
    instructions = library.load().instructions
    versions = [*platform.versions([instructions]), *versions_of([unit], instructions)]
    code = _for_python(platform, versions, lambda _: None)
    keep(path := CACHE / f"{digest_of(code)}{platform.suffix}", code)
    for entry in unit.entries:
        entry.native = library.function(entry.symbol, ctypes.CDLL(str(path)))


def _for_python(platform: Platform, versions: Sequence[Version], say: Say) -> bytes:
    entries = entries_of(versions)
    exports = [name for entry in entries for name in (entry.symbol, entry.name_in_c) if name]
    exports.append(library.BEST_INSTRUCTIONS)
    return linking.shared_library(platform, object_files(platform, versions, say, exports), exports)


def entries_of(versions: Iterable[Version]) -> list[Entry]:
    return entries_in(dict.fromkeys(name for each in versions for name in each.unit.modules))


def names_in_c(versions: Iterable[Version]) -> list[str]:
    return [entry.name_in_c for entry in entries_of(versions) if entry.name_in_c]


def choosing_module(processor: Processor, versions: Sequence[Version]) -> Any:
    compiled = [(entry, version) for version in versions for entry in version.unit.entries]
    text = dispatch.text_for(processor.triple, entries_of(versions), compiled)
    return machine.module_of(text, processor)


def object_files(
    platform: Platform, versions: Sequence[Version], say: Say, exports: Sequence[str]
) -> list[bytes]:
    """One for each version, and one that chooses among them and hides all but the exports."""
    texts = {unit: text_path(unit) for unit in dict.fromkeys(each.unit for each in versions)}
    jobs = [Job(it, platform.processor(it.instructions), effort_for(it)) for it in versions]
    paths = {job: CACHE / f"{digest_of(texts[job.version.unit].name, job)}.o" for job in jobs}
    if missing := [job for job in jobs if not paths[job].exists()]:
        _compile(missing, texts, paths, say)
    oldest = platform.processor("baseline")
    choosing = choosing_module(oldest, versions)
    for value in (*choosing.functions, *choosing.global_variables):
        if value.linkage.name == "external" and value.name not in exports:
            value.visibility = "hidden"
    return [machine.object_file(choosing, oldest), *(path.read_bytes() for path in paths.values())]


def text_path(unit: Unit) -> Path:
    code = map(code_in, sources_of(unit.modules))
    return CACHE / f"{unit.name}-{digest_of(unit.modules, _TOOLS, *code)}.ll"


def _compile(
    jobs: Sequence[Job], texts: Mapping[Unit, Path], paths: Mapping[Job, Path], say: Say
) -> None:
    began, units = time.monotonic(), dict.fromkeys(job.version.unit for job in jobs)
    say(f"Compiling {len(jobs)} parts of the noguess engine. A whole build takes a few minutes.")
    workers = min(os.cpu_count() or 1, _MOST_WORKERS, len(jobs))
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _spare_collections)
    try:
        translating = {pool.submit(translate, unit, texts[unit]): unit for unit in units}
        compiling: list[Future[None]] = []
        for done in as_completed(translating):
            done.result()
            unit = translating[done]
            say(f"Translated {unit.name}, after {time.monotonic() - began:.0f} s.")
            ready = (job for job in jobs if job.version.unit == unit)
            compiling += [pool.submit(_compile_one, job, texts[unit], paths[job]) for job in ready]
        for count, done in enumerate(as_completed(compiling), 1):
            done.result()
            if count % 10 == 0 or count == len(jobs):
                say(f"Compiled {count} of {len(jobs)}, after {time.monotonic() - began:.0f} s.")
    finally:
        pool.shutdown(cancel_futures=True)


def _spare_collections() -> None:
    """Numba and llvmlite make millions of objects that live on, and collecting them is in vain."""
    gc.set_threshold(500_000)


def translate(unit: Unit, path: Path) -> None:
    if not path.exists():
        from compiler import translation  # Numba takes a second to import.

        text = translation.llvm_text(unit.entries)
        if text_path(unit) != path:
            raise RuntimeError(f"The source of {unit.name} changed during the build. Run it again.")
        keep(path, text.encode())


def _compile_one(job: Job, text: Path, path: Path) -> None:
    version, source = job.version, text.read_text("utf-8")
    if "apple" in job.processor.triple:  # Elsewhere it is enough that the chooser hides them.
        source = re.sub(r"^define (?!internal|private)", "define hidden ", source, flags=re.M)
    keep(path, machine.compiled(source, version.suffix, version.frame, job.processor, job.effort))


def keep(path: Path, content: bytes) -> None:
    """It appears whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")
    draft.write_bytes(content)
    draft.replace(path)
