"""How people type a grid: its cells, what goes between them, and what goes above it."""

import re

from noguess.model.shape import MAX_CELLS

# While a grid is read, each cell is one character, so these stand for longer ones.
BLANK, YES, NO, MINUS_ONE = " ", "\N{CHECK MARK}", "\N{BALLOT X}", "\u2776"
_NAMES = {"blank": BLANK, "true": YES, "false": NO} | {
    f"-{n}": chr(0x2775 + n) for n in range(1, 10)
}
CELLS = f"0123456789.-_/~*@#?!BCEFHMPSUX{BLANK}{YES}{NO}{MINUS_ONE}"

BARS = "|\u2502\u2503\u2551"  # And those that draw boxes.
_PICTURES = {
    "\N{BOMB}\N{COLLISION SYMBOL}\N{BLACK CIRCLE}\N{HEAVY ASTERISK}"
    "\N{ASTERISK OPERATOR}\N{FULLWIDTH ASTERISK}\N{BLACK STAR}": "*",
    **{chr(ord("\N{FULLWIDTH DIGIT ZERO}") + digit): str(digit) for digit in range(10)},
    "\N{MULTIPLICATION SIGN}": "X",
    "\N{BLACK SQUARE}\N{FULL BLOCK}": "#",
    "\N{MIDDLE DOT}\N{WHITE SQUARE}": ".",
    "\N{HORIZONTAL ELLIPSIS}": "...",  # Word processors make these.
    "\N{MINUS SIGN}\N{EN DASH}": "-",
    "\N{TRIANGULAR FLAG ON POST}\N{BLACK FLAG}": "F",
    "\N{WHITE LARGE SQUARE}\N{BLACK LARGE SQUARE}": "H",
    "\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}\N{ZERO WIDTH SPACE}": "",
    "\"'`\u2018\u2019\u201c\u201d[]\\": "",  # Markdown writes \* for a star.
    "\N{NO-BREAK SPACE}\N{IDEOGRAPHIC SPACE}" + BARS: " ",
    ";\N{FULLWIDTH COMMA}": ",",
}
_PLAIN = str.maketrans({old: new for olds, new in _PICTURES.items() for old in olds})
_SEPARATORS = str.maketrans("", "", " \t,;|\N{NO-BREAK SPACE}")
_LONG_CELLS = {name.upper(): cell for name, cell in _NAMES.items() if cell != BLANK}
_LONG_CELLS |= {"": BLANK, "10": "H", "11": "F", "12": "H"}  # 10 to 12 are ms_toollib's.
_WIDEST_CELL = 27  # As numpy.savetxt writes -1.
_LONGEST_COMPARED = 100_000
_PLAIN_ROW = re.compile(r"[*.0-8]+")
_FLOAT = re.compile(r"(-?\d)(\.0*|\.?0*E[+-]0+)")
_NUMBERS = re.compile(r"(?!0\d)\d{1,7}([ ,;xX\u00d7\t]+\d{1,7}){0,2}[,;]*")
_TRUTH = re.compile(r"\b(true|false)\b", re.IGNORECASE)
_WORD = re.compile(r"(?<![\w*])([^\W\d_]{3,})\d{0,3}(?![\w*])|([^\W\d_a-zA-Z]{2})")
_SIZE_OR_DATE = re.compile(r"\d ?[x\u00d7] ?\d+ ?[/:(]|\d{4}-\d\d-\d\d|\d/\d+/\d", re.IGNORECASE)
_RULE = re.compile(
    r"[-+=|: ]*(==|--[+|:]|[+|:] ?--)[-+=|: ]*|[\u2500-\u257f ]*[\u2500\u2501\u2550].?|~{4,}"
)


def without_separators(text: str) -> str:
    return text.translate(_SEPARATORS)


def plain(text: str) -> str:
    """In capitals, without quotes or brackets, and with one spelling for each symbol."""
    return text.translate(_PLAIN).upper()


