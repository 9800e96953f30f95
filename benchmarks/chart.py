"""The README's chart: our rate as a multiple of a peer's, drawn from saved results."""

import json
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import MISSING, per_second
from noguess import InputError

_PEERS = {"tatham": "Tatham (C)", "toollib": "ms_toollib (Rust)"}
# No peer does this, so their rows use one only as a yardstick.
_UNLIKE_WORK = {"rate", "to-order", "puzzles", "autoplay", "sample-and-mend", "tasks"}
_INK, _FAINT, _BAR = "#1f2933", "#616e7c", "#2f6fde"


class Bar(NamedTuple):
    work: str
    ratio: float | None  # None if the peer is missing.
    rates: str


def bars_of(results: dict) -> list[Bar]:
    """A bar for each row that sets us beside a peer. It is held to the fastest that was run."""
    bars = []
    for row in results["rows"]:
        if row["section"] in _UNLIKE_WORK or ", beside " in row["work"]:
            continue
        rates = row["rates"] or {}
        theirs = [
            (rate, peer)
            for name, rate in rates.items()
            for word, peer in _PEERS.items()
            if word in name.lower() and rate
        ]
        if theirs:
            rate, peer = max(theirs)
            both = f"{per_second(rates['ours'])}; {peer} {per_second(rate)}"
            bars.append(Bar(row["work"], rates["ours"] / rate, both))
        elif rates and row["result"] == MISSING:
            bars.append(Bar(row["work"], None, per_second(rates["ours"])))
    return bars


def draw(saved: Path, picture: Path) -> None:
    try:
        results = json.loads(saved.read_text())
        bars = bars_of(results)
        note = "One core of {processor}, with {vectors} vectors.".format(**results["machine"])
    except (ValueError, LookupError, TypeError):
        raise InputError(f"{saved} does not hold results of these benchmarks.") from None
    if not bars:
        raise InputError(f"There is no chart to draw: nothing in {saved} has a peer.")
    try:
        import matplotlib
    except ImportError:
        raise InputError(
            "The chart needs matplotlib. Install the benchmarks extra, and then run: "
            f"python -m benchmarks --redraw {saved}"
        ) from None

    picture.parent.mkdir(parents=True, exist_ok=True)
    # With a fixed salt and no date, the same results give the same file.
    with matplotlib.rc_context({"svg.hashsalt": "noguess", "svg.fonttype": "none"}):
        stamps = dict.fromkeys(("Date", "Creator")) if picture.suffix == ".svg" else None
        _figure(bars, note).savefig(picture, bbox_inches="tight", pad_inches=0.2, metadata=stamps)
    print(f"Drew {picture}.", file=sys.stderr)


def _figure(bars: list[Bar], note: str):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.6, 0.32 * len(bars) + 0.3))
    axes = figure.add_axes((0, 0, 1, 1), xscale="log")
    ratios = [bar.ratio or 1 for bar in bars]
    axes.barh(range(len(bars)), [ratio - 1 for ratio in ratios], 0.62, left=1, color=_BAR)
    axes.set_xlim(min(1, *ratios), max(10, *ratios) ** 1.25)  # Room for the longest label.
    axes.set_ylim(len(bars) - 0.4, -0.6)
    axes.set_yticks(range(len(bars)), [bar.work for bar in bars], color=_INK, parse_math=False)
    beside = {"textcoords": "offset points", "xytext": (4, 0), "va": "center"}
    for place, (_, ratio, rates) in enumerate(bars):
        label = f"{ratio:,.{0 if ratio >= 10 else 1}f} x" if ratio else MISSING
        axes.annotate(label, (max(1, ratio or 1), place), color=_INK, weight="bold", **beside)
        edge = axes.get_yaxis_transform()
        axes.annotate(rates, (1, place), xycoords=edge, color=_FAINT, size=9, **beside)

    axes.set_title("Times as fast as the fastest peer", loc="left", color=_INK, weight="bold")
    axes.set_xlabel(f"Log scale. {note}", loc="left", color=_FAINT, size=9, parse_math=False)
    axes.xaxis.set_major_formatter("{x:,g}")
    axes.minorticks_off()
    axes.tick_params(length=0)
    axes.tick_params("x", labelcolor=_FAINT)
    axes.grid(axis="x", color="#e4e7eb")
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)
    return figure
