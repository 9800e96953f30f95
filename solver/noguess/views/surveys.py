"""A survey as a table, and as a plot."""

import io
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from noguess.generation.survey_rows import Share
from noguess.model.extras import load_extra

# Of fixed widths, so that each row can be printed as soon as it is known.
_LINE = "{:<13} {:>7} {:>11} {:>9} {:>20} {:>9} {:>9} {:>9} {:>7}"
HEADER = _LINE.format(
    *("board", "density", "samples", "no-guess", "95% interval"),
    *("one clue", "two clues", "frontier", "gave up"),
)
_LOWER_RUNGS = {
    "by_frontier": ("the frontier", "--"),
    "by_two_clues": ("two clues", "-."),
    "by_one_clue": ("one clue", ":"),
}


def table(rows: Iterable[Share]) -> str:
    return "\n".join([HEADER, *map(line, rows)])


def line(row: Share) -> str:
    percent = _tiny_percent if row.estimated else _percent
    return _LINE.format(
        f"{row.width}x{row.height}/{row.mines}" + ("" if row.shape == "grid" else f" {row.shape}"),
        f"{row.density:.1%}",
        f"{row.samples:,}",
        "~" * row.estimated + percent(row.share),
        f"{percent(row.low)} to {percent(row.high)}",
        *map(_percent, (row.by_one_clue, row.by_two_clues, row.by_frontier)),
        f"{row.gave_up:,}",
    )


def _percent(share: float | None) -> str:
    """With enough places that a share near 0 or 1 is not shown as that."""
    if share is None:
        return "-"
    margin, places = min(share, 1 - share), 2
    while 0 < margin * 100 * 10**places < 10 and places < 9:
        places += 1
    return f"{share:.{places}%}"


def _tiny_percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.1e}%"


def prepare() -> Any:
    return load_extra("matplotlib.figure", "research", "A plot")


def plot(rows: Sequence[Share], axes: Any, rungs: bool | None) -> Any:
    """One line for each size, against the mines or, if the sizes differ, against the density."""
    if axes is None:
        pyplot = load_extra("matplotlib.pyplot", "research", "A plot")
        axes = pyplot.subplots(layout="constrained")[1]
    outlines = list(dict.fromkeys(row.holes for row in rows if row.holes))
    series: defaultdict[tuple[str, ...], list[Share]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: (row.width * row.height, row.mines)):
        start = row.start if isinstance(row.start, str) else f"{row.start[0]},{row.start[1]}"
        size = f"{row.width}x{row.height}" + ("" if row.shape == "grid" else f" {row.shape}")
        if row.holes:
            size += f", outline {outlines.index(row.holes) + 1}"
        series[size, f"{row.first_click} at {start}"].append(row)
    by_mines = len({row.width * row.height - len(row.holes) for row in rows}) == 1
    sizes_differ = len({size for size, _ in series}) == len(series)
    has_estimates = any(row.estimated for row in rows)
    if has_estimates:
        axes.set_yscale("log")
    if rungs is None:
        rungs = len(series) == 1 and not has_estimates

    for (size, start), points in series.items():
        name = size if sizes_differ else f"{size}, {start}"
        across = [row.mines if by_mines else 100 * row.density for row in points]
        marker = "o" if len(points) < 30 else None
        label = f"{name}, using the total" if rungs else name
        (drawn,) = axes.plot(across, _column(points, "share"), label=label, marker=marker, ms=3)
        colour = drawn.get_color()
        low, high = _column(points, "low"), _column(points, "high")
        if len(points) == 1:
            axes.vlines(across, low, high, color=colour)
        axes.fill_between(across, low, high, color=colour, alpha=0.25, linewidth=0)
        if rungs:
            for key, (words, style) in _LOWER_RUNGS.items():
                label = f"{name}, by {words}"
                dot = "_" if len(points) == 1 else None
                axes.plot(across, _column(points, key), style, c=colour, label=label, marker=dot)
    axes.set_xlabel("mines" if by_mines else "mines (% of cells)")
    axes.set_ylabel("no-guess (% of random layouts)")
    axes.grid(alpha=0.3)
    if series:
        axes.legend()
    return axes


def _column(rows: Sequence[Share], key: str) -> list[float]:
    shares = (getattr(row, key) for row in rows)
    return [float("nan") if share is None else 100 * share for share in shares]


def picture(rows: Sequence[Share], format: str) -> bytes:
    """The plot as a file's bytes. It needs no screen."""
    figure = prepare().Figure(figsize=(7, 4.5), layout="constrained")
    plot(rows, figure.subplots(), None)
    figure.savefig(file := io.BytesIO(), format=format, dpi=150)
    return file.getvalue()
