// The functions of `noguess.h`, on our values. Cells are by number.

import type { Board } from "../board.ts";
import { InputError } from "../errors.ts";
import type { Position } from "../position.ts";
import type { Request } from "../request.ts";
import type { Shape } from "../shape.ts";
import {
  BOARD,
  CHOICE,
  CLASH,
  CLICK,
  DRAW,
  FLAG,
  GAVE_UP,
  IS_MINE,
  IS_SAFE,
  LATTICES,
  NO,
  PATTERNS,
  POSITION,
  RATING,
  REQUEST,
  STEP,
  STEPS,
  UNSET,
} from "./interface.ts";
import { type Field, readItem, readStruct, type Struct, writeStruct } from "./structs.ts";
import {
  allocate,
  attempt,
  bytes,
  call,
  gaveUp,
  lastProblem,
  prepare,
  put,
  struct,
  words,
} from "./workspace.ts";

export type { Status } from "./workspace.ts";

/** A position, how its flags are taken, and the time allowed. */
export interface Question {
  position: Position;
  flags: number;
  paper?: boolean;
  seconds: number;
}

/** Some constraints, and the cells that they prove. */
export interface Proof {
  clues: number[];
  usesTotal: boolean;
  safe: number[];
  mines: number[];
  pattern: string | null;
}

export interface Steps {
  proofs: Proof[];
  wrongFlags: number[];
  knownAfter: Int32Array;
}

const RARE =
  "Such boards may be too rare to find, or may not exist. " +
  "Try fewer mines, wider ranges, the method walk or repair, or a longer timeout.";

export function check(request: Request): void {
  call("noguess_check", requestAt(request, Infinity));
}

export function resolve(request: Request, seconds: number): Request {
  const address = requestAt(request, seconds);
  if (attempt("noguess_resolve", address) === GAVE_UP) throw gaveUp(RARE);
  const whole = readStruct(words, address, REQUEST);
  const fields = Object.keys(request.fields).map((name) => [name, whole[name as "mines"]]);
  return { shape: request.shape, fields: Object.fromEntries(fields) };
}

/** Makes a resolved request's boards. It serves, and a board's numbers last, until another call. */
export function generator(request: Request, seed: number, seconds: number) {
  const { shape, fields } = request;
  const { mines, puzzle } = fields;
  const address = requestAt(request, seconds);
  const [cells, givens, described] = [allocate(shape.size), allocate(shape.size), struct(BOARD)];

  return (index: number): Board => {
    writeStruct(words, address, REQUEST, { seed, index });
    if (attempt("noguess_generate", address, cells) === GAVE_UP) throw gaveUp(RARE);
    const numbers = bytes.subarray(cells, cells + shape.size);
    call("noguess_describe", described, givens);
    const read = (field: Field) => readItem(words, described, field);
    const { paper, tells_total, start_row, start_column } = BOARD.fields;
    const board: Board = {
      shape,
      mines,
      numbers,
      paper: !!read(paper),
      tellsTotal: !!read(tells_total),
    };
    if (puzzle) board.given = marked(shape, givens);
    else board.start = read(start_row) * shape.width + read(start_column);
    return board;
  };
}

export function verify(board: Board, seconds: number) {
  const [address, undecided] = [boardAt(board, seconds), allocate(board.shape.size)];
  const status = attempt("noguess_verify", address, undecided);
  return { status, undecided: marked(board.shape, undecided) };
}

export function findStart(board: Board, which: number, seconds: number) {
  const { shape } = board;
  const address = boardAt(unstarted(board), seconds);
  const [undecided, works] = [allocate(shape.size), allocate(shape.size)];
  const status = attempt("noguess_find_start", address, which, undecided, works);
  const { start_row, start_column } = readStruct(words, address, BOARD);
  const start = [start_row, start_column];
  return { status, start, undecided: marked(shape, undecided), working: marked(shape, works) };
}

export function unstarted(board: Board): Board {
  return { ...board, start: undefined, given: undefined };
}

export function rate(board: Board, seconds: number) {
  const [address, rating] = [boardAt(board, seconds), struct(RATING)];
  const status = attempt("noguess_rate", address, rating);
  return { status, rating: readStruct(words, rating, RATING) };
}

export function explain(board: Board, seconds: number): Steps {
  const [address, steps] = [boardAt(board, seconds), struct(STEPS)];
  call("noguess_explain", address, steps);
  return stepsAt(steps, board.shape);
}

export function hint(question: Question): Steps {
  const [address, steps] = [positionAt(question), struct(STEPS)];
  ask(question, "noguess_hint", address, steps);
  return stepsAt(steps, question.position.shape);
}

/** The steps to a cell or, if there are none, the numbers of two layouts that differ there. */
export function hintCell(question: Question, cell: number): Steps & { layouts: Int8Array[] } {
  const { shape } = question.position;
  const [address, steps, numbers] = [positionAt(question), struct(STEPS), allocate(2 * shape.size)];
  const isProved = ask(question, "noguess_hint_cell", address, ...shape.cell(cell), steps, numbers);
  return { ...stepsAt(steps, shape), layouts: layoutsAt(numbers, isProved ? 0 : 2, shape) };
}

export function deduce(question: Question) {
  const { shape } = question.position;
  const [address, proved] = [positionAt(question), allocate(shape.size)];
  ask(question, "noguess_deduce", address, proved, 0);
  return { safe: marked(shape, proved, IS_SAFE), mines: marked(shape, proved, IS_MINE) };
}

