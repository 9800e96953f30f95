"""Reading records from JSON: one to a line, spread over lines, or in an array."""

import io
import json
import re
from collections.abc import Iterator
from itertools import dropwhile, filterfalse
from typing import Any

from noguess.formats import scanning
from noguess.formats.kinds import Reader
from noguess.formats.scanning import Feed, Scan
from noguess.formats.source import Source
from noguess.model.board import Board, origin_of
from noguess.model.errors import InputError
from noguess.model.shape import shape_of
from noguess.notation import symbols
from noguess.notation.content import Content, Found, LineError, attempt
from noguess.notation.lines import MAX_TEXT, TOO_LONG, Line, line_of
from noguess.notation.records import content_of

_DECODER = json.JSONDecoder()
_TOO_DEEP = "The JSON is nested too deeply, or holds too long a number."
_MOST_VALUES = 5_000_000  # A record of the biggest board has fewer, and each takes memory.
_PART_OF_RECORD = re.compile(r'"\s*[:\]}]|^[\[{]')
_KEY = re.compile(r'\s*[{,]\s*"([^"\\]*)"\s*:\s*')
_BETWEEN_RECORDS = re.compile(r"[\s,\[\]\ufeff]*")
_NEXT_RECORD = re.compile(r"[\n,]\s*(?=\{)")
_CHARACTERS_AT_A_TIME = 1 << 16
# The keys that a board is read from. The second lot are read only beside a request.
_READ = (
    "version",
    "shape",
    "edges",
    "width",
    "height",
    "mines",
    "start",
    "rows",
    "view",
    "request",
)
_ORIGIN = ("seed", "method", "proposals", "release", "index")


def _is_prose(text: str) -> bool:
    return symbols.is_comment(text) or (
        symbols.is_title(text) and not _PART_OF_RECORD.search(text[:2000])
    )


def _first_lines(source: Source) -> list[str]:
    return list(dropwhile(_is_prose, filterfalse(symbols.is_comment, source.first_lines)))


def _recognises(source: Source) -> bool:
    lines = _first_lines(source)[:3]
    if re.match(r"\{|\[\s*\{", "".join(line[:20] for line in lines)):
        return True
    return any(line.startswith('{"') for line in lines)  # The first record is damaged.


def _read(source: Source) -> Iterator[Found]:
    first, second, *_ = *_first_lines(source), "", ""
    is_spread = first.startswith("{") and not first.endswith("}") and not second.startswith("{")
    is_cut = len(source.first_lines) == 1 and first.startswith('{"')
    if re.match(r"\[\s*\{", first[:99] + second[:1]) or (is_spread and not is_cut):
        return _read_spread(source)
    return _read_lines(source)


READERS = [Reader(name, _recognises, _read) for name in ("jsonl", "json")]


def _read_lines(source: Source) -> Iterator[Found]:
    reader = _LineReader()
    if source.encoding != "utf-8" or re.search(rb"\r[^\n]", source.head):
        yield from filter(None, map(reader.read, source.lines()))
        return

    feed = Feed(source)
    wait = patience = scanning.BOARDS_BEFORE_SCANNING
    while (piece := feed.peek(b"\n", MAX_TEXT)) != b"":
        if piece is None:
            yield Found(feed.line, InputError(TOO_LONG))
            feed.skip_line()
            continue
        found = None
        for number, raw in enumerate(piece.splitlines(), feed.line):
            if found := reader.read(line_of(number, raw.decode(errors="replace"))):
                yield found
        feed.skip(piece)
        if (wait := wait - 1) <= 0 and found and isinstance(found.content, Board):
            before = feed.line
            if pattern := _pattern(piece, found.content):
                yield from feed.stacks(pattern, b"\n")
            # Where records are not alike, looking for a pattern is time lost.
            patience = 1 if feed.line - before > 4 else min(2 * patience, 1000)
            wait = patience


class _LineReader:
    """Words are skipped before the records and after a Markdown fence, and nowhere else."""

    def __init__(self) -> None:
        self._among_records = False

    def read(self, line: Line) -> Found | None:
        text = line.text
        if not text:
            self._among_records &= not line.raw.strip()
            return None
        is_skipped = symbols.is_comment if self._among_records else _is_prose
        if text[0] != "{" and is_skipped(text):
            return None
        self._among_records = True
        return attempt(line.number, _parse, text.rstrip(","))


def _parse(text: str) -> Content:
    _check_values(text)
    try:
        return _content(json.loads(text))
    except json.JSONDecodeError as error:
        raise InputError(f"{_invalid(error)} Each line must be one whole record.") from None
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise InputError(_TOO_DEEP) from None


def _check_values(text: str) -> None:
    if len(text) > _MOST_VALUES and text.count(",") > _MOST_VALUES:
        raise InputError("The record holds more values than any board within the limit needs.")


