"""One typed line: its cells, each in the user's own symbol, and whether it is words instead."""

import re
import unicodedata
from collections.abc import Sequence

from noguess.engine.interface import MAX_CELLS

BLANK = "blank"  # The symbol of an empty cell, as a legend names it.
DIGITS = frozenset("012345678")

_SPELLINGS = {
    "\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}\N{ZERO WIDTH SPACE}\r\n": "",
    "\N{MINUS SIGN}\N{EN DASH}": "-",
    "\u2018\u2019\u201c\u201d": '"',  # Word processors curl them.
    "\u2502\u2503\u2551": "|",  # These draw boxes.
}
_PLAIN = str.maketrans({old: new for olds, new in _SPELLINGS.items() for old in olds})
_ALREADY_PLAIN = re.compile(r"[-0-9A-Za-z.*?# ,]*\n?")
_QUOTED = re.compile(r"""(?<![^\s,;|\[])(["'`])([^"'`]*)\1(?![^\s,;|\]])""")
_LONE_QUOTE = re.compile(r"""(?<!\S)["'`]\s""")  # Between spaces, it is a cell.
_BRACKETS = re.compile(r"\]\s*\[|\],\s*$|[\[\]]")
_SEPARATORS = str.maketrans("", "", " \t,;|\N{NO-BREAK SPACE}")
_CELL = re.compile(rf".|-\d|1[012]|true|false|{BLANK}", re.IGNORECASE)
_FLOAT = re.compile(r"(-?\d\d?)(\.0*|\.?0*[eE][+-]0+)")
_WIDEST_CELL = 27  # As numpy.savetxt writes -1.
_PLAIN_ROW = re.compile(r"[*.0-8]+")
_USUAL_ROW = re.compile(r"([-\d._/~*@#?!BCEFHMPSUX\s,;|]|[^\0-\x7f\w])*", re.IGNORECASE)
_SIZE = r"\d{1,7} ?[xX\u00d7] ?\d{1,7}"
_NUMBERS = re.compile(
    rf"(?!0\d)(\d{{1,7}}([ ,;\t]+\d{{1,7}}){{0,2}}|{_SIZE}([ xX/]+\d{{1,7}})?)[,;]*"
)
_TRUTH = re.compile(r"\b(true|false)\b", re.IGNORECASE)
_WORD = re.compile(r"(?<![\w*])([^\W\d_]{3,})\d{0,3}(?![\w*])|([^\W\d_a-zA-Z]{2})")
_SIZE_OR_DATE = re.compile(
    rf"{_SIZE} ?[:(]|\d{{4}}-\d\d-\d\d|(?<!\S)({_SIZE} ?|\d+/\d\d?)/ ?\d+(?![^\s,%])"
)
_RULE = re.compile(
    r"[-+=|: ]*(==|--[+|:]|[+|:] ?--|:-:)[-+=|: ]*|~{4,}"
    r"|[\u2500-\u257f\u2014 |+]*[\u2500\u2501\u2550\u2014].?"
)


def without_separators(text: str) -> str:
    return text.translate(_SEPARATORS)


def plain(text: str) -> str:
    """Without quotes or Markdown's escapes, and with a bar for each bracket or side of a box."""
    if _ALREADY_PLAIN.fullmatch(text):
        return text.rstrip("\n")
    text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    if re.search("[,;]", text) or not _LONE_QUOTE.search(text):
        text = _QUOTED.sub(r"\2", text)
    return re.sub(r"\\(?=[*_#])", "", _BRACKETS.sub("|", text))


def symbol_of(word: str) -> str:
    word = word.strip()
    number = len(word) > 1 and _FLOAT.fullmatch(word)
    return number[1].replace("-0", "0") if number else word or BLANK


def is_cell(symbol: str) -> bool:
    return len(symbol) == 1 or _CELL.fullmatch(symbol) is not None


def in_frame(text: str) -> str | None:
    """What lies between the bars at the two ends of a plain line."""
    framed = re.fullmatch(r"\s*\|(.*)\|\s*", text)
    return framed[1] if framed else None


def cells_of(text: str) -> Sequence[str]:
    """The symbols of a row, if its spaces are only gaps. They need not be known ones."""
    if is_plain_row(bare := text.rstrip("\n")):
        return bare
    text = plain(text)
    text = in_frame(text) or text
    for delimiter in filter(text.__contains__, "|,;\t"):
        fields = list(map(symbol_of, text.split(delimiter)))
        if all(map(is_cell, fields)):
            return fields
        if len(fields) == 2 and BLANK in fields:  # It only ends the line, as in a list of rows.
            text = text.replace(delimiter, "")
        elif delimiter in ",;":
            return fields
    words = text.replace("|", " ").split()
    cells = list(map(symbol_of, words))
    is_spaced = len(words) > 1 or _TRUTH.fullmatch(text.strip())
    return cells if is_spaced and all(map(is_cell, cells)) else "".join(words)


def separators_of(text: str) -> set[str]:
    """Spaces count only where there is no other."""
    marks = set(plain(text[:200]).strip(" "))
    return marks & set("\t,;|") or marks & {" "}


def least_cells(text: str) -> int:
    """A quick count that is never much too high, to refuse a huge row before it is split."""
    if separators := max(map(text.count, ",;\t")):
        return separators + 1
    if " " in text:
        return max(len(text) // _WIDEST_CELL, len(text.replace("|", "").split(None, 2 * MAX_CELLS)))
    return max(1, len(text) if text.isascii() else len(text) // 3)


def numbers_in(text: str) -> list[int]:
    """Those of a line that may be a size or a total: it has one to three, and nothing else."""
    return list(map(int, re.findall(r"\d+", text))) if _NUMBERS.fullmatch(text) else []


def is_plain_row(text: str) -> bool:
    """Whether it is spelled as we write rows, as most are."""
    return _PLAIN_ROW.fullmatch(text) is not None


def is_row(text: str) -> bool:
    """Whether it has only the usual symbols, and so is surely no comment or link."""
    return _USUAL_ROW.fullmatch(plain(text[:200])) is not None


def is_comment(text: str) -> bool:
    text = text[:200]
    if text.startswith("#"):  # It is also a mine to some, and a covered cell to others.
        may_be_row = is_row(text) and not _has_words(text) and not re.match(r"#+ \d+\S*/|#!$", text)
        return not may_be_row and bool(re.search(r"\s|[^\W\d]{2}|!", text))
    if re.fullmatch(r"//+[1-8]\S+", text):  # A slash is a zero to some.
        return not is_row(text)
    return text.startswith(("//", "/*", "*/", "<!--")) or is_rule(text)


def is_rule(text: str) -> bool:
    """Whether it looks like a line drawn across the page, or the top or bottom of a frame."""
    return _RULE.fullmatch(text[:200]) is not None


def is_title(text: str) -> bool:
    """Whether a line looks like words, a comment or a rule. Its neighbours may show it a row."""
    return is_comment(text) or bool(_SIZE_OR_DATE.search(text[:200])) or _has_words(text)


def _has_words(text: str) -> bool:
    text = _TRUTH.sub("1", text[:1000])[:200].upper()
    words = (short or long for long, short in _WORD.findall(text) if short or len(set(long)) > 2)
    return any(all(map(word.strip, ("BEFHMUX", "CFHPSX", "OX"))) for word in words)
