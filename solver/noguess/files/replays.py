"""Finding replays in users' inputs, and reviewing them."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from typing import BinaryIO, NamedTuple

from noguess.files.reading import Place, called, located, read_options, standard_input
from noguess.formats.registry import choose_reader
from noguess.formats.source import PathLike, Source, as_path, files_under, opened
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import GaveUpError, InputError, whole_number
from noguess.model.replay import Replay
from noguess.notation.content import LineError, ReadOptions
from noguess.playing.reviews import Review, judge


def review(
    path: PathLike,
    format: str | None = None,
    *,
    index: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Review:
    """Judge each move of a replay: `first`, `proved`, `forced-guess`, `needless-guess`, `blunder`.

    The file is RAWVF or, with the extra `replays`, AVF, EVF, MVF or RMV. If it holds several games,
    `index` picks one, from 0. It raises `InputError` if the file is damaged or contradicts itself,
    and `GaveUpError` if time or memory runs out.
    """
    file, options, seconds = as_path(path), read_options(format), check_timeout(timeout)
    games = _games_in(opened(file), str(file), options)
    if index is None and len(games) > 1:
        raise InputError(f"{file} holds {len(games):,} games. Pick one with index=N, from 0.")
    place = 0 if index is None else whole_number(index, "index", 0, len(games) - 1)
    return games[place].review(seconds)


class RecordedGame(NamedTuple):
    name: str  # For messages: its file's, with its place if the file holds several.
    replay: Replay | InputError

    def review(self, timeout: float) -> Review:
        try:
            if isinstance(self.replay, InputError):
                raise self.replay
            return judge(self.replay, Deadline(timeout))
        except InputError as error:
            line = error.line if isinstance(error, LineError) else 0
            raise located(error, self.name, line) from None
        except GaveUpError as error:
            error.args = located(str(error), self.name, 0).args
            raise


def replay_names(inputs: Iterable[str]) -> Iterator[str]:
    """A command's inputs, with each folder's files in its place."""
    for name in inputs:
        files = [] if name == "-" else list(files_under(as_path(name)))
        yield from ["./-" if str(file) == "-" else str(file) for file in files] or [name]


def games_in_input(name: str, options: ReadOptions) -> list[RecordedGame]:
    return _games_in(standard_input() if name == "-" else opened(as_path(name)), name, options)


def _games_in(
    opening: AbstractContextManager[BinaryIO], name: str, options: ReadOptions
) -> list[RecordedGame]:
    """At least one, even if all that it has is why the file cannot be read."""
    found: list[Replay | InputError] = []
    try:
        with opening as stream:
            source = Source(stream, name, options).unzipped()
            if (replays := choose_reader(source).replays) is None:
                raise InputError("This is not a replay, in RAWVF, AVF, EVF, MVF or RMV.")
            found += replays(source)
    except InputError as error:
        found.append(error)
    if len(found) == 1:
        return [RecordedGame(called(name), found[0])]
    return [RecordedGame(Place(name, at).named("replay"), each) for at, each in enumerate(found)]
