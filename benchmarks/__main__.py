"""Runs the sections that are named, or all of them, and prints a Markdown table."""

import argparse

from benchmarks import drawing, generating, machine, peers, starting
from benchmarks.harness import cores

SECTIONS = {
    "generate": generating.generate,
    "verify": generating.verify,
    "command": generating.command,
    "first-click": generating.first_click,
    "workers": generating.workers,
    "draw": drawing.draw,
    "start-up": starting.start_up,
}
_ON_SEVERAL_CORES = {"workers"}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    names = parser.parse_args().sections or list(SECTIONS)
    if unknown := set(names) - set(SECTIONS):
        parser.error(f"there is no section {min(unknown)}; choose from {', '.join(SECTIONS)}")

    print(machine.describe())
    if not peers.TATHAM:
        print("Tatham's Mines is missing: install sgt-puzzles.")
    if not peers.HAS_TOOLLIB:
        print("ms_toollib is missing: install the benchmarks extra.")
    print("\n| Work | noguess | Beside | Result | Target | Met |\n|---|---|---|---|---|---|")
    for name in names:
        with cores(2 if name in _ON_SEVERAL_CORES else 1):
            for *texts, met in SECTIONS[name]():
                verdict = {True: "yes", False: "NO", None: ""}[met]
                print(f"| {' | '.join(texts)} | {verdict} |", flush=True)


if __name__ == "__main__":
    main()