/** By cell: the chance of a mine, or null if it is open. */
export function probabilities(question: Question): (number | null)[] {
  const { size } = question.position.shape;
  const [address, chances] = [positionAt(question), allocate(8 * size)];
  ask(question, "noguess_probabilities", address, chances);
  return chancesAt(chances, size);
}

/** `wins` is by cell. A chance of winning is null if it is not known. */
export function guess(question: Question) {
  const { size } = question.position.shape;
  const [address, choice, wins] = [positionAt(question), struct(CHOICE), allocate(8 * size)];
  ask(question, "noguess_guess", address, choice, wins);
  const { row, column, reason } = readStruct(words, choice, CHOICE);
  const [safety, winChance] = chancesAt(choice + CHOICE.fields.safety.offset, 2);
  return { row, column, reason, safety: safety!, winChance, wins: chancesAt(wins, size) };
}

/** The numbers of so many layouts that fit. */
export function sample(question: Question, seed: number, index: number, count: number) {
  const { shape } = question.position;
  const address = positionAt(question, count * shape.size);
  const [draw, numbers] = [struct(DRAW, { count, seed, index }), allocate(count * shape.size)];
  ask(question, "noguess_sample", address, draw, numbers);
  return layoutsAt(numbers, count, shape);
}

/** The numbers on which a cell is to be opened, and whether that is a forced guess. */
export function redraw(question: Question, click: Partial<Struct<typeof CLICK>>, dealt: Int8Array) {
  const [address, clickAt, numbers] = [positionAt(question), struct(CLICK, click), put(dealt)];
  const isForced = !ask(question, "noguess_redraw", address, clickAt, numbers);
  return { isForced, numbers: layoutsAt(numbers, 1, question.position.shape)[0] };
}

/** A call about a position. Returns whether it says yes. If no layout fits, the error says why. */
function ask({ position }: Question, name: `noguess_${string}`, ...values: number[]): boolean {
  try {
    const status = attempt(name, ...values);
    if (status === GAVE_UP) throw gaveUp();
    return status !== NO;
  } catch (error) {
    const { code, cells, cell_count, uses_total } = lastProblem();
    if (error instanceof InputError && code === CLASH) {
      const { shape, view } = position;
      const blamed = [...integers(cells, cell_count)];
      error.clues = shape.cells(blamed.filter((cell) => view[cell] !== FLAG));
      error.flags = shape.cells(blamed.filter((cell) => view[cell] === FLAG));
      error.uses_total = uses_total !== 0;
    }
    throw error;
  }
}

/** Begins a call. Returns the shape's fields, which a request, a board and a position all have. */
function begin(shape: Shape, seconds: number, moreBytes = 0) {
  const { width, height, kind, holes } = shape;
  prepare(shape, seconds, moreBytes);
  return { width, height, lattice: LATTICES.indexOf(kind), holes: put(holes) };
}

function requestAt({ shape, fields }: Request, seconds: number): number {
  const address = struct(REQUEST, begin(shape, seconds));
  writeStruct(words, address, REQUEST, fields); // To merge the two would take as long as a board.
  return address;
}

function boardAt(board: Board, seconds: number): number {
  const { shape, start, given } = board;
  const [start_row, start_column] = start === undefined ? [UNSET, UNSET] : shape.cell(start);
  const isGiven = given && new Uint8Array(shape.size);
  for (const cell of given ?? []) isGiven![cell] = 1;
  return struct(BOARD, {
    ...begin(shape, seconds),
    tells_total: +board.tellsTotal,
    start_row,
    start_column,
    paper: +board.paper,
    numbers: put(board.numbers),
    givens: put(isGiven),
  });
}

function positionAt({ position, flags, paper = false, seconds }: Question, moreBytes = 0): number {
  return struct(POSITION, {
    ...begin(position.shape, seconds, moreBytes),
    mines: position.total ?? UNSET,
    flags,
    paper: +paper,
    view: put(position.view),
  });
}

function stepsAt(address: number, shape: Shape): Steps {
  const found = readStruct(words, address, STEPS);
  const proofs = Array.from({ length: found.step_count }, (_, place) => {
    const step = readStruct(words, found.steps + place * STEP.bytes, STEP);
    const reduced = step.is_reduced ? " reduced" : "";
    return {
      clues: [...integers(step.clues, step.clue_count)],
      usesTotal: step.uses_total !== 0,
      safe: [...integers(step.safe_cells, step.safe_count)],
      mines: [...integers(step.mine_cells, step.mine_count)],
      pattern: step.pattern === UNSET ? null : PATTERNS[step.pattern] + reduced,
    };
  });
  const wrongFlags = [...integers(found.wrong_flags, found.wrong_flag_count)];
  return { proofs, wrongFlags, knownAfter: integers(found.known_after, shape.size) };
}

function layoutsAt(address: number, count: number, { size }: Shape): Int8Array[] {
  const from = (place: number) => address + place * size;
  return Array.from({ length: count }, (_, place) => bytes.slice(from(place), from(place + 1)));
}

function chancesAt(address: number, count: number): (number | null)[] {
  return [...new Float64Array(bytes.buffer, address, count)].map((it) => (isNaN(it) ? null : it));
}

function integers(address: number, count: number): Int32Array {
  return words.slice(address / 4, address / 4 + count);
}

/** The cells at which an array by cell has this value. */
function marked(shape: Shape, address: number, value = 1): number[] {
  return shape.numbers((cell) => bytes[address + cell] === value);
}
