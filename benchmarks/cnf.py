"""Writes the corpus of hard questions as DIMACS CNF, with the answers in questions.jsonl.

A formula is unsatisfiable exactly when its cell is provably safe.
"""

import argparse
import json
from pathlib import Path

from pysat.formula import CNF
from pysat.solvers import Solver

from benchmarks.questions import PAIRS, Question, corpus
from noguess import GaveUpError
from noguess.formats import cnf
from noguess.model.shape import Cell, shape_of

# `direct` is what noguess writes. The others are python-sat's.
ENCODINGS = (
    "direct",
    "seqcounter",
    "sortnetwrk",
    "cardnetwrk",
    "totalizer",
    "mtotalizer",
    "kmtotalizer",
)
_TIGHT_SIDES = range(8, 41)  # The answers come from counting, which limits the size.


def bounds_of(question: Question) -> tuple[list[Cell], list[cnf.AtMost]]:
    """The cell of each variable from 1, and what holds if the question's cell is a mine."""
    cells, bounds = cnf.bounds_of(question.position)
    return cells, [([-(cells.index(question.cell) + 1)], 0), *bounds]


def dimacs(question: Question, encoding: str = "direct") -> str:
    title = f"{question.name}: can cell {question.cell[0]},{question.cell[1]} be a mine?"
    return cnf.dimacs(title, *bounds_of(question), encoding)


def conflicts_for(formula: str, most: int) -> int | None:
    """The conflicts that CaDiCaL needs to decide a formula, or None if `most` are too few."""
    with Solver("cadical195", CNF(from_string=formula).clauses) as solver:
        solver.conf_budget(most)
        return None if solver.solve_limited() is None else solver.accum_stats()["conflicts"]


def export(
    questions: list[Question], folder: Path, encoding: str, most_conflicts: int | None = None
) -> None:
    with (folder / "questions.jsonl").open("x") as index:
        for question in questions:
            file, position = folder / f"{question.name}.cnf", question.position
            file.write_text(formula := dimacs(question, encoding))
            record = {"file": file.name, "family": question.family, **shape_of(position).fields()}
            record |= {"mines": position.mines, "view": position.rows, "cell": question.cell}
            record |= {"can_be_mine": question.can_be_mine, "variables": bounds_of(question)[0]}
            if most_conflicts:
                record["conflicts"] = conflicts_for(formula, most_conflicts)
            print(json.dumps(record, separators=(",", ":")), file=index)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.cnf", description=__doc__)
    parser.add_argument("folder", type=Path, help="a new or empty folder")
    parser.add_argument("--pairs", type=int, default=PAIRS, help="pairs from each family")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--encoding", choices=ENCODINGS, default=ENCODINGS[0])
    parser.add_argument(
        "--tight", type=int, metavar="SIDE", help="much harder questions, on boards of this side"
    )
    parser.add_argument(
        "--measure", type=int, metavar="N", help="record CaDiCaL's conflicts, giving up after N"
    )
    given = parser.parse_args(arguments)
    if given.pairs < 1 or not 0 <= given.seed < 2**53:
        parser.error("--pairs must be 1 or more, and --seed from 0 to 2^53 - 1")
    if given.tight is not None and given.tight not in _TIGHT_SIDES:
        parser.error(f"--tight must be from {_TIGHT_SIDES[0]} to {_TIGHT_SIDES[-1]}")
    if given.measure is not None and not 1 <= given.measure < 2**31:
        parser.error("--measure must be from 1 to 2^31 - 1")
    try:
        given.folder.mkdir(parents=True, exist_ok=True)
        if any(given.folder.iterdir()):
            parser.error(f"{given.folder} is not empty; name a new folder")
        questions = corpus(given.pairs, given.seed, given.tight)
        export(questions, given.folder, given.encoding, given.measure)
    except GaveUpError:
        parser.error("a position was too tangled to answer by counting; try a smaller --tight")
    except OSError as error:
        parser.error(f"cannot write {given.folder}: {error.strerror}")
    print(f"Wrote {len(questions)} questions to {given.folder}.")


if __name__ == "__main__":
    main()
