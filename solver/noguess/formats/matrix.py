"""The matrix of LeetCode 529, as JSON or as people paste it."""

import json
import re
from typing import Any

from noguess.model.errors import InputError

_QUOTES = re.compile("['\u2018\u2019\u201c\u201d]")  # Single, or curled by a word processor.
_TRAILING_COMMA = re.compile(r",(?=\s*\])")


def parse(text: str) -> Any:
    """The rows in a list of lists, or in bare lines such as `EEME/EEEE`. `click` checks them."""
    text = text.strip()
    if not text:
        raise InputError("There is no matrix: the input is empty.")
    if not text.startswith("["):
        return ["".join(row.split()) for row in re.split(r"[/\n]", text) if row.strip()]
    try:
        return json.loads(_TRAILING_COMMA.sub(" ", _QUOTES.sub('"', text)))
    except json.JSONDecodeError as error:
        raise InputError(
            f"Cannot read the matrix at line {error.lineno}, column {error.colno} ({error.msg}). "
            'Write it as in [["E","M"],["E","E"]].'
        ) from None
    except (ValueError, RecursionError):
        raise InputError("The matrix must be a list of rows of single characters.") from None


def spell(matrix: list[list[str]]) -> str:
    return json.dumps(matrix, separators=(",", ":"))
