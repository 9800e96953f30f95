"""Writes the corpus of hard questions as DIMACS CNF, with the answers in questions.jsonl.

A formula is unsatisfiable exactly when its cell is provably safe.
"""

import argparse
import json
import math
from itertools import combinations
from pathlib import Path

import numpy as np
from pysat.card import CardEnc, EncType

from benchmarks.questions import PAIRS, Question, clues_of, corpus
from noguess.model.shape import Cell, shape_of

# `direct` forbids each set of one mine too many, and needs no variables of its own. Where that
# would take too many clauses, as for the total, it uses `kmtotalizer`. The others are python-sat's.
ENCODINGS = (
    "direct",
    "seqcounter",
    "sortnetwrk",
    "cardnetwrk",
    "totalizer",
    "mtotalizer",
    "kmtotalizer",
)
_MOST_DIRECT_CLAUSES = 200

Clauses = list[list[int]]
AtMost = tuple[list[int], int]  # At most so many of these literals are true.


def bounds_of(question: Question) -> tuple[list[Cell], list[AtMost]]:
    """The cell of each variable from 1, and what holds if the question's cell is a mine."""
    position, shape = question.position, shape_of(question.position)
    covered = np.flatnonzero(position.numbers < 0).tolist()
    variables = {cell: variable for variable, cell in enumerate(covered, 1)}
    bounds = [([-variables[shape.number(question.cell)]], 0)]
    for cells, mines in [*clues_of(position), (covered, position.mines)]:
        literals = sorted(variables[cell] for cell in cells)
        bounds += [(literals, mines), ([-literal for literal in literals], len(literals) - mines)]
    return [shape.cell(cell) for cell in covered], bounds


def encode(bounds: list[AtMost], encoding: str, variables: int) -> tuple[Clauses, int]:
    """The clauses, and the count of variables with those that the encoding added."""
    clauses: Clauses = []
    for literals, most in bounds:
        if most < 0:
            clauses += [[1], [-1]]  # Not every solver reads an empty clause.
        elif encoding == "direct" and math.comb(len(literals), most + 1) <= _MOST_DIRECT_CLAUSES:
            clauses += [[-one for one in chosen] for chosen in combinations(literals, most + 1)]
        elif most < len(literals):
            kind = getattr(EncType, "kmtotalizer" if encoding == "direct" else encoding)
            encoded = CardEnc.atmost(literals, most, top_id=variables, encoding=kind)
            clauses += encoded.clauses
            variables = max(variables, encoded.nv)
    return clauses, variables


def dimacs(question: Question, encoding: str = "direct") -> str:
    """The formula, with a comment `c cell VARIABLE ROW COLUMN` for each covered cell."""
    cells, bounds = bounds_of(question)
    clauses, variables = encode(bounds, encoding, len(cells))
    lines = [f"c {question.name}: can cell {question.cell[0]},{question.cell[1]} be a mine?"]
    lines += [
        f"c cell {variable} {row} {column}" for variable, (row, column) in enumerate(cells, 1)
    ]
    lines += [f"p cnf {variables} {len(clauses)}"]
    lines += [" ".join(map(str, [*clause, 0])) for clause in clauses]
    return "\n".join(lines) + "\n"


def export(questions: list[Question], folder: Path, encoding: str) -> None:
    with (folder / "questions.jsonl").open("x") as index:
        for question in questions:
            file, position = folder / f"{question.name}.cnf", question.position
            file.write_text(dimacs(question, encoding))
            record = {"file": file.name, "family": question.family, **shape_of(position).fields()}
            record |= {"mines": position.mines, "view": position.rows, "cell": question.cell}
            record |= {"can_be_mine": question.can_be_mine, "variables": bounds_of(question)[0]}
            print(json.dumps(record, separators=(",", ":")), file=index)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.cnf", description=__doc__)
    parser.add_argument("folder", type=Path, help="a new or empty folder")
    parser.add_argument("--pairs", type=int, default=PAIRS, help="pairs from each family")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--encoding", choices=ENCODINGS, default=ENCODINGS[0])
    given = parser.parse_args(arguments)
    if given.pairs < 1 or not 0 <= given.seed < 2**53:
        parser.error("--pairs must be 1 or more, and --seed from 0 to 2^53 - 1")
    try:
        given.folder.mkdir(parents=True, exist_ok=True)
        if any(given.folder.iterdir()):
            parser.error(f"{given.folder} is not empty; name a new folder")
        questions = corpus(given.pairs, given.seed)
        export(questions, given.folder, given.encoding)
    except OSError as error:
        parser.error(f"cannot write {given.folder}: {error.strerror}")
    print(f"Wrote {len(questions)} questions to {given.folder}.")


if __name__ == "__main__":
    main()