def _invalid(error: json.JSONDecodeError) -> str:
    return f"Not valid JSON at column {error.colno} ({error.msg})."


def _content(record: Any) -> Content:
    if not isinstance(record, dict):
        raise InputError('A record must be a JSON object with "rows".')
    return content_of(record)


def _pattern(line: bytes, board: Board) -> Scan | None:
    """A record's line, with gaps for what may differ while the rest still means the same."""
    if (
        not shape_of(board).is_grid
        or not line.isascii()
        or line.count(b"\r") > line.endswith(b"\r\n")
    ):
        return None
    text, at = line.decode(), 0
    spans: dict[str, tuple[int, int]] = {}
    while key := _KEY.match(text, at):
        if key[1] in spans:
            return None
        at = _DECODER.raw_decode(text, key.end())[1]
        spans[key[1]] = key.end(), at
    if text[at:].strip() != "}" or not text.endswith("\n") or text[0] != "{":
        return None

    rows = re.fullmatch(
        r'(\[ ?")[*.0-8]+(?:(", ?")[*.0-8", ]+?)?(" ?\])', text[slice(*spans["rows"])]
    )
    if not rows:
        return None
    gaps = {"rows": rows[1] + scanning.ROWS + rows[3]}
    for name, span in spans.items():
        value = text[slice(*span)]
        if name == "start" and (cell := re.fullmatch(r"\[\d+(, ?)\d+\]", value)):
            gaps[name] = f"[{scanning.START_ROW}{cell[1]}{scanning.START_COLUMN}]"
        elif name == "mines" and value != "null":
            gaps[name] = scanning.MINES
        elif name == "index" and origin_of(board):
            gaps[name] = scanning.INDEX
        elif name not in _READ + (_ORIGIN if "request" in spans else ()) and value[0] not in "[{":
            gaps[name] = scanning.ANY
    for name in sorted(gaps, key=spans.__getitem__, reverse=True):
        text = text[: spans[name][0]] + gaps[name] + text[spans[name][1] :]
    return Scan(text, rows[2] or "", board)


def _read_spread(source: Source) -> Iterator[Found]:
    """Records that pay no heed to lines, whether in an array or not. Only one is held at a time."""
    with io.TextIOWrapper(source.stream(), source.encoding, errors="replace") as stream:
        window, depth = _Window(stream), 0
        while True:
            between = window.take(_BETWEEN_RECORDS)
            depth += between.count("[") - between.count("]")
            if window.is_spent():
                break
            if window.next_is("{"):
                yield window.record()
                continue
            number = window.line
            text = line_of(number, window.take(re.compile(r"[^\n{]*"))).text
            if text and not (symbols.is_comment if depth else _is_prose)(text):
                yield Found(number, InputError('A record must be a JSON object with "rows".'))
            elif symbols.is_comment(text):
                window.take(re.compile(r".*"))
    if depth > 0:
        raise LineError.at(window.line, "The JSON array is cut short: it has no closing ].")


class _Window:
    """The part of a text that is being read."""

    def __init__(self, stream: io.TextIOBase) -> None:
        self.line = 1
        self._stream, self._text, self._at = stream, "", 0

    def is_spent(self) -> bool:
        return self._at == len(self._text) and not self._widen()

    def next_is(self, character: str) -> bool:
        return self._text[self._at] == character

    def take(self, pattern: re.Pattern[str]) -> str:
        """What a pattern matches next, which may be nothing."""
        while (found := pattern.match(self._text, self._at)) and found.end() == len(self._text):
            if not self._widen():
                break
        return self._advance(found.end() if found else self._at)

    def record(self) -> Found:
        line = self.line
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                may_go_on = error.pos > len(self._text) - 20 or error.msg.startswith("Unterminated")
                if may_go_on and self._widen():
                    continue
                self._advance(max(error.pos - 1, self._at + 1))
                line = self.line
                self._skip_to_record()
                return Found(line, InputError(f"Not valid JSON ({error.msg})."))
            except (ValueError, RecursionError):
                raise LineError.at(line, _TOO_DEEP) from None
            self._advance(end)
            return attempt(line, _content, value)

    def _skip_to_record(self) -> None:
        while not (found := _NEXT_RECORD.search(self._text, self._at)) and self._widen():
            pass
        closing = self._text.rstrip().endswith("]")
        self._advance(found.end() if found else max(self._at, len(self._text.rstrip()) - closing))

    def _advance(self, end: int) -> str:
        passed, self._at = self._text[self._at : end], end
        self.line += passed.count("\n")
        return passed

    def _widen(self) -> bool:
        if (held := len(self._text) - self._at) > MAX_TEXT:
            raise LineError.at(self.line, TOO_LONG)
        if not (
            more := self._stream.read(min(max(held, _CHARACTERS_AT_A_TIME), MAX_TEXT + 1 - held))
        ):
            return False
        self._text, self._at = self._text[self._at :] + more, 0
        _check_values(self._text)
        return True
