// A game to embed in a program.

import type * as api from "../noguess.d.ts";
import { type Board, numbersInPlay, readBoard, recordOfBoard, startedAt } from "./board.ts";
import { type Fields, isFields, isSet, optionsIn, trueOrFalse } from "./checks.ts";
import * as engine from "./engine/calls.ts";
import { AT_CELL, AUTO, COVERED, EACH_START, FLAG, UNSET, UNVERIFIED } from "./engine/interface.ts";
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

const OPTIONS = [...GENERATE_OPTIONS, "no_guess"];
const DEFAULTS: Fields = {
  first_click: "opening",
  method: "auto",
  shape: "grid",
  index: 0,
  no_total: false,
  every_opening: false,
};

// It has no #private field, which would fail behind a Proxy, such as Vue puts round an object.
export class Game implements api.Game {
  /** The mines, or what to ask for at the first click. */
  private source: Board | { request: Request; run: Run };
  private readonly seen: Position;
  private hit: number[] = [];

  constructor(spec: unknown = "beginner", given?: unknown) {
    const options = optionsIn(given, OPTIONS);
    const noGuess = trueOrFalse(options.no_guess, "no_guess", true);
    if (isFields(spec)) {
      checkNothingToMake(options);
      const board = readBoard(spec);
      this.source = isSet(options.start) ? startedAt(board, options.start) : board;
      this.source.origin &&= copyOf(this.source.origin);
    } else {
      const request = readRequest(spec, options);
      const run = readRun(options);
      if (!noGuess) makeOrdinary(request);
      if (isSet(options.start ?? options.puzzle)) {
        this.source = makeOne(request, run);
      } else {
        request.fields.start_rule = EACH_START;
        engine.check(request); // Refuse now what would fail from every first click.
        this.source = { request, run };
      }
    }
    const { source } = this;
    this.seen =
      "request" in source
        ? allCovered(source.request.shape, source.request.fields.mines)
        : withOpen(source, source.given ?? []);
  }

  open(cell: unknown): api.Cell[] {
    const { shape, view } = this.seen;
    const number = shape.numberOf(cell);
    if ("request" in this.source && view[number] !== FLAG) {
      const { request, run } = this.source;
      const [start_row, start_column] = shape.cell(number);
      const fields = { ...request.fields, start_rule: AT_CELL, start_row, start_column };
      this.source = makeOne({ shape, fields }, run);
    }
    return this.openAll([number]);
  }

  chord(cell: unknown): api.Cell[] {
    const { shape, view } = this.seen;
    const number = shape.numberOf(cell);
    const around = shape.around(number);
    const flags = around.filter((other) => view[other] === FLAG);
    return flags.length === view[number] ? this.openAll(around) : [];
  }

  flag(cell: unknown, flagged?: unknown): boolean {
    const { shape, view } = this.seen;
    const number = shape.numberOf(cell);
    const wanted = trueOrFalse(flagged, "flagged", view[number] !== FLAG);
    if (isCovered(view[number]) && !this.won && !this.lost) view[number] = wanted ? FLAG : COVERED;
    return view[number] === FLAG;
  }

  get started(): boolean {
    const { shape, view } = this.seen;
    return this.lost || shape.numbers((cell) => !isCovered(view[cell])).length > 0;
  }

  get won(): boolean {
    if ("request" in this.source || this.lost) return false;
    return this.seen.view.filter(isCovered).length === this.source.mines && this.started;
  }

  get lost(): boolean {
    return this.hit.length > 0;
  }

  get exploded(): api.Cell[] {
    return this.seen.shape.cells(this.hit);
  }

  get board(): api.Board | null {
    return "request" in this.source ? null : copyOf(recordOfBoard(this.source));
  }

  get position(): api.Position {
    return recordOfPosition(this.seen);
  }

  private openAll(cells: number[]): api.Cell[] {
    if ("request" in this.source || this.won || this.lost) return [];
    const numbers = numbersInPlay(this.source);
    const unflagged = cells.filter((cell) => this.seen.view[cell] === COVERED);
    this.hit = unflagged.filter((cell) => numbers[cell] === COVERED);
    const safe = unflagged.filter((cell) => numbers[cell] !== COVERED);
    return this.seen.shape.cells(safe.flatMap((cell) => reveal(this.seen, numbers, cell)));
  }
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
    throw new InputError("A ready board has its mines, so it takes no option but start.");
  }
}

/** `structuredClone` would fail behind a Proxy too. */
function copyOf<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}
