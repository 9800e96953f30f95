"""`noguess review`."""

from typing import Annotated

import typer

from noguess.cli import console
from noguess.cli.options import Force, From, Json, Output, ReportFormat
from noguess.cli.reports import Report, common_keys
from noguess.cli.status import Status
from noguess.files.reading import Entry, read_options
from noguess.files.replays import games_in_input, replay_names
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import NoGuessError
from noguess.playing.reviews import Review
from noguess.views.reviews import MOVE_KEYS, SUMMARY_KEYS, describe, move_fields, summary_fields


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
            for place, game in enumerate(games_in_input(name, options)):
                try:
                    found = game.review(seconds)
                except NoGuessError as error:
                    report.fail(Entry(name, place, error), error)
                else:
                    _add(report, Entry(name, place, found.board), game.name, found, summary)
    return report.finish()


def _add(report: Report, entry: Entry[Board], name: str, found: Review, summary: bool) -> None:
    def text(_: str) -> str:  # The entry's own name would number even a file's only replay.
        return describe(found, not summary, report.is_coloured, console.printable(name))

    if summary or report.format == "text":
        report.add(entry, found.outcome, summary_fields(found), text, Status.YES)
    else:
        game = common_keys(entry) | {"outcome": found.outcome}
        report.write(b"".join(report.serialise(game | move) for move in move_fields(found)))
        report.count(found.outcome, 1, Status.YES)
