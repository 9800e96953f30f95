// What a player sees.

import type * as api from "../noguess.d.ts";
import { type Board, numbersInPlay } from "./board.ts";
import { type Fields, isSet, trueOrFalse, wholeNumber } from "./checks.ts";
import { BLANK, COVERED, FLAG } from "./engine/interface.ts";
import { readRows, textOf } from "./rows.ts";
import type { Shape } from "./shape.ts";

const SYMBOLS = "HSF"; // For COVERED, BLANK and FLAG.
const CODES: Partial<Record<string, number>> = { H: COVERED, S: BLANK, F: FLAG, "~": BLANK };

export interface Position {
  shape: Shape;
  /** Null if it is not told. */
  total: number | null;
  /** By cell: a number, `COVERED`, `BLANK` or `FLAG`. */
  view: Int8Array;
}

export function readPosition(record: Fields): Position {
  const [shape, text] = readRows(record, "view", SYMBOLS);
  const isTold = trueOrFalse(record.tells_total, '"tells_total"', true) && isSet(record.mines);
  const total = isTold ? wholeNumber(record.mines, "mine total", shape.size) : null;
  return {
    shape,
    total,
    view: new Int8Array(shape.size).map((_, at) => CODES[text[at]] ?? +text[at]),
  };
}

export function recordOfPosition({ shape, total, view }: Position): api.Position {
  const { kind, width, height } = shape;
  const version = view.includes(BLANK) ? 2 : 1;
  const rows = shape.inRows(textOf(shape, view, SYMBOLS));
  return { version, shape: kind, width, height, mines: total, view: rows };
}

export function flagsOf({ shape, view }: Position): number[] {
  return shape.numbers((cell) => view[cell] === FLAG);
}

export function isCovered(face: number): boolean {
  return face === COVERED || face === FLAG;
}

export function allCovered(shape: Shape, total: number | null): Position {
  const view = new Int8Array(shape.size).map((_, cell) => (shape.holes?.[cell] ? BLANK : COVERED));
  return { shape, total, view };
}

/** A board with these cells open and, in a game, all that their zeros open. */
export function withOpen(board: Board, cells: number[]): Position {
  const position = allCovered(board.shape, board.tellsTotal ? board.mines : null);
  const numbers = numbersInPlay(board);
  for (const cell of cells) {
    if (board.paper) position.view[cell] = numbers[cell];
    else reveal(position, numbers, cell);
  }
  return position;
}

/** Opens a safe cell, and the neighbours of each zero in turn. Returns them, nearest first. */
export function reveal({ shape, view }: Position, numbers: Int8Array, first: number): number[] {
  const opened: number[] = [];

  function open(cell: number): void {
    if (!isCovered(view[cell])) return;
    view[cell] = numbers[cell];
    opened.push(cell);
  }

  open(first);
  for (const cell of opened) if (numbers[cell] === 0) shape.around(cell).forEach(open);
  return opened;
}
