"""What `explain`, `hint` and `probabilities` share: options, errors, and answers as pictures."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from noguess.cli import console
from noguess.cli.options import output_file
from noguess.deduction.counting import TangleError
from noguess.files.output import GrowingFile, check_free
from noguess.files.reading import Entry, PositionEntry
from noguess.model.errors import ClashError, GaveUpError, InputError, brief, one_of, whole_number

AnyEntry = TypeVar("AnyEntry", Entry, PositionEntry)

Index = Annotated[
    int | None, typer.Option(metavar="N", help="Take only this one of several in INPUT, from 0.")
]
Opening = Annotated[
    str | None,
    typer.Option(metavar="ROW,COL", help="For a board: the click whose opening is the position."),
]
PositionTimeout = Annotated[
    float, typer.Option(metavar="SECONDS", help="The time allowed for each position.")
]
PositionFormat = Annotated[
    str | None,
    typer.Option(
        metavar="text|jsonl|csv|svg|png", help="Default: by the output's extension, or text."
    ),
]

CLASH_KEYS = ("clashing_clues", "clashes_with_total")

_REPORTS = ("text", "jsonl", "json", "csv")
_PICTURES = ("html", "svg", "png")


def selected(entries: Iterator[AnyEntry], index: int | None) -> Iterator[AnyEntry]:
    """All the entries, or the one that --index names."""
    if index is None:
        return entries
    count, last = 0, None
    whole_number(index, "index")
    for last in entries:
        if count == index:
            return iter([last])
        count += 1
    if last and isinstance(last[2], InputError):  # It may be why there are no more.
        raise last[2]
    raise InputError(f"There is no index {index}: the input holds {count:,}, counted from 0.")


def only(entries: Iterator[AnyEntry], noun: str) -> AnyEntry:
    first, *others = islice(entries, 2)
    if others:
        raise InputError(
            f"A picture shows one {noun}, and the input holds several. Pick one with --index N."
        )
    return first


@contextmanager
def about(entry: Entry | PositionEntry) -> Iterator[None]:
    """Make an error name its entry and, if time ran out, the way to allow more."""
    try:
        yield
    except (InputError, GaveUpError) as error:
        is_late = isinstance(error, GaveUpError) and not isinstance(error, TangleError)
        error.args = (f"{entry.name}: {error}{' Try a longer --timeout.' if is_late else ''}",)
        raise


def clash_in(error: Exception) -> dict[str, Any]:
    """The CLASH_KEYS of a record, if the error names constraints that clash."""
    if not isinstance(error, ClashError) or not (error.clues or error.uses_total):
        return {}
    return dict(zip(CLASH_KEYS, (error.clues, error.uses_total), strict=True))


def drawn(value: object, output: str | None) -> str:
    """A value as text, in colour if it goes to a terminal."""
    from noguess.views import terminal

    return terminal.text_of(value, colour=output in (None, "-") and terminal.wants_colour())


class Picture:
    """Where a picture goes. It is checked before any work is done."""

    def __init__(self, format: str, path: Path | None, force: bool) -> None:
        self.format, self._path, self._force = format, path, force
        if path:
            check_free(path, force)
        elif format == "png" and os.isatty(1):
            raise InputError("png is not text. Name a file for it with --output.")

    @classmethod
    def asked_for(
        cls, output: str | None, format: str | None, force: bool, as_json: bool
    ) -> "Picture | None":
        """None if the options ask for a report."""
        path = output_file(output)
        if format is not None:
            format = one_of(format.lower(), "format", _REPORTS + _PICTURES)
            if as_json and format in _PICTURES:
                raise InputError(f"--json and --format {format} disagree. Give one of them.")
        elif path and not as_json:
            format = path.suffix.lower()[1:]
            format = "html" if format == "htm" else format
            if format not in ("", "txt", "ndjson", *_REPORTS, *_PICTURES):
                raise InputError(
                    f"The extension {brief(path.suffix)} names no format. Use .txt, .jsonl, .csv, "
                    ".html, .svg or .png, or give one with --format."
                )
        return cls(format, path, force) if format in _PICTURES else None

    def write(self, value: object, name: str) -> None:
        from noguess.views.pictures import picture_of

        content = picture_of(value, self.format, name)
        if self._path is None:
            console.emit(content)
            return
        file, whole = GrowingFile(self._path, self._force, draft=True), False
        try:
            file.write(content)
            whole = True
        finally:
            file.close(keep_draft=whole)
