"""Reading records from JSON: one to a line, spread over lines, or in an array."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, combinations, dropwhile, filterfalse, islice
from math import prod
from typing import Any, BinaryIO, cast

import numpy as np

from noguess.formats import scanning
from noguess.formats.cursor import Cursor
from noguess.formats.interface import Reader
from noguess.formats.scanning import Form
from noguess.formats.source import Source
from noguess.model.board import Board, origin_of
from noguess.model.errors import InputError, brief
from noguess.model.packed import PackedBoards
from noguess.notation import symbols
from noguess.notation.content import Content, Counted, Found, LineError, Unread, attempt
from noguess.notation.lines import MAX_TEXT, TOO_LONG, Line, line_of
from noguess.notation.records import PUZZLE_KEYS, content_of

_DECODER = json.JSONDecoder()
_TOO_DEEP = "The JSON is nested too deeply, or holds too long a number."
_MOST_VALUES = 5_000_000  # A record of the biggest board has fewer, and each takes memory.
_BYTES_PER_BLOCK = 1 << 22
_PART_OF_RECORD = re.compile(r'"\s*[:\]}]|^[\[{]')
_KEY = re.compile(r'\s*[{,]\s*"([^"\\]*)"\s*:\s*')
_BETWEEN_RECORDS = re.compile(r"[\s,\[\]\ufeff]+")
_WORDS = re.compile(r"[^\n{]+")
_NEXT_RECORD = re.compile(r"[\n,]\s*(?=\{)")
# The keys that a board is read from. Those of its origin are read only beside a request.
_READ = (
    "version",
    "shape",
    "edges",
    "width",
    "height",
    "mines",
    "start",
    *PUZZLE_KEYS,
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


READER = Reader(_recognises, _read)


def _read_lines(source: Source) -> Iterator[Found]:
    """A long file is left unread, in blocks, for as long as each line is plainly one entry."""
    line, at = 1, 0
    if (path := source.path_to_leave()) and (length := path.stat().st_size) > _BYTES_PER_BLOCK:
        with source.file() as file:
            for size, count in _plain_blocks(file):
                lines = range(line, line + count)
                read = partial(_read_block, at, size, lines)
                yield Found(line, cast(Content, Unread(str(path), length, read, lines)))
                line, at = lines.stop, at + size
            file.seek(at)
            source = Source(file)
    yield from _records(source.cursor(line), among_records=line > 1)


def _plain_blocks(file: Any) -> Iterator[tuple[int, int]]:
    """The bytes and lines in each block, while all its lines begin as a record does."""
    text = np.frombuffer(block := bytearray(_BYTES_PER_BLOCK), np.uint8)
    while len(ends := np.flatnonzero(text[: (filled := file.readinto(block))] == ord("\n"))):
        size, crlfs = int(ends[-1]) + 1, np.count_nonzero(text[ends - 1] == ord("\r"))
        has_lone_return = block.find(b"\r", 0, size) >= 0 and block.count(b"\r", 0, size) > crlfs
        if has_lone_return or (text[np.append(0, ends[:-1] + 1)] != ord("{")).any():
            return
        yield size, len(ends)
        file.seek(size - filled, os.SEEK_CUR)


def _read_block(
    at: int, length: int, lines: range, file: BinaryIO, wanted: range
) -> Iterator[Counted]:
    file.seek(at)
    block = file.read(length)
    if wanted != lines:
        some = slice(wanted.start - lines.start, wanted.stop - lines.start)
        block = b"".join(block.splitlines(keepends=True)[some])
    text = (block.replace(b"\r", b"") if b"\r" in block else block).decode(errors="replace")
    cursor = Cursor(iter([text]), wanted.start)
    first = cursor.peek("\n", MAX_TEXT) or ""
    model = attempt(0, _parse, first).content
    form = _form_of(first, model) if isinstance(model, Board) else None
    alike = scanning.scan(cursor, form, "\n", len(text)) if form else ()
    for found in chain(alike, _records(cursor, among_records=True)):
        yield found, len(found.content) if isinstance(found.content, PackedBoards) else 1


def _records(cursor: Cursor, among_records: bool) -> Iterator[Found]:
    reader = _LineReader(among_records)
    wait = patience = scanning.BOARDS_BEFORE_SCANNING
    while (text := cursor.peek("\n", MAX_TEXT)) != "":
        if text is None:
            yield Found(cursor.line, InputError(TOO_LONG))
            cursor.skip_line()
            continue
        if found := reader.read(line_of(cursor.line, cursor.advance(len(text)))):
            yield found
        if (wait := wait - 1) <= 0 and found and isinstance(found.content, Board):
            before = cursor.line
            if form := _form_of(text, found.content):
                yield from scanning.scan(cursor, form, "\n")
            # Where records are not alike, looking for their form is time lost.
            patience = 1 if cursor.line - before > 4 else min(2 * patience, 1000)
            wait = patience


class _LineReader:
    """Words are skipped before the records and after a Markdown fence, and nowhere else."""

    def __init__(self, among_records: bool) -> None:
        self._among_records = among_records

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
    if "view" not in record and not isinstance(record.get("rows"), list | str):
        advice = " ".join(islice(_advice(record, "", record), 3))
        raise InputError(f'The record has no "rows" of cells. {advice}'.strip())
    return content_of(record)


def _advice(value: Any, key: str, record: dict[str, Any]) -> Iterator[str]:
    """What another program's record holds that may be its grid, even in JSON inside a string."""
    if isinstance(value, str) and value.startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, dict):
        for name, item in value.items():
            yield from _advice(item, f"{key}.{name}" if key else name, value)
    elif isinstance(value, list) and value:
        sides = [side for side in record.values() if isinstance(side, int)][:20]
        is_two_wide = 2 in map(record.get, ("width", "w", "columns", "cols"))
        if not isinstance(value[0], list | str):
            if len(value) in map(prod, combinations(sides, 2)):
                yield f"{brief(key)} is a flat list: cut it into rows, and give those alone."
        elif is_two_wide or not all(isinstance(row, list) and len(row) == 2 for row in value):
            yield f"If {brief(key)} is the grid, give it alone, with --from mask if 1 is a mine."
        else:
            yield f"{brief(key)} looks like a list of cells, which must be drawn as a grid."


