// An argument in words that a player can follow, one link to a part.
//
// This folder is the twin of Python's `noguess/explaining`. The tests hold it to the same parts.

import type { Proof } from "../engine/calls.ts";
import { argue, type Goal, linksOf } from "./arguments.ts";
import { decides, type Link } from "./bounds.ts";
import {
  type Cells,
  cellsOf,
  type Constraint,
  has,
  keyOf,
  outside,
  shared,
  sorted,
  sum,
  TOTAL,
} from "./cells.ts";
import {
  addition,
  counted,
  isOrAre,
  listed,
  named,
  otherCells,
  polished,
  safeOrMines,
} from "./phrases.ts";
import { type Setting, settingOf, type Timeline } from "./setting.ts";
import { addedUp, type Sum, sumsOf } from "./sums.ts";

const LETTERS = "ABCDEGHJKLNPQRTUVWYZ"; // Drawings use F, M, S and X, and I and O look like numbers.
const MOST_ADDED = 5; // The terms of one sum.
const MOST_RECALLED = 5; // The items of a list that is not the part's own cells.

/** Some cells hold from `least` to `most` mines. */
interface Range {
  cells: Cells;
  least: number;
  most: number;
}

/** A range, as the part at `place` says it. */
interface Claim extends Range {
  place: number;
}

/** One link of an argument. It is the package's `Part`, by cell number. */
export interface Passage extends Range {
  text: string;
  clues: Cells;
  usesTotal: boolean;
  group: string | null;
  restsOn: number[];
  supposing: [cell: number, isMine: boolean][];
}

/** The words for the step at this place in a timeline. */
export function narrate(proof: Proof, timeline: Timeline, place: number): Passage[] {
  const goal = new Map([...proof.safe, ...proof.mines].map((at) => [at, has(proof.mines, at)]));
  return new Narrator(settingOf(proof, timeline, place)).narrate(goal, proof.pattern);
}

class Narrator {
  private readonly parts: Passage[] = [];
  private readonly sums: Map<number, Sum>;
  private readonly letters = new Map<string, string>();
  /** Of the cells that a link decides, those to name. */
  private readonly useful = new Map<Link, Cells>();
  private readonly supposing: Passage["supposing"] = [];
  // What has been said. Whatever a case adds to these is forgotten when it ends.
  private decided = new Map<number, Claim>();
  private groups = new Map<string, Claim>();

  constructor(private readonly setting: Setting) {
    this.sums = sumsOf(setting.constraints);
  }

  narrate(goal: Goal, pattern: string | null): Passage[] {
    const { constraints } = this.setting;
    this.setTheScene(pattern);
    if (constraints.size === 1) {
      this.oneConstraint([...constraints.keys()][0]);
      return this.parts;
    }
    const conclusions = argue(constraints, this.sums, goal);
    const wanted = sorted(goal.keys());
    for (const link of conclusions) this.useful.set(link, shared(link.cells, wanted));
    for (const link of linksOf(conclusions)) {
      for (const premise of link.basis ? [] : link.premises) {
        const used = shared(premise.cells, this.constraint(link.constraint).cells);
        this.useful.set(premise, sorted(new Set([...(this.useful.get(premise) ?? []), ...used])));
      }
    }
    for (const link of conclusions) this.tell(link);
    return this.parts;
  }

  /** Says which flags are not counted, which pattern this is, and what the total leaves. */
  private setTheScene(pattern: string | null): void {
    const { constraints, numbers, unprovedFlags: flags } = this.setting;
    if (flags.length) {
      const [noun, them] = flags.length > 1 ? ["flags", "them"] : ["flag", "it"];
      const which = `the ${noun} at ${this.cells(flags)} ${isOrAre(flags.length)}`;
      this.say(`${which} not counted, as the numbers do not prove ${them}.`, [], anyIn(flags));
    }
    if (pattern) {
      const [needs, reduced] = pattern.split(" ");
      const less = reduced ? "less the mines already found, " : "";
      const clues = [...constraints.keys()];
      const text = `${less}${this.names(clues)} make a ${needs} pattern.`;
      this.say(text, clues, anyIn(cellsOf(constraints.values())));
    }
    if (constraints.has(TOTAL)) {
      const { cells, mines: left } = this.constraint(TOTAL);
      const total = numbers.get(TOTAL)!;
      const found = total - left;
      const share = found
        ? `and ${found} ${isOrAre(found)} found, which leaves ${total} - ${found} = ${left} for the`
        : "for its";
      const undecided = counted(cells.length, "undecided cell");
      const text = `the board has ${counted(total, "mine")} ${share} ${undecided}.`;
      this.say(text, [TOTAL], exactly(cells, left));
    }
  }

