// Sets of cells, and the constraints on them.

/** Cell numbers, in rising order. */
export type Cells = readonly number[];

/** Exactly `mines` of these undecided cells are mines. */
export interface Constraint {
  cells: Cells;
  mines: number;
}

/** Each under its name: a clue's cell number, `TOTAL`, or a lower number for a sum of clues. */
export type Constraints = ReadonlyMap<number, Constraint>;

export const TOTAL = -1;
export const NO_CONSTRAINT = -2;

export function sorted(numbers: Iterable<number>): number[] {
  return [...numbers].sort((a, b) => a - b);
}

export function sum(terms: readonly number[]): number {
  return terms.reduce((total, term) => total + term, 0);
}

/** A binary search, since the mine total's constraint may hold the whole board. */
export function has(cells: Cells, cell: number): boolean {
  let [low, high] = [0, cells.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (cells[middle] < cell) low = middle + 1;
    else high = middle;
  }
  return cells[low] === cell;
}

export function shared(cells: Cells, others: Cells): Cells {
  return cells.filter((cell) => has(others, cell));
}

/** The cells that belong to none of `owners`. */
export function outside(cells: Cells, owners: readonly { cells: Cells }[]): Cells {
  return cells.filter((cell) => !owners.some((owner) => has(owner.cells, cell)));
}

export function cellsOf(owners: Iterable<{ cells: Cells }>): Cells {
  return sorted(new Set([...owners].flatMap((owner) => owner.cells)));
}

/** Equal sets have equal keys. */
export function keyOf(cells: Cells): string {
  return cells.join();
}

/** The cells, grouped by which constraints they are in: the regions of a Venn diagram. */
export function regions(constraints: Constraints): { names: number[]; cells: number[] }[] {
  const namesOver = new Map<number, number[]>();
  for (const [name, { cells }] of constraints) {
    for (const cell of cells) namesOver.set(cell, [...(namesOver.get(cell) ?? []), name]);
  }
  const found = new Map<string, { names: number[]; cells: number[] }>();
  for (const cell of sorted(namesOver.keys())) {
    const names = namesOver.get(cell)!;
    const region = found.get(names.join()) ?? { names, cells: [] };
    region.cells.push(cell);
    found.set(names.join(), region);
  }
  return [...found.values()];
}
