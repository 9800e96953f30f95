// What the player sees of a step's constraints, just before it.

import type { Proof } from "../engine/calls.ts";
import { BLANK, COVERED } from "../engine/interface.ts";
import type { Shape } from "../shape.ts";
import { type Cells, cellsOf, type Constraint, shared, sorted, TOTAL } from "./cells.ts";

/** When each cell became known, over the steps of a hint or of a solution. */
export interface Timeline {
  shape: Shape;
  total: number | null;
  /** What each cell shows once it is known. One that is still `COVERED` then is a mine. */
  numbers: Int8Array;
  /** By cell: how many steps it took. */
  knownAfter: Int32Array;
  paper: boolean;
  /** The player's flags that the steps do not count. */
  unprovedFlags: Cells;
}

export interface Setting {
  shape: Shape;
  constraints: Map<number, Constraint>;
  /** What each clue shows, and the mine total. */
  numbers: Map<number, number>;
  /** Those on the constraints' cells. */
  unprovedFlags: Cells;
  /** Whether a cell may be known to be safe, and yet stay covered. */
  hasBlanks: boolean;
}

/** What a proof's constraints still say after so many steps. */
export function settingOf(proof: Proof, timeline: Timeline, steps: number): Setting {
  const { shape, total, knownAfter, numbers: shown } = timeline;
  const constraints = new Map<number, Constraint>();
  const numbers = new Map<number, number>();

  function add(name: number, number: number, over: Cells): void {
    const cells = sorted(over.filter((cell) => knownAfter[cell] > steps));
    const found = over.filter((cell) => knownAfter[cell] <= steps && shown[cell] === COVERED);
    constraints.set(name, { cells, mines: number - found.length });
    numbers.set(name, number);
  }

  if (proof.usesTotal && total !== null) add(TOTAL, total, shape.numbers());
  for (const clue of proof.clues) add(clue, shown[clue], shape.around(clue));
  const isBlank = (cell: number) => knownAfter[cell] <= steps && shown[cell] === BLANK;
  const hasBlanks = timeline.paper || proof.clues.some((clue) => shape.around(clue).some(isBlank));
  const unprovedFlags = shared(timeline.unprovedFlags, cellsOf(constraints.values()));
  return { shape, constraints, numbers, unprovedFlags, hasBlanks };
}