def _form_of(text: str, board: Board) -> Form | None:
    """A record's line, with gaps for what may differ while the rest still means the same."""
    if not scanning.can_scan(board) or not text.isascii():
        return None
    at = 0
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
    return Form(text, rows[2] or "", board)


def _read_spread(source: Source) -> Iterator[Found]:
    """Records that pay no heed to lines, whether in an array or not. Only one is held at a time."""
    cursor, depth = source.cursor(), 0
    while True:
        depth += sum(run.count("[") - run.count("]") for run in cursor.skip(_BETWEEN_RECORDS))
        if not cursor.held:
            break
        if cursor.text[cursor.at] == "{":
            yield _next_record(cursor)
            continue
        if cursor.peek("\n", MAX_TEXT) is None:
            raise LineError.at(cursor.line, TOO_LONG)
        number, text, _ = line_of(cursor.line, "".join(cursor.skip(_WORDS)))
        if symbols.is_comment(text):
            cursor.skip_line()
        elif text and (depth or not _is_prose(text)):
            yield Found(number, InputError('A record must be a JSON object with "rows".'))
    if depth > 0:
        raise LineError.at(cursor.line, "The JSON array is cut short: it has no closing ].")


def _next_record(cursor: Cursor) -> Found:
    """After a bad record, the cursor is left at the next one."""
    while True:
        try:
            value, end = _DECODER.raw_decode(cursor.text, cursor.at)
        except json.JSONDecodeError as error:
            may_go_on = error.pos > len(cursor.text) - 20 or error.msg.startswith("Unterminated")
            if may_go_on and _read_more(cursor):
                continue
            cursor.advance(max(error.pos - 1 - cursor.at, 1))
            fault = Found(cursor.line, InputError(f"Not valid JSON ({error.msg})."))
            while not (found := _NEXT_RECORD.search(cursor.text, cursor.at)) and _read_more(cursor):
                pass
            end = found.end() if found else len(cursor.text.rstrip().removesuffix("]"))
            cursor.advance(max(end - cursor.at, 0))
            return fault
        except (ValueError, RecursionError):
            raise LineError.at(cursor.line, _TOO_DEEP) from None
        found_at = cursor.line
        cursor.advance(end - cursor.at)
        return attempt(found_at, _content, value)


def _read_more(cursor: Cursor) -> bool:
    """Double what is held, so that a long record is decoded only a few times over."""
    if cursor.held > MAX_TEXT:
        raise LineError.at(cursor.line, TOO_LONG)
    has_more = cursor.read_more(min(cursor.held, MAX_TEXT + 1 - cursor.held))
    _check_values(cursor.text)
    return has_more
