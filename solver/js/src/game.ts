// A game to embed in a program.

import type * as api from "../noguess.d.ts";
import { type Board, numbersInPlay, readBoard, recordOfBoard, startedAt } from "./board.ts";
import { codeOf, type Fields, isFields, isSet, optionsIn, trueOrFalse } from "./checks.ts";
import * as engine from "./engine/calls.ts";
import {
  AT_CELL,
  AUTO,
  COVERED,
  EACH_START,
  FLAG,
  IGNORE_FLAGS,
  LUCKS,
  PLAIN,
  UNSET,
  UNVERIFIED,
} from "./engine/interface.ts";
import { InputError } from "./errors.ts";
import { GENERATE_OPTIONS, makeOne, readRun, type Run } from "./generating.ts";
import {
  allCovered,
  isCovered,
  type Position,
  recordOfPosition,
  reveal,
  withOpen,
} from "./position.ts";
import { readRequest, type Request } from "./request.ts";
import { sorted } from "./wording/cells.ts";

const OPTIONS = [...GENERATE_OPTIONS, "no_guess", "luck"];
const DEFAULTS: Fields = {
  first_click: "opening",
  method: "auto",
  shape: "grid",
  index: 0,
  no_total: false,
  every_opening: false,
};

/** A move that changed something, and the game as it was before. */
interface Move {
  name: api.Move[0];
  cell: number;
  source: Board | Request;
  view: Int8Array;
  /** Its clicks that were forced guesses. */
  forced: number[];
}

// It has no #private field, which would fail behind a Proxy, such as Vue puts round an object.
export class Game implements api.Game {
  /** The mines, or what to ask for at the first click. */
  private source: Board | Request;
  private readonly run: Run;
  private readonly luckCode: number;
  private readonly seen: Position;
  private readonly history: Move[] = [];
  private hit: number[] = [];

  constructor(spec: unknown = "beginner", given?: unknown) {
    const options = optionsIn(given, OPTIONS);
    this.luckCode = codeOf(options.luck ?? "plain", "luck", LUCKS);
    this.run = readRun(options);
    const isPlain = this.luckCode === PLAIN;
    const noGuess = trueOrFalse(options.no_guess, "no_guess", true);
    if (isFields(spec)) {
      checkNothingToMake(isPlain ? options : { ...options, seed: null, index: null });
      const board = readBoard(spec);
      this.source = isSet(options.start) ? startedAt(board, options.start) : board;
      this.source.origin &&= copyOf(this.source.origin);
    } else {
      const request = readRequest(spec, options);
      const isUsual = !isSet(options.no_guess) && !isPlain && !isSpecial(request);
      if (!noGuess || isUsual) makeOrdinary(request);
      if (isSet(options.start ?? options.puzzle)) {
        this.source = makeOne(request, this.run);
      } else {
        request.fields.start_rule = EACH_START;
        engine.check(request); // Refuse now what would fail from every first click.
        this.source = request;
      }
    }
    const { source } = this;
    this.seen =
      "fields" in source
        ? allCovered(source.shape, source.fields.mines)
        : withOpen(source, source.given ?? []);
    if (!isPlain && this.seen.total === null) {
      throw new InputError(
        `luck: "${this.luck}" keeps to the mine total, which this puzzle hides.`,
      );
    }
  }

  open(cell: unknown): api.Cell[] {
    const number = this.seen.shape.numberOf(cell);
    return this.play("open", number, [number]);
  }

  chord(cell: unknown): api.Cell[] {
    const { shape, view } = this.seen;
    const number = shape.numberOf(cell);
    const around = shape.around(number);
    if (around.filter((other) => view[other] === FLAG).length !== view[number]) return [];
    return this.play("chord", number, this.luckCode === PLAIN ? around : sorted(around));
  }

  flag(cell: unknown, flagged?: unknown): boolean {
    const { shape, view } = this.seen;
    const number = shape.numberOf(cell);
    const wanted = trueOrFalse(flagged, "flagged", view[number] !== FLAG);
    if (view[number] === (wanted ? COVERED : FLAG) && !this.isOver) {
      this.history.push(this.begin("flag", number));
      view[number] = wanted ? FLAG : COVERED;
    }
    return view[number] === FLAG;
  }

  undo(): boolean {
    const move = this.history.pop();
    if (move) this.takeBack(move);
    return isSet(move);
  }

  get moves(): api.Move[] {
    return this.history.map(({ name, cell }) => [name, this.seen.shape.cell(cell)]);
  }