def cells_of(text: str) -> str:
    """A row as a character for each cell. Whether they are known ones is for the caller to say."""
    if is_plain_row(text):
        return text
    if in_table := _between_bars(text):
        return in_table
    text = plain(text)
    if "," in text:
        words = [word.strip() for word in text.split(",")]
        if len(words) == 2 and not words[1] and _cell(words[0]) is None:  # A line of a list.
            return cells_of(words[0])
        return "".join(_cell(word) or "\N{REPLACEMENT CHARACTER}" for word in words)
    words = text.split()
    cells = list(map(_cell, words))
    if None in cells or (len(words) == 1 and cells[0] not in (YES, NO)):
        return "".join(words)
    return "".join(filter(None, cells))


def _between_bars(text: str) -> str | None:
    """The cells of a table's row, where some may be empty."""
    words = re.split(f"[{BARS}]", text.strip())
    if len(words) < 4 or words[0] or words[-1]:
        return None
    cells = [_cell(plain(word).strip()) for word in words[1:-1]]
    return None if None in cells else "".join(filter(None, cells))


def has_gaps(text: str) -> bool:
    """Whether spaces part some of a row's cells but not all, so that they may be cells too."""
    words = plain(text).split()
    return len(words) > 1 and not re.search("[,;]", text) and None in map(_cell, words)


def _cell(word: str) -> str | None:
    if number := len(word) > 1 and _FLOAT.fullmatch(word):
        word = number[1].replace("-0", "0")
    return word if len(word) == 1 else _LONG_CELLS.get(word)


def named(word: str) -> str | None:
    """The character for one cell, however it is spelled. None if the word is not one cell."""
    return _NAMES.get(word.strip()) or _cell(plain(word).strip())


def name_of(cell: str) -> str:
    return next((name for name in _NAMES if _NAMES[name] == cell), cell)


def numbers_in(text: str) -> list[int]:
    """Those of a line that may be a size or a total: it has one to three, and nothing else."""
    return list(map(int, re.findall(r"\d+", text))) if _NUMBERS.fullmatch(text) else []


def is_plain_row(text: str) -> bool:
    """Whether it is spelled as we write rows, as most are."""
    return _PLAIN_ROW.fullmatch(text) is not None


def is_row(text: str, known: str = CELLS) -> bool:
    return not cells_of(text[:200]).strip(known)


def least_cells(text: str) -> int:
    """A quick count that is never much too high, to refuse a huge row before it is split."""
    if separators := max(map(text.count, ",;\t")):
        return separators + 1
    if " " in text:
        return max(len(text) // _WIDEST_CELL, len(text.replace("|", "").split(None, 2 * MAX_CELLS)))
    return max(1, len(text) if text.isascii() else len(text) // 3)


def is_comment(text: str) -> bool:
    text = text[:200]
    if text.startswith("#"):  # It is also a mine to some, and a covered cell to others.
        may_be_row = is_row(text) and not _has_words(text) and not re.match(r"#+ \d+\S?/|#!$", text)
        return not may_be_row and bool(re.search(r"\s|[^\W\d]{2}|!", text))
    if re.fullmatch(r"//+[1-8]\S+", text):  # A slash is a zero to some.
        return not is_row(text)
    return text.startswith(("//", "/*", "*/", "<!--")) or bool(_RULE.fullmatch(text))


def is_title(text: str) -> bool:
    """Whether a line is words, a comment or a rule. A row with a slip in it is none of these."""
    return is_comment(text) or bool(_SIZE_OR_DATE.search(text[:200])) or _has_words(text)


def _has_words(text: str) -> bool:
    text = _TRUTH.sub("1", text[:1000])[:200].upper()
    words = (long or short for long, short in _WORD.findall(text))
    return any(all(map(word.strip, ("BEFHMUX", "CFHPSX", "OX"))) for word in words)


def width(row: str) -> int:
    return len(cells_of(row[:_LONGEST_COMPARED]))


def is_spoilt_row(title: str, row: str) -> bool:
    """Whether what looks like a title is likelier another row, with a word in place of a cell."""
    cells = cells_of(title[:_LONGEST_COMPARED])
    if re.fullmatch(r"///+|~+", title) or ("/" in row and re.fullmatch(r"//\S*", title)):
        return len(cells) == width(row)  # Zeros or holes, rather than a comment.
    known = sum(map(cells.count, f"*.012345678{MINUS_ONE}"))
    return len(cells) == width(row) and 2 * known >= len(cells) and not _SIZE_OR_DATE.search(title)
