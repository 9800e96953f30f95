"""`noguess grade`."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any

import typer

from noguess.cli import console
from noguess.cli.options import Force, Json, Output, PositionTimeout, ReportFormat, output_file
from noguess.cli.status import Status, worst
from noguess.files.reading import called
from noguess.files.reports import LINES, Sink, report_format, text_line
from noguess.files.tables import Row, rows_in
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import GaveUpError, InputError, NoGuessError, brief
from noguess.model.wording import listed
from noguess.questions.grading import Fault, Question, Score, fault_of, scores_of
from noguess.views.words import counted

_KEYS = ("id", "score", "fault", "cell", "kind", "depth", "chance")
_LINES_AT_ONCE = 256


def grade(
    tasks: Annotated[
        str, typer.Argument(metavar="TASKS", help="A file or folder that noguess tasks wrote.")
    ],
    replies: Annotated[
        str,
        typer.Argument(
            metavar="REPLIES", help="JSON lines with id and reply, or - for standard input."
        ),
    ],
    summary: Annotated[
        bool, typer.Option("--summary", help="Report only the scores by kind and depth.")
    ] = False,
    timeout: PositionTimeout = DEFAULT_TIMEOUT,
    output: Output = None,
    format: ReportFormat = None,
    as_json: Json = False,
    force: Force = False,
) -> Status:
    """Score replies to tasks, and say why each wrong one fails.

    The status is 1 if any id is missing, repeated or unknown.
    """
    if tasks == replies == "-":
        raise InputError("Only one of TASKS and REPLIES can be standard input.")
    path = output_file(output)
    format, seconds = report_format(LINES, path, format, as_json), check_timeout(timeout)
    marking = _Marking(tasks, seconds)
    keys, rare_keys = (Score._fields, []) if summary else (_KEYS, ["error"])
    with Sink(path, console.emit, format, force, keys, rare_keys, draft=True) as sink:
        spell = _as_text if format == "text" else sink.serialise
        records = marking.records(replies)
        while some := list(islice(records, _LINES_AT_ONCE)):
            sink.write(b"" if summary else b"".join(map(spell, some)))
        scores = marking.scores()
        if summary and format == "text":
            sink.write(b"".join(map(text_line, _table(scores))))
        elif summary:
            sink.write(b"".join(sink.serialise(score._asdict()) for score in scores))
    for line in [] if summary else _table(scores):
        console.say(line)
    return marking.finish()


class _Marking:
    """Matches replies to tasks by their ids. The id 7 is the id "7"."""

    def __init__(self, tasks: str, seconds: float) -> None:
        self._seconds, self._statuses, self._unknown = seconds, set[Status](), list[str]()
        self._questions: dict[str, Question] = {}
        self._marks: defaultdict[str, list[float | None]] = defaultdict(list)
        self._twice: list[str] = []
        for row in rows_in(tasks):  # With a task unread, the scores would be of another set.
            try:
                name, question = str(_field(row, "id")), Question.of(row.record)
                self._twice += [name] * (name in self._questions)
                if self._questions.setdefault(name, question) != question:
                    raise InputError(f"Another task has the id {brief(name)}.")
            except InputError as error:
                raise InputError(f"{row.place}: {error}") from None
        if not self._questions:
            raise InputError(f"{called(tasks)}: It holds no tasks.")

    def records(self, replies: str) -> Iterator[dict[str, Any]]:
        """One for each reply, and then for each task that had none."""
        for row in rows_in(replies):
            name = None
            try:
                name = _field(row, "id")
                yield self._marked(name, _field(row, "reply"))
            except NoGuessError as error:
                console.complain(message := f"{row.place}: {error}")
                is_late = isinstance(error, GaveUpError)
                self._statuses.add(Status.GAVE_UP if is_late else Status.BAD_INPUT)
                if name is not None and str(name) in self._questions:
                    self._marks[str(name)].append(None)
                yield {"id": name, "fault": "gave up" if is_late else "error", "error": message}
        for name in self._missing():
            yield _record(name, self._questions[name], Fault("missing"))

    def scores(self) -> list[Score]:
        """A task counts once, by the mean of its replies. With none that was graded, it has 0."""
        graded = []
        for name, question in self._questions.items():
            marks = [mark for mark in self._marks.get(name, ()) if mark is not None]
            graded.append((question, sum(marks) / max(len(marks), 1)))
        return list(scores_of(graded))

    def finish(self) -> Status:
        repeated = [name for name, marks in self._marks.items() if len(marks) > 1]
        for names, words in (
            (self._missing(), "missing from the replies, and so scored 0"),
            (repeated, "repeated in the replies, and so scored by the mean"),
            (self._twice, "repeated in the tasks, and counted once"),
            (self._unknown, "unknown, and so not scored"),
        ):
            if ids := list(map(brief, dict.fromkeys(names))):
                self._statuses.add(Status.NO)
                verb = "is" if len(ids) == 1 else "are"
                console.say(f"{counted(len(ids), 'id')} {verb} {words}: {listed(ids, 'id')}.")
        return worst(self._statuses)

    def _missing(self) -> list[str]:
        return [name for name in self._questions if name not in self._marks]

    def _marked(self, name: str | int, reply: object) -> dict[str, Any]:
        if (question := self._questions.get(str(name))) is None:
            self._unknown.append(str(name))
            return {"id": name, "fault": "unknown id"}
        fault = fault_of(question, reply, self._seconds)
        self._marks[str(name)].append(not fault)
        return _record(name, question, fault)


def _field(row: Row, key: str) -> Any:
    if isinstance(row.record, InputError):
        raise row.record
    if key not in row.record:
        raise InputError(f'The record has no "{key}". Its keys are {brief(list(row.record))}.')
    if key == "id" and type(row.record[key]) not in (str, int):
        raise InputError(f"An id must be text or a whole number, not {brief(row.record[key])}.")
    return row.record[key]


def _record(name: str | int, question: Question, fault: Fault | None) -> dict[str, Any]:
    about = question.kind, question.depth, question.chance
    return dict(zip(_KEYS, (name, float(not fault), *(fault or (None, None)), *about), strict=True))


def _as_text(record: Any) -> bytes:
    if "error" in record:  # It has been complained of.
        return b""
    cell = ": {},{}".format(*record["cell"]) if record.get("cell") else ""
    why = f" ({record['fault']}{cell})" if record["fault"] else ""
    word = {1: "right", 0: "wrong"}.get(record.get("score"), "not scored")
    return text_line(f"{console.printable(str(record['id']))}: {word}{why}")


def _table(scores: list[Score]) -> Iterator[str]:
    line = "{:<9} {:>5} {:>9} {:>7}  {:>16} {:>7}".format
    yield line("kind", "depth", "tasks", "score", "95% interval", "chance")
    for kind, depth, tasks, score, low, high, chance in scores:
        by_luck = "" if chance is None else f"{chance:.1%}"
        interval = f"{low:.1%} to {high:.1%}"
        yield line(kind or "all", depth or "", f"{tasks:,}", f"{score:.1%}", interval, by_luck)