  get forced_guesses(): api.Cell[] | null {
    if (this.luckCode === PLAIN) return null;
    return this.seen.shape.cells(this.history.flatMap((move) => move.forced));
  }

  get luck(): api.Luck {
    return LUCKS[this.luckCode];
  }

  get seed(): number | null {
    const { source } = this;
    if (this.luckCode !== PLAIN || "fields" in source) return this.run.seed;
    return source.origin?.seed ?? null;
  }

  get started(): boolean {
    const { shape, view } = this.seen;
    return this.lost || shape.numbers((cell) => !isCovered(view[cell])).length > 0;
  }

  get won(): boolean {
    if ("fields" in this.source || this.lost) return false;
    return this.seen.view.filter(isCovered).length === this.source.mines && this.started;
  }

  get lost(): boolean {
    return this.hit.length > 0;
  }

  get exploded(): api.Cell[] {
    return this.seen.shape.cells(this.hit);
  }

  get board(): api.Board | null {
    return "fields" in this.source ? null : copyOf(recordOfBoard(this.source));
  }

  get position(): api.Position {
    return recordOfPosition(this.seen);
  }

  private get isOver(): boolean {
    return this.won || this.lost;
  }

  private begin(name: Move["name"], cell: number): Move {
    return { name, cell, source: this.source, view: this.seen.view.slice(), forced: [] };
  }

  private takeBack({ source, view }: Move): void {
    this.source = source;
    this.seen.view.set(view);
    this.hit = [];
  }

  private play(name: Move["name"], cell: number, clicks: number[]): api.Cell[] {
    if (this.isOver) return [];
    const { shape, view } = this.seen;
    const [move, opened] = [this.begin(name, cell), [] as number[]];
    try {
      for (const click of clicks.filter((other) => view[other] === COVERED)) {
        if (view[click] !== COVERED || (this.luckCode !== PLAIN && this.isOver)) continue;
        const numbers = numbersInPlay((this.source = this.boardFor(click, move)));
        if (numbers[click] === COVERED) this.hit.push(click);
        else opened.push(...reveal(this.seen, numbers, click));
      }
    } catch (error) {
      this.takeBack(move);
      throw error;
    }
    if (opened.length || this.lost) this.history.push(move);
    return shape.cells(opened);
  }

  /** The board on which a covered cell is to be opened. */
  private boardFor(cell: number, move: Move): Board {
    const { source, run, luckCode: luck, seen: position } = this;
    const [row, column] = position.shape.cell(cell);
    if ("fields" in source) {
      const start = { start_rule: AT_CELL, start_row: row, start_column: column };
      return makeOne({ ...source, fields: { ...source.fields, ...start } }, run);
    }
    if (luck === PLAIN) return source;
    const isFirst = !source.given && !this.started;
    if (isFirst && cell === source.start) return source; // A start is safe.
    const { isForced, numbers } = engine.redraw(
      { position, flags: IGNORE_FLAGS, seconds: run.seconds },
      { luck, row, column, seed: run.seed, index: run.firstIndex },
      source.numbers,
    );
    if (isForced) move.forced.push(cell);
    else if (numbers.every((number, at) => number === source.numbers[at])) return source;
    return { ...source, numbers, start: isFirst ? cell : source.start, origin: undefined };
  }
}

/** Whether it asks for something that only no-guess boards have. */
function isSpecial({ fields }: Request): boolean {
  const { method, proposals, ranges, puzzle, patterns, no_total, every_opening } = fields;
  const hasNumbers = [proposals, ...ranges].some((value) => value !== UNSET);
  return method !== AUTO || hasNumbers || [puzzle, patterns, no_total, every_opening].some(Boolean);
}

function makeOrdinary({ fields }: Request): void {
  if (fields.method !== AUTO || fields.proposals !== UNSET) {
    throw new InputError("Ordinary mines are placed at random, so there is no method to ask for.");
  }
  fields.method = UNVERIFIED;
}

/** Refuses the options for making a board, unless they only state a default. */
function checkNothingToMake(options: Fields): void {
  const isStated = (name: string) => isSet(options[name]) && options[name] !== DEFAULTS[name];
  if (GENERATE_OPTIONS.some((name) => name !== "start" && name !== "timeout" && isStated(name))) {
    throw new InputError(
      "A ready board has its mines, so it takes no option but start, or luck and its seed.",
    );
  }
}

/** `structuredClone` would fail behind a Proxy too. */
function copyOf<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}
