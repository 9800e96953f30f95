"""Measures noguess beside its peers, or beside your own code, and prints a Markdown table.

With no section and no code of your own, it runs every section, saves the results as JSON in
benchmarks/results, and draws docs/images/speed.svg from them.
"""

import argparse
import json
import sys
import traceback
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from benchmarks import (
    batching,
    c_library,
    chances,
    chart,
    drawing,
    earlier,
    entrants,
    explaining,
    fair_play,
    generating,
    guessing,
    javascript,
    machine,
    page,
    peers,
    rating,
    reading,
    reasoning,
    sampling,
    solvers,
    starting,
)
from benchmarks.harness import Row, cores
from noguess import InputError

SECTIONS = {
    "generate": generating.generate,
    "verify": generating.verify,
    "command": generating.command,
    "dense": sampling.dense,
    "huge": sampling.huge,
    "bias": sampling.bias,
    "reading": reading.reading,
    "first-click": generating.first_click,
    "workers": generating.workers,
    "parquet": batching.parquet,
    "bulk": batching.bulk,
    "bulk-memory": batching.memory,
    "bulk-positions": batching.positions,
    "cluster": batching.cluster,
    "survey": batching.survey,
    "rare": batching.rare,
    "draw": drawing.draw,
    "probabilities": chances.probabilities,
    "autoplay": guessing.speed,
    "win-rates": guessing.win_rates,
    "sat": solvers.compare,
    "rate": rating.rate,
    "every-start": rating.every_start,
    "to-order": rating.to_order,
    "puzzles": generating.puzzles,
    "explain": explaining.explain,
    "hint": explaining.hint,
    "solve": explaining.solve,
    "sample-and-mend": fair_play.sample_and_mend,
    "luck": fair_play.luck,
    "tasks": reasoning.tasks,
    "page": page.page,
    "editor": page.editor,
    "screenshots": page.screenshots,
    "javascript": javascript.in_node,
    "c": c_library.from_c,
    "start-up": starting.start_up,
    "earlier": earlier.compare,
}
_ON_SEVERAL_CORES = {"bias", "cluster", "javascript", "page", "rare", "win-rates", "workers"}
_ON_SEVERAL_CORES |= {"bulk", "bulk-memory"}
_ON_SEVERAL_CORES |= {"editor", "screenshots"}

RESULTS = Path(__file__).parent / "results"
CHART = Path(__file__).parents[1] / "docs" / "images" / "speed.svg"

Section = Callable[[], Iterable[Row]]


def main(arguments: list[str] | None = None) -> int:
    """The status is 1 if a section broke. A target that is missed is a result like any other."""
    parser = _parser()
    given = parser.parse_args(arguments)
    try:
        if given.redraw:
            chart.draw(given.redraw, given.chart or CHART)
            return 0
        sections, output, picture = _chosen(given), given.output, given.chart
        if not sections:
            sections, picture = SECTIONS, picture or CHART
        if picture and not output:
            RESULTS.mkdir(exist_ok=True)
            output = RESULTS / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S}.json"
        if output and output.exists() and not given.force:
            raise InputError(f"{output} already exists. Choose another name, or give --force.")
        broken = _run(sections, output)
        if picture:
            chart.draw(output, picture)
    except (InputError, OSError) as error:
        parser.error(str(error))
    return 1 if broken else 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    add("--output", type=Path, metavar="JSON", help="save the results here")
    add("--force", action="store_true", help="replace the output if it exists")
    add("--chart", type=Path, metavar="SVG", help="draw the chart here")
    add("--redraw", type=Path, metavar="JSON", help="only draw the chart, from saved results")
    add("--against", metavar="COMMIT", help="compare this checkout with an earlier commit")
    add("--only", default="", metavar="WORDS", help="with --against: only work with these words")
    add = parser.add_argument_group("your own code").add_argument
    code = {"action": "append", "default": [], "metavar": "MODULE:FUNCTION"}
    add("--solver", **code, help="function(position, cell): whether the cell can be a mine")
    add("--generator", **code, help="function(width, height, mines, start, seed): a layout")
    add("--spec", default="expert", help="the boards that generators make (default: expert)")
    add("--seconds", type=float, default=20, help="the time for each function (default: 20)")
    return parser


def _chosen(given: argparse.Namespace) -> dict[str, Section]:
    if unknown := set(given.sections) - set(SECTIONS):
        raise InputError(f"There is no section {min(unknown)}. Choose from: {', '.join(SECTIONS)}.")
    if not given.seconds > 0:
        raise InputError("--seconds must be above 0.")
    sections = {name: SECTIONS[name] for name in given.sections}
    if given.against:
        sections["earlier"] = partial(earlier.compare, given.against, given.only)
    if given.solver:
        theirs = {name: entrants.load(name) for name in given.solver}
        sections["solvers"] = partial(entrants.solvers, theirs, given.seconds)
    if given.generator:
        theirs = {name: entrants.load(name) for name in given.generator}
        task = entrants.Task.of(given.spec)
        sections["generators"] = partial(entrants.generators, theirs, task, given.seconds)
    return sections


def _run(sections: dict[str, Section], output: Path | None) -> list[str]:
    """Print and save each row as it comes, so that Ctrl-C loses none. Returns what broke."""
    results = {"version": 1, "date": f"{datetime.now(UTC):%Y-%m-%d}", **machine.facts()}
    results |= {"finished": False, "broken": [], "rows": []}

    def save() -> None:
        if output:
            output.write_text(json.dumps(results, indent=1, default=lambda x: x.item()) + "\n")

    save()
    print(machine.describe(results), *peers.missing(), sep="\n")
    print("\n| Work | Measured | Beside | Result | Target | Met |\n|---|---|---|---|---|---|")
    for name, section in sections.items():
        try:
            with cores(2 if name in _ON_SEVERAL_CORES else 1):
                for row in section():
                    results["rows"].append({"section": name, **row._asdict()})
                    save()
                    verdict = {True: "yes", False: "NO", None: ""}[row.met]
                    print(f"| {' | '.join(row[:5])} | {verdict} |", flush=True)
        except BrokenPipeError:
            raise
        except Exception:  # The other sections are still worth having.
            traceback.print_exc()
            print(f"| {name} | | | the section broke | | NO |", flush=True)
            results["broken"].append(name)
    results["finished"] = True
    save()
    if output:
        print(f"Saved {output}.", file=sys.stderr)
    return results["broken"]


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
