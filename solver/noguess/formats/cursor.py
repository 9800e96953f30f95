"""A place in a text that arrives in chunks, and that may be too long to hold."""

import re
from collections.abc import Iterator
from itertools import count

from noguess.model.errors import InputError
from noguess.notation.lines import MAX_TEXT, TOO_LONG, Line, line_of

_SPLIT_AT_A_TIME = 1 << 16
_LINE = re.compile(r".*\n|.+")


class Cursor:
    """`text[at:]` is what has arrived and has not been passed. Every line ends with `\\n` alone."""

    def __init__(self, chunks: Iterator[str], line: int = 1) -> None:
        self.text, self.at = "", 0
        self.line = line  # The number of the line that `at` is on.
        self._chunks = chunks

    @property
    def held(self) -> int:
        return len(self.text) - self.at

    def read_more(self, enough: int = 1, or_until: str = "") -> bool:
        """Wait for `enough` more characters, or for one in particular. False at the text's end."""
        more, length = [], 0
        for chunk in filter(None, self._chunks):
            more.append(chunk)
            if (length := length + len(chunk)) >= enough or (or_until and or_until in chunk):
                break
        if length:
            self.text, self.at = self.text[self.at :] + "".join(more), 0  # One chunk is not copied.
        return length > 0

    def advance(self, length: int) -> str:
        passed = self.text[self.at : self.at + length]
        self.at += len(passed)
        self.line += passed.count("\n")
        return passed

    def peek(self, end: str, most: int) -> str | None:
        """The text through the next `end`, or all that is left. None if that is over `most`."""
        while (found := self.text.find(end, self.at)) < 0 and self.held <= most:
            if not self.read_more(most + 1 - self.held, end[-1]):
                break
        stop = len(self.text) if found < 0 else found + len(end)
        return self.text[self.at : stop] if stop - self.at <= most else None

    def skip(self, pattern: re.Pattern[str]) -> Iterator[str]:
        """Pass a run of characters of one class, however long, and yield it piece by piece."""
        while (self.held or self.read_more()) and (run := pattern.match(self.text, self.at)):
            yield self.advance(len(run[0]))

    def skip_line(self) -> None:
        while (found := self.text.find("\n", self.at)) < 0:
            self.at = len(self.text)
            if not self.read_more():
                return
        self.advance(found + 1 - self.at)

    def lines(self) -> Iterator[Line]:
        while first := self.peek("\n", MAX_TEXT):
            number, last = self.line, self.text.rfind("\n", self.at, self.at + _SPLIT_AT_A_TIME)
            lines = _LINE.findall(self.advance(max(len(first), last + 1 - self.at)))
            yield from map(line_of, count(number), lines)
        if first is None:
            raise InputError(TOO_LONG)
