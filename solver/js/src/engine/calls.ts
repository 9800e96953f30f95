// The functions of `noguess.h`, on our values. Cells are by number.

import type { Board } from "../board.ts";
import type { Position } from "../position.ts";
import type { Request } from "../request.ts";
import type { Shape } from "../shape.ts";
import {
  BOARD,
  GAVE_UP,
  IS_MINE,
  IS_SAFE,
  LATTICES,
  PATTERNS,
  POSITION,
  RATING,
  REQUEST,
  STEP,
  STEPS,
  UNSET,
} from "./interface.ts";
import { type Field, readItem, readStruct, writeStruct } from "./structs.ts";
import {
  allocate,
  attempt,
  bytes,
  call,
  gaveUp,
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
  return { shape: request.shape, fields: readStruct(words, address, REQUEST) };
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
  return stepsFrom("noguess_explain", boardAt(board, seconds), board.shape);
}

export function hint(question: Question): Steps {
  return stepsFrom("noguess_hint", positionAt(question), question.position.shape);
}

export function deduce(question: Question) {
  const { shape } = question.position;
  const [address, proved] = [positionAt(question), allocate(shape.size)];
  call("noguess_deduce", address, proved, 0);
  return { safe: marked(shape, proved, IS_SAFE), mines: marked(shape, proved, IS_MINE) };
}

/** By cell: the chance of a mine, or null if it is open. */
export function probabilities(question: Question): (number | null)[] {
  const { size } = question.position.shape;
  const [address, chances] = [positionAt(question), allocate(8 * size)];
  call("noguess_probabilities", address, chances);
  return [...new Float64Array(bytes.buffer, chances, size)].map((it) => (isNaN(it) ? null : it));
}

/** Begins a call. Returns the shape's fields, which a request, a board and a position all have. */
function begin(shape: Shape, seconds: number) {
  const { width, height, kind, holes } = shape;
  prepare(shape, seconds);
  return { width, height, lattice: LATTICES.indexOf(kind), holes: put(holes) };
}

function requestAt({ shape, fields }: Request, seconds: number): number {
  return struct(REQUEST, { ...fields, ...begin(shape, seconds) });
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

function positionAt({ position, flags, paper = false, seconds }: Question): number {
  return struct(POSITION, {
    ...begin(position.shape, seconds),
    mines: position.total ?? UNSET,
    flags,
    paper: +paper,
    view: put(position.view),
  });
}

function stepsFrom(name: `noguess_${string}`, subject: number, shape: Shape): Steps {
  const address = struct(STEPS);
  call(name, subject, address);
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

function integers(address: number, count: number): Int32Array {
  return words.slice(address / 4, address / 4 + count);
}

/** The cells at which an array by cell has this value. */
function marked(shape: Shape, address: number, value = 1): number[] {
  return shape.numbers((cell) => bytes[address + cell] === value);
}
