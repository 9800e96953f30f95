// Bounds passed from clue to clue: "these cells hold at least one mine", or "at most two".
//
//     a b c d e    The left 1 puts at most 1 mine in b and c. So the 2 puts at least 1 in d and e.
//       1 2        A 1 that touches d and e has then had its mine, and its other cells are safe.
//
// "At most 1 mine in 3 cells" is "at least 2 safe cells", so the search knows one kind of bound,
// *at least so many cells of a kind*, and the kind alternates along a chain.

import {
  type Cells,
  type Constraint,
  type Constraints,
  has,
  keyOf,
  outside,
  shared,
  sorted,
  sum,
  TOTAL,
} from "./cells.ts";

const MOST_LINKED_CELLS = 150; // The search recurses once for each clue that it takes from a set.
const CELLS_FOR_A_LINK = 16; // Splitting so many into groups costs about as much as trying a link.

/**
 * At least `count` of `cells` are mines (or safe), by one constraint and earlier links.
 * A link that counts more cells than it has is a contradiction.
 */
export interface Link {
  cells: Cells;
  isMine: boolean;
  count: number;
  constraint: number;
  premises: Link[];
  /** How many links it takes to tell, not counting those that decided cells. */
  length: number;
  /** What it rests on, if not on a constraint. `arguments.ts` describes each. */
  basis?: "supposition" | "refutation" | "likewise" | "unargued";
}

/** The link that settled each cell, for those that an argument has settled so far. */
export type Decided = ReadonlyMap<number, Link>;

export function decides(link: Link): boolean {
  return link.count === link.cells.length;
}

export class BudgetSpent extends Error {}

/** Work is counted in links and not in seconds, so every machine gives the same words. */
export class Budget {
  constructor(private left: number) {}

  spend(links = 1): void {
    this.left -= links;
    if (this.left < 0) throw new BudgetSpent();
  }
}

/** The best bounds that some constraints give, by a memoised search to a given depth. */
export class Bounds {
  /** What each constraint says of the cells that are not decided. */
  readonly open = new Map<number, Constraint>();
  private readonly cluesOver = new Map<number, number[]>();
  private readonly best = new Map<string, Link[]>();

  constructor(
    private readonly constraints: Constraints,
    private readonly decided: Decided,
    private readonly budget: Budget,
  ) {
    budget.spend(constraints.size);
    for (const [name, whole] of constraints) {
      const cells = whole.cells.filter((cell) => !decided.has(cell));
      const found = whole.cells.filter((cell) => decided.get(cell)?.isMine);
      this.open.set(name, { cells, mines: whole.mines - found.length });
      for (const cell of name === TOTAL ? [] : cells) {
        this.cluesOver.set(cell, [...(this.cluesOver.get(cell) ?? []), name]);
      }
    }
  }

  /** What a constraint needs in `cells`, when the rest of its cells take all they can. */
  link(constraint: number, cells: Cells, isMine: boolean, depth: number, withTotal = true): Link {
    this.budget.spend();
    const own = this.open.get(constraint)!;
    const rest = own.cells.filter((cell) => !has(cells, cell));
    const needs = isMine ? own.mines : own.cells.length - own.mines;
    const premises = this.among(rest, !isMine, depth - 1, withTotal && constraint !== TOTAL);
    const count = needs - rest.length + countOf(premises);
    return { cells, isMine, count, constraint, premises, length: 1 + lengthOf(premises) };
  }

  /** The link with the decided cells that it rests on and, if it decides, all that it does. */
  completed(link: Link): Link {
    const own = this.constraints.get(link.constraint)!.cells;
    const earlier = new Set(own.flatMap((cell) => this.decided.get(cell) ?? []));
    const helpful = [...earlier].filter((each) => each.isMine !== link.isMine);
    const premises = [...helpful, ...link.premises.map((each) => this.completed(each))];
    if (!decides(link)) return { ...link, premises };
    const cells = outside(this.open.get(link.constraint)!.cells, link.premises);
    return { ...link, premises, cells, count: cells.length };
  }

  /** Links on disjoint subsets of `cells` with the highest sum, and then the shortest. */
  private among(cells: Cells, isMine: boolean, depth: number, withTotal: boolean): Link[] {
    if (!depth || !cells.length) return [];
    const key = `${keyOf(cells)} ${isMine} ${depth} ${withTotal}`;
    let best = this.best.get(key);
    if (best) return best;
    best = [];
    for (const way of this.ways(cells, isMine, depth, withTotal)) {
      if ((countOf(way) - countOf(best) || lengthOf(best) - lengthOf(way)) > 0) best = way;
    }
    this.best.set(key, best);
    return best;
  }

  private *ways(cells: Cells, isMine: boolean, depth: number, withTotal: boolean) {
    this.budget.spend(Math.floor(cells.length / CELLS_FOR_A_LINK));
    const groups = this.linkedGroups(cells);
    if (groups[0]?.length !== cells.length) {
      yield groups.flatMap((group) => this.among(group, isMine, depth, withTotal));
    } else if (cells.length > MOST_LINKED_CELLS) {
      throw new BudgetSpent();
    } else {
      for (const clue of sorted(new Set(cells.flatMap((cell) => this.cluesOver.get(cell)!)))) {
        const common = shared(cells, this.open.get(clue)!.cells);
        const link = this.link(clue, common, isMine, depth, withTotal);
        if (link.count <= 0) continue;
        yield [link, ...this.among(outside(cells, [link]), isMine, depth, withTotal)];
      }
    }
    if (withTotal && this.open.has(TOTAL)) yield [this.link(TOTAL, cells, isMine, depth)];
  }

  /** The cells that touch a clue, in groups that share none. Each can be bounded alone. */
  private linkedGroups(cells: Cells): Cells[] {
    const left = new Set(cells.filter((cell) => this.cluesOver.has(cell)));
    const groups = [];
    for (const first of left) {
      const group = [first];
      left.delete(first);
      for (const cell of group) {
        for (const clue of this.cluesOver.get(cell)!) {
          for (const other of this.open.get(clue)!.cells) if (left.delete(other)) group.push(other);
        }
      }
      groups.push(sorted(group));
    }
    return groups;
  }
}

function countOf(links: Link[]): number {
  return sum(links.map((link) => link.count));
}

function lengthOf(links: Link[]): number {
  return sum(links.map((link) => link.length));
}
