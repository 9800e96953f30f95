"""Lists of game IDs and links. The rest of a line, such as a table's, is ignored."""

import re
from collections.abc import Callable, Iterator
from urllib.parse import unquote

from noguess.formats import analysis_link, page_link, pttacg, tatham
from noguess.formats.interface import Reader
from noguess.formats.source import Source
from noguess.model.errors import InputError, brief
from noguess.notation import puzzlink, symbols
from noguess.notation.content import Content, Found, attempt

_KINDS: dict[str, tuple[re.Pattern[str], Callable[[re.Match[str]], Content]]] = {
    "analysis": (analysis_link.LINK, analysis_link.parse),
    "page": (page_link.LINK, page_link.parse),
    "pttacg": (pttacg.LINK, pttacg.parse),
    "puzzlink": (puzzlink.LINK, puzzlink.parse),
    "tatham": (tatham.ID, tatham.parse),
}
_NO_ID = re.compile(r"\d+:(\d{1,5}|\s\w+)|[0-8]+#.*")  # A time, a port, or a row of a grid.

_Link = tuple[Callable[[re.Match[str]], Content], re.Match[str]]


def _find(text: str) -> Iterator[_Link]:
    if not symbols.is_comment(text):
        text = unquote(text).replace("&amp;", "&")
        for pattern, parse in _KINDS.values():
            yield from ((parse, at) for at in pattern.finditer(text) if not _NO_ID.fullmatch(at[0]))


def _contents(number: int, text: str) -> Iterator[Found]:
    """A table may give one board in several ways, its seed among them. That is still one board."""
    given: set[Found] = set()
    seed = None
    for link in _find(text):
        if tatham.is_seed(link[1]):
            seed = link
        elif (found := attempt(number, *link)) not in given:
            given.add(found)
            yield found
    if seed and not given:
        yield attempt(number, *seed)


def _recognises(source: Source) -> bool:
    """A grid may have a link for its title, but a list of links has no rows."""
    lines = source.first_lines[:20]
    links = [line for line in lines if any(_find(line)) or line.lower().startswith("http")]
    rows = [line for line in lines if line not in links and symbols.is_row(line)]
    return len(links) > len(rows)


def _read(source: Source) -> Iterator[Found]:
    began = False
    for number, text, raw in source.lines():
        began &= bool(text) or not raw.strip()  # Words may follow a Markdown fence.
        if any(_find(text)):
            began = True
            yield from _contents(number, text)
            continue
        is_skipped = symbols.is_comment if began or "://" in text else symbols.is_title
        if text.strip(",;") and not is_skipped(text):
            why = "holds no game ID, and no link with a board in it."
            yield Found(number, InputError(f"{brief(text)} {why}"))


READER = Reader(_recognises, _read)
