"""Finding replays in users' inputs, and reviewing them."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from typing import BinaryIO

from noguess.files.reading import located, read_options, standard_input
from noguess.formats.registry import choose_reader
from noguess.formats.source import PathLike, Source, as_path, files_under, opened
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import GaveUpError, InputError
from noguess.notation.content import LineError, ReadOptions
from noguess.playing.reviews import Review, judge


def review(
    path: PathLike, format: str | None = None, *, timeout: float | None = DEFAULT_TIMEOUT
) -> Review:
    """Judge each move of a replay: `first`, `proved`, `forced-guess`, `needless-guess`, `blunder`.

    The file is RAWVF or, with the extra `replays`, AVF, EVF, MVF or RMV. It raises `InputError` if
    the file is damaged or contradicts itself, and `GaveUpError` if time or memory runs out.
    """
    file, options = as_path(path), read_options(format)
    return _review(opened(file), str(file), options, check_timeout(timeout))


def replay_names(inputs: Iterable[str]) -> Iterator[str]:
    """A command's inputs, with each folder's files in its place."""
    for name in inputs:
        files = [] if name == "-" else list(files_under(as_path(name)))
        yield from ["./-" if str(file) == "-" else str(file) for file in files] or [name]


def review_input(name: str, options: ReadOptions, timeout: float) -> Review:
    opening = standard_input() if name == "-" else opened(as_path(name))
    return _review(opening, name, options, timeout)


def _review(
    opening: AbstractContextManager[BinaryIO], name: str, options: ReadOptions, timeout: float
) -> Review:
    try:
        with opening as stream:
            source = Source(stream, name, options).unzipped()
            if (parse := choose_reader(source).replay) is None:
                raise InputError("This is not a replay, in RAWVF, AVF, EVF, MVF or RMV.")
            replay = parse(source)
        return judge(replay, Deadline(timeout))
    except InputError as error:
        raise located(error, name, error.line if isinstance(error, LineError) else 0) from None
    except GaveUpError as error:
        error.args = located(str(error), name, 0).args
        raise
