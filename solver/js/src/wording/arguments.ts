// Finds an argument for a proof: a chain of bounds if there is one, or else a case split.
//
// A case split supposes the opposite of a cell, and follows that to a constraint that breaks. If it
// gets stuck on the way, it supposes something more. That is DPLL, with bounds as its propagation.
// Besides a constraint, a link may so rest on one of these:
//
//     supposition   a cell is taken to be a mine, or safe, to see what follows
//     refutation    its premises are the opposite supposition, and a contradiction
//     likewise      its cells are in just the same constraints as that of its premise, a refutation
//     unargued      its cells are proved, but no argument was found

import { Bounds, Budget, BudgetSpent, type Decided, decides, type Link } from "./bounds.ts";
import { type Cells, type Constraints, NO_CONSTRAINT, regions, sorted } from "./cells.ts";

/** Some cells to decide, and whether each is a mine. */
export type Goal = ReadonlyMap<number, boolean>;

interface Effort {
  /** Of the chains of bounds within a case. */
  depth: number;
  /** How many more suppositions may be made inside it. */
  splits: number;
}

const LINKS_TRIED = 40_000; // By each method, for each conclusion and each twenty constraints.
const LONGEST_CHAIN = 24;
const LONGEST_OF_SUMS = 4;
const KINDS = [true, false];
const EFFORTS: Effort[] = [
  { depth: 1, splits: 0 },
  { depth: 3, splits: 0 },
  { depth: 8, splits: 0 },
  { depth: 3, splits: 1 },
  { depth: 2, splits: 2 },
];

/** Links that between them decide the cells of a proof, each resting on those before. */
export function argue(constraints: Constraints, sums: Constraints, proved: Goal): Link[] {
  const conclusions: Link[] = [];
  const decided = new Map<number, Link>();
  const goal = new Map(proved);
  while (goal.size) {
    for (const link of nextConclusions(constraints, sums, decided, goal)) {
      conclusions.push(link);
      for (const cell of link.cells) {
        decided.set(cell, link);
        goal.delete(cell);
      }
    }
  }
  return conclusions;
}

/** The conclusions, and every link that they rest on. */
export function linksOf(conclusions: Link[]): Set<Link> {
  const links = new Set(conclusions);
  for (const link of links) for (const premise of link.premises) links.add(premise);
  return links;
}

/** The plainest argument that can be found for some cells of `goal`. */
function nextConclusions(
  constraints: Constraints,
  sums: Constraints,
  decided: Decided,
  goal: Goal,
): Link[] {
  const links = LINKS_TRIED * (1 + Math.floor(constraints.size / 20));
  const chainOf = (usable: Constraints, depth: number) =>
    withinBudget(() => new Search(usable, new Budget(links)).chain(decided, depth, goal));

  let chain = chainOf(constraints, Math.min(constraints.size, LONGEST_CHAIN));
  if (sums.size) chain ??= chainOf(new Map([...constraints, ...sums]), LONGEST_OF_SUMS);
  if (chain) return [chain];

  for (const effort of EFFORTS) {
    const link = new Search(constraints, new Budget(links)).refutation(decided, effort, goal);
    if (!link) continue;
    const [cell] = link.cells;
    const alike = regions(constraints).find(({ cells }) => cells.includes(cell))!.cells;
    const others = alike.filter((other) => other !== cell);
    return [link, ...forEachKind("likewise", others, goal, [link])];
  }
  return forEachKind("unargued", sorted(goal.keys()), goal, []);
}

class Search {
  constructor(
    private readonly constraints: Constraints,
    private readonly budget: Budget,
  ) {}

  /** The shortest chain to a cell of `goal`. With no goal: to a contradiction, or any cell. */
  chain(decided: Decided, mostDepth: number, goal?: Goal): Link | undefined {
    const bounds = new Bounds(this.constraints, decided, this.budget);
    // A bound on no cells, if it is above zero, is a contradiction.
    const contradictions = goal ? [] : [{ names: [...bounds.open.keys()], cells: [] }];
    const aims = [...contradictions, ...regions(bounds.open)].flatMap(({ names, cells }) => {
      const kinds = KINDS.filter((kind) => !goal || cells.some((cell) => goal.get(cell) === kind));
      return names.flatMap((name) => kinds.map((isMine) => ({ name, cells, isMine })));
    });
    for (let depth = 1; depth <= mostDepth; depth++) {
      const [plainest] = aims
        .map(({ name, cells, isMine }) => bounds.link(name, cells, isMine, depth))
        .filter((link) => link.count > 0 && (decides(link) || !link.cells.length))
        .sort((a, b) => +decides(a) - +decides(b) || a.length - b.length || +b.isMine - +a.isMine);
      if (plainest) return bounds.completed(plainest);
    }
  }

  /** The shortest refutation that decides a cell of `goal`, or any cell. */
  refutation(decided: Decided, effort: Effort, goal?: Goal): Link | undefined {
    const found: Link[] = []; // If the budget runs out, any that were found by then will do.
    withinBudget(() => {
      for (const { cells } of regions(this.constraints)) {
        const cell = cells.find((each) => !decided.has(each) && (!goal || goal.has(each)));
        if (cell === undefined) continue;
        for (const isMine of goal ? [goal.get(cell)!] : KINDS) {
          const link = this.refute(cell, isMine, decided, effort);
          if (link) found.push(link);
        }
      }
    });
    return found.sort((a, b) => linksOf([a]).size - linksOf([b]).size)[0];
  }

  /** Shows that a cell is a mine, or safe, by following the opposite to a contradiction. */
  private refute(cell: number, isMine: boolean, decided: Decided, { depth, splits }: Effort) {
    const supposition = deciding("supposition", [cell], !isMine, []);
    const inCase = new Map(decided);
    let link: Link | undefined = supposition;
    while (link && decides(link)) {
      for (const each of link.cells) inCase.set(each, link);
      link = this.chain(inCase, depth);
      if (splits) link ??= this.refutation(inCase, { depth, splits: splits - 1 });
    }
    return link && deciding("refutation", [cell], isMine, [supposition, link]);
  }
}

function withinBudget<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof BudgetSpent)) throw error;
  }
}

function deciding(basis: Link["basis"], cells: Cells, isMine: boolean, premises: Link[]): Link {
  const count = cells.length;
  return { basis, cells, isMine, count, constraint: NO_CONSTRAINT, premises, length: 1 };
}

/** A link for the goal's mines among some cells, and one for its safe cells. */
function forEachKind(basis: Link["basis"], cells: Cells, goal: Goal, premises: Link[]): Link[] {
  return KINDS.flatMap((isMine) => {
    const some = cells.filter((cell) => goal.get(cell) === isMine);
    return some.length ? deciding(basis, some, isMine, premises) : [];
  });
}