  private oneConstraint(name: number): void {
    const { cells, mines: needs } = this.constraint(name);
    const found = this.setting.numbers.get(name)! - needs;
    let reason;
    if (needs === 0) {
      reason = found ? `already touches ${counted(found, "mine")}` : "touches no mine";
    } else if (found) {
      reason = `needs ${counted(needs, "more mine")} and has ${counted(needs, "cell")} left`;
    } else {
      const kind = this.setting.hasBlanks ? "undecided" : "covered";
      reason = `has only ${counted(needs, `${kind} neighbour`)}`;
    }
    const why = name === TOTAL ? "" : `${this.name(name)} ${reason}, `;
    this.say(`${why}so ${this.verdict(cells, needs > 0)}.`, [name], exactly(cells, needs));
  }

  /** Tells a link after those it rests on, unless it was told. Returns its claim on a group. */
  private tell(link: Link): Claim | undefined {
    if (!decides(link)) {
      const { least, most } = rangeOf(link);
      const told = this.groups.get(keyOf(link.cells));
      return told && least <= told.least && told.most <= most ? told : this.bound(link);
    }
    const cells = (this.useful.get(link) ?? link.cells).filter((cell) => !this.decided.has(cell));
    if (!cells.length) return;
    const verdict = this.verdict(cells, link.isMine);
    const everyName = [...this.setting.constraints.keys()];
    if (link.basis === "refutation") {
      this.refutation(link);
    } else if (link.basis === "likewise") {
      const text = `The same argument fits cells that touch just the same of these clues: ${verdict}.`;
      const first = this.decided.get(link.premises[0].cells[0])!;
      this.decide(text, everyName, cells, link.isMine, [first]);
    } else if (link.basis === "unargued") {
      const text = `No short argument was found, but in every layout that fits, ${verdict}.`;
      this.decide(text, everyName, cells, link.isMine);
    } else {
      const { reason, claims, left, room } = this.reason(link);
      let outcome = "no mine for its other cells";
      if (link.isMine) {
        outcome = `${areExact(claims) ? "" : "at least "}${left} for its ${otherCells(room.length)}`;
      } else if (this.sums.has(link.constraint)) {
        outcome = `no mine for the rest of ${this.letter(this.constraint(link.constraint))}`;
      }
      const text = `${reason}. That leaves ${outcome}, so ${verdict}.`;
      this.decide(text, [link.constraint], cells, link.isMine, claims);
    }
  }

  private bound(link: Link): Claim {
    if (this.sums.has(link.constraint) && this.isWholeClue(link)) {
      return this.addClues(this.cluesIn(link.constraint));
    }
    const { reason, claims, loose, left, room } = this.reason(link);
    const fillsRoom = keyOf(room) === keyOf(link.cells);
    let range = rangeOf(link);
    let limit = link.isMine ? "at least" : "at most";
    const mines = link.isMine ? range.least : range.most;
    if (fillsRoom && areExact(claims)) [range, limit] = [exactly(link.cells, mines), "exactly"];
    const amount = `${limit} ${mines}`;
    const letter = this.letter(link);
    const where = letter ? `group ${letter}` : this.cells(link.cells);

    let rest;
    if (link.isMine && loose.length) {
      const others = `Of its ${room.length} ${claims.length ? "other " : ""}cells`;
      const held = `${this.recall(loose)} can hold only ${loose.length}`;
      rest = `. ${others}, ${held}, which leaves ${amount} for ${where}.`;
    } else if (claims.length && !link.isMine && !fillsRoom) {
      const share = `${areExact(claims) ? "" : "at most "}${left}`;
      rest = `. Its ${room.length} other cells share ${share}, so ${where} can hold ${amount}.`;
    } else if (claims.length) {
      rest = `. That leaves ${limit} ${left} for ${where}.`;
    } else if (fillsRoom) {
      rest = `, and the cells that it has left are ${where}.`;
    } else if (letter) {
      rest = `, so ${where}, which is among its cells, holds ${amount}.`;
    } else {
      rest = `, so its cells ${where} hold ${amount}.`;
    }
    return this.group(reason + rest, [link.constraint], range, claims);
  }

