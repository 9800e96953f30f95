// Clues that share no cell can be added up, and then act as one clue.
//
// A chain of bounds cannot go round a ring of clues, but every other clue of a ring makes a sum,
// and the two sums can be compared like two clues.

import {
  cellsOf,
  type Constraint,
  type Constraints,
  NO_CONSTRAINT,
  shared,
  sorted,
  sum,
  TOTAL,
} from "./cells.ts";

const FEWEST_IN_A_RING = 4;
const MOST_IN_A_RING = 60;
const MOST_PAIRED = 8;

export interface Sum extends Constraint {
  clues: number[];
}

type Overlap = (clue: number, other: number) => boolean;

/** The sets of clues that are worth adding up, each under a name of its own. */
export function sumsOf(constraints: Constraints): Map<number, Sum> {
  const clues = [...constraints.keys()].filter((name) => name !== TOTAL);
  if (clues.length < FEWEST_IN_A_RING || clues.length > MOST_IN_A_RING) return new Map();
  const overlap: Overlap = (clue, other) =>
    shared(constraints.get(clue)!.cells, constraints.get(other)!.cells).length > 0;

  const sets = alternateClues(clues, overlap);
  if (clues.length <= MOST_PAIRED) sets.push(...pairsOf(clues));
  const distinct = [...new Map(sets.map((set) => [set.join(), set])).values()];
  const separate = distinct.filter(
    (set) => set.length > 1 && !pairsOf(set).some(([clue, other]) => overlap(clue, other)),
  );
  return new Map(separate.map((set, at) => [NO_CONSTRAINT - 1 - at, addedUp(constraints, set)]));
}

export function addedUp(constraints: Constraints, clues: number[]): Sum {
  const terms = clues.map((clue) => constraints.get(clue)!);
  return { clues, cells: cellsOf(terms), mines: sum(terms.map((term) => term.mines)) };
}

/** The clues at an even and at an odd distance from the first, by breadth-first search. */
function alternateClues(clues: number[], overlap: Overlap): number[][] {
  const isOdd = new Map([[clues[0], false]]);
  for (const [clue, side] of isOdd) {
    for (const other of clues) {
      if (!isOdd.has(other) && overlap(clue, other)) isOdd.set(other, !side);
    }
  }
  return [false, true].map((side) => sorted(clues.filter((clue) => isOdd.get(clue) === side)));
}

function pairsOf(clues: number[]): number[][] {
  return clues.flatMap((clue, at) => clues.slice(at + 1).map((other) => [clue, other]));
}
