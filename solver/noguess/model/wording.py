"""Lists and counts in sentences. There are no thousands separators: 1,200 would read as a cell."""

from collections.abc import Sequence

MOST_NAMED = 12

CLUES_ALONE = "The mine total is not told, so this is from the clues alone."


def listed(items: Sequence[str], noun: str) -> str:
    """As in "a, b and c". A long list is cut short, as in "a, b and 20 other cells"."""
    if len(items) == 1:
        return items[0]
    if len(items) > MOST_NAMED:
        items = [*items[: MOST_NAMED - 2], f"{len(items) - MOST_NAMED + 2} other {noun}s"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(count: int, noun: str, separator: str = "") -> str:
    """As in "1 mine" or "12 mines". Where no cell is named, `separator` may be a comma."""
    return f"{count:{separator}} {noun}{'' if count == 1 else 's'}"