  private refutation(link: Link): void {
    const [{ cells, isMine }, contradiction] = link.premises;
    const before = [new Map(this.decided), new Map(this.groups)] as const;
    const opening = this.supposing.length ? "Suppose also" : "Suppose";
    const supposed = `${opening} that ${this.cells(cells)} is ${safeOrMines(1, isMine)}.`;
    this.supposing.push([cells[0], isMine]);
    this.decide(supposed, [], cells, isMine);
    const { reason, claims, left, room } = this.reason(contradiction);
    this.supposing.pop();
    [this.decided, this.groups] = before;

    let fault = "It has no other cell, so it gets too few.";
    if (!contradiction.isMine) {
      fault = "That is too many.";
    } else if (room.length) {
      fault = `That leaves ${left} for its ${otherCells(room.length)}, which is too many.`;
    }
    const which = this.supposing.length ? "that last" : "the";
    const verdict = this.verdict(link.cells, link.isMine);
    const text = `But ${reason}. ${fault} So ${which} supposition is wrong: ${verdict}.`;
    this.decide(text, [contradiction.constraint], link.cells, link.isMine, claims);
  }

  /**
   * Tells a link's premises, and then recalls what they say of its constraint's cells.
   *
   * `reason` is those words, with no last full stop, and `claims` is what they recall. `left` is
   * the sum for the mines that the constraint still needs, in the cells of `room`. `loose` has
   * those of them that are not the link's own.
   */
  private reason(link: Link) {
    const { constraint: name, isMine } = link;
    const own = this.constraint(name);
    const groups = this.premises(link);
    if (this.sums.has(name)) this.addClues(this.cluesIn(name));

    const claims = [...groups];
    const facts = [];
    const ungrouped = outside(own.cells, decides(link) ? groups : [...groups, link]);
    // Safe cells do nothing to use up a clue's mines.
    for (const kind of isMine ? [true, false] : [true]) {
      const settled = ungrouped.filter((cell) => this.decided.has(cell));
      const cells = settled.filter((cell) => this.decided.get(cell)!.least > 0 === kind);
      if (!cells.length) continue;
      const { length } = cells;
      facts.push(`${this.recall(cells)} ${isOrAre(length)} ${safeOrMines(length, kind)}`);
      for (const cell of cells) {
        claims.push({ ...exactly([cell], +kind), place: this.decided.get(cell)!.place });
      }
    }
    if (groups.length) facts.push(this.holding(groups, isMine));

    let where = name === TOTAL ? "On the board" : "Next to it";
    if (this.sums.has(name)) where = `Inside group ${this.letter(own)}`;
    const reason = this.needs(name) + (facts.length ? `. ${where}, ${listed(facts, "fact")}` : "");
    const taken = sum(claims.map((claim) => (isMine ? claim.most : claim.least)));
    const left = taken ? `${own.mines} - ${taken} = ${own.mines - taken}` : `${own.mines}`;
    const room = outside(own.cells, claims);
    return { reason, claims, left, room, loose: outside(room, [link]) };
  }

  /** Tells a link's premises, and adds up their groups until there are few enough to recall. */
  private premises(link: Link): Claim[] {
    let whole = link.premises.filter((premise) => this.isWholeClue(premise));
    if (link.constraint !== TOTAL || whole.length < 2) whole = [];
    const others = link.premises.filter((premise) => !whole.includes(premise));
    const told = others.flatMap((premise) => this.tell(premise) ?? []);
    const added = this.inAFewSums(whole.flatMap((premise) => this.cluesIn(premise.constraint)));
    // A part that must recall decided cells too has fewer words to spare.
    const most = this.decided.size && link.constraint < 0 ? 2 : 4;
    return this.gathered([...told, ...added], most, link.isMine);
  }

  /** Adds up separate groups, a few at a time, until there are no more than `limit`. */
  private gathered(groups: Claim[], limit: number, atMost: boolean): Claim[] {
    while (groups.length > limit) {
      const some = groups.splice(0, MOST_ADDED);
      const least = sum(some.map((group) => group.least));
      const most = sum(some.map((group) => group.most));
      const range = { cells: cellsOf(some), least, most };
      groups.push(this.group(`${this.holding(some, atMost)}.`, [], range, some));
    }
    return groups;
  }

  /** Groups for the cells of clues that share none, in sums of about equal length. */
  private inAFewSums(clues: number[]): Claim[] {
    const length = Math.ceil(clues.length / MOST_ADDED);
    const cut = (at: number) => Math.floor((clues.length * at) / length);
    return Array.from({ length }, (_, at) => this.addClues(clues.slice(cut(at), cut(at + 1))));
  }

