"""`noguess review`."""

from functools import partial
from typing import Annotated

import typer

from noguess.cli.options import Force, From, Json, Output, ReportFormat
from noguess.cli.reports import Report, common_keys
from noguess.cli.status import Status
from noguess.files.reading import Entry, called, read_options
from noguess.files.replays import replay_names, review_input
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import NoGuessError
from noguess.views.reviews import MOVE_KEYS, SUMMARY_KEYS, describe, move_fields, summary_fields


class _ReplayEntry(Entry[Board]):
    @property
    def name(self) -> str:
        return called(self.source)  # A file holds one replay, so it needs no number.


def review(
    replays: Annotated[
        list[str],
        typer.Argument(
            metavar="REPLAY...",
            help="RAWVF, AVF, EVF, MVF or RMV files, folders, or - for standard input.",
        ),
    ],
    summary: Annotated[
        bool, typer.Option("--summary", help="Report each game, and not each of its moves.")
    ] = False,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="The time allowed for judging each replay.")
    ] = DEFAULT_TIMEOUT,
    as_json: Json = False,
    from_: From = None,
    output: Output = None,
    format: ReportFormat = None,
    force: Force = False,
) -> Status:
    """Judge each move of a recorded game: proved, a guess or a blunder."""
    seconds, options = check_timeout(timeout), read_options(from_)
    keys = SUMMARY_KEYS if summary else MOVE_KEYS
    names = list(replay_names(replays))  # Before the output, which may be in one of the folders.
    with Report(keys, output, format, force, as_json, noun="replay") as report:
        for name in names:
            try:
                found = review_input(name, options, seconds)
            except NoGuessError as error:
                report.fail(_ReplayEntry(name, 0, error), error)
                continue
            entry = _ReplayEntry(name, 0, found.board)
            if summary or report.format == "text":
                text = partial(describe, found, not summary, report.is_coloured)
                report.add(entry, found.outcome, summary_fields(found), text, Status.YES)
            else:
                game = common_keys(entry) | {"outcome": found.outcome}
                report.write(b"".join(report.serialise(game | move) for move in move_fields(found)))
                report.count(found.outcome, 1, Status.YES)
    return report.finish()
