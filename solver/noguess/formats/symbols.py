"""How people type a grid: its symbols, what goes between them, and what goes above it."""

import re

_SEPARATORS = str.maketrans("", "", " \t,;|\N{NO-BREAK SPACE}")
_WORD = re.compile(r"[^\W\d_]{3,}|[^\W\d_a-zA-Z]")
_CELL_LETTERS = "BEFHIMOUXbefhimoux"


def without_separators(text: str) -> str:
    return text.translate(_SEPARATORS)


def is_title(text: str) -> bool:
    """Whether a line is words or a comment. A row with a slip in it is neither."""
    if text.startswith(("# ", "//")):
        return True
    return any(word.strip(_CELL_LETTERS) for word in _WORD.findall(text[:200]))