  private addClues(clues: number[]): Claim {
    const { cells, mines } = addedUp(this.setting.constraints, clues);
    const told = this.groups.get(keyOf(cells));
    if (told && areExact([told])) return told;
    if (clues.length > MOST_ADDED) return this.gathered(this.inAFewSums(clues), 1, true)[0];
    const needs = addition(clues.map((clue) => this.constraint(clue).mines));
    const text =
      `${this.names(clues)} share no undecided cell. ` +
      `They still need ${needs} mines in their ${cells.length} cells.`;
    return this.group(text, clues, exactly(cells, mines));
  }

  private isWholeClue(link: Link): boolean {
    return !decides(link) && keyOf(link.cells) === keyOf(this.constraint(link.constraint).cells);
  }

  private holding(groups: Claim[], atMost: boolean): string {
    const limit = areExact(groups) ? "exactly" : atMost ? "at most" : "at least";
    const mines = addition(groups.map((group) => (atMost ? group.most : group.least)));
    const letters = groups.map((group) => this.letter(group)!);
    return groups.length === 1
      ? `group ${letters[0]} holds ${limit} ${mines}`
      : `the separate groups ${listed(letters, "group")} hold ${limit} ${mines}`;
  }

  /** Says something of a group, and gives it a letter if it is new. */
  private group(text: string, names: number[], range: Range, claims: Claim[] = []): Claim {
    const key = keyOf(range.cells);
    if (!this.letters.has(key)) {
      const lap = Math.floor(this.letters.size / LETTERS.length);
      this.letters.set(key, LETTERS[this.letters.size % LETTERS.length] + (lap ? lap + 1 : ""));
      text += ` Call these cells group ${this.letter(range)}.`;
    }
    const claim = this.say(text, names, range, claims, this.letter(range));
    this.groups.set(key, claim);
    return claim;
  }

  private decide(text: string, names: number[], cells: Cells, isMine: boolean, claims?: Claim[]) {
    const claim = this.say(text, names, exactly(cells, isMine ? cells.length : 0), claims);
    for (const cell of cells) this.decided.set(cell, claim);
  }

  /** Adds a part, which follows from the constraints of these `names` and from earlier `claims`. */
  private say(text: string, names: number[], range: Range, claims: Claim[] = [], letter?: string) {
    const sums = names.flatMap((name) => this.sums.get(name) ?? []);
    const premises = [...claims, ...sums.map(({ cells }) => this.groups.get(keyOf(cells))!)];
    this.parts.push({
      ...range,
      text: polished(text),
      clues: sorted(names.filter((name) => name >= 0)),
      usesTotal: names.includes(TOTAL),
      group: letter ?? null,
      restsOn: sorted(new Set(premises.map((claim) => claim.place))),
      supposing: [...this.supposing],
    });
    return { ...range, place: this.parts.length - 1 };
  }

  private constraint(name: number): Constraint {
    return this.sums.get(name) ?? this.setting.constraints.get(name)!;
  }

  private cluesIn(name: number): number[] {
    return this.sums.get(name)?.clues ?? [name];
  }

  private letter({ cells }: { cells: Cells }): string | undefined {
    return this.letters.get(keyOf(cells));
  }

  private needs(name: number): string {
    const own = this.constraint(name);
    if (this.sums.has(name)) return `group ${this.letter(own)} holds ${counted(own.mines, "mine")}`;
    const noun = own.mines === this.setting.numbers.get(name) ? "mine" : "more mine";
    return `${this.name(name)} needs ${counted(own.mines, noun)}`;
  }

  private verdict(cells: Cells, isMine: boolean): string {
    const verb = this.supposing.length ? "would be" : isOrAre(cells.length);
    return `${this.cells(cells)} ${verb} ${safeOrMines(cells.length, isMine)}`;
  }

  private name(name: number): string {
    if (name === TOTAL) return "the board";
    return `the ${this.setting.numbers.get(name)} at ${this.cells([name])}`;
  }

  private names(names: number[]): string {
    const each = names.map((name) => this.name(name));
    return listed(each, "clue");
  }

  private cells(cells: Cells): string {
    return named(this.setting.shape, cells);
  }

  private recall(cells: Cells): string {
    return cells.length <= MOST_RECALLED ? this.cells(cells) : `${cells.length} cells`;
  }
}

function rangeOf({ cells, isMine, count }: Link): Range {
  return { cells, least: isMine ? count : 0, most: cells.length - (isMine ? 0 : count) };
}

function exactly(cells: Cells, mines: number): Range {
  return { cells, least: mines, most: mines };
}

/** A range that claims nothing, for a part that only points at its cells. */
function anyIn(cells: Cells): Range {
  return { cells, least: 0, most: cells.length };
}

function areExact(ranges: Range[]): boolean {
  return ranges.every(({ least, most }) => least === most);
}
