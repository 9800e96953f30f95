// A board: a shape, its mines, and how play begins.

import type * as api from "../noguess.d.ts";
import { brief, type Fields, isFields, isSet, itemsOf, trueOrFalse } from "./checks.ts";
import { BLANK, COVERED as MINE } from "./engine/interface.ts";
import { InputError } from "./errors.ts";
import { checkStated, readRows, recordIn, textOf, textOfFullBoard } from "./rows.ts";
import type { Shape } from "./shape.ts";
import { sorted } from "./wording/cells.ts";

/** The keys of a record that say how to make it again. */
export type Origin = Pick<api.Board, (typeof ORIGIN_KEYS)[number]>;
const ORIGIN_KEYS = ["seed", "index", "method", "proposals", "request", "release"] as const;

export interface Board {
  shape: Shape;
  mines: number;
  /** By cell: its number, `MINE`, or `BLANK` at a hole. */
  numbers: Int8Array;
  /** It has a start, or cells that are given, or neither. */
  start?: number;
  given?: number[];
  paper: boolean;
  tellsTotal: boolean;
  origin?: Origin;
}

export function readBoard(value: unknown): Board {
  const record = recordIn(value, '{ rows: ["*.."], start: [0, 2] }');
  if (!isSet(record.rows)) {
    const found = isSet(record.view) ? "this is a position" : "the record has none";
    throw new InputError(`Expected a board, with its mines in "rows", but ${found}.`);
  }
  const [shape, text] = readRows(record, "rows", "*.");
  shape.checkSize();
  const mines = shape.numbers((cell) => text[cell] === "*");
  const numbers = numbersAround(mines, shape);
  const [wrong] = shape.numbers((cell) => +text[cell] >= 0 && +text[cell] !== numbers[cell]);
  if (isSet(wrong)) {
    throw new InputError(
      `The numbers contradict the mines: cell ${shape.cell(wrong)} shows ${text[wrong]}, ` +
        `but it is next to ${numbers[wrong]}.`,
    );
  }
  checkStated(record, { mines: mines.length });

  const paper = trueOrFalse(record.paper, '"paper"');
  const tellsTotal = trueOrFalse(record.tells_total, '"tells_total"', true);
  const board = { shape, mines: mines.length, numbers, paper, tellsTotal };
  const beginning = beginningIn(record);
  if (isSet(beginning)) return { ...withStart(board, beginning), origin: originIn(record) };
  if (isPuzzle(board)) {
    throw new InputError("A puzzle needs given cells. Pass given: [[row, column], ...].");
  }
  const origin = originIn(record);
  return origin?.request?.by === "sample" ? { ...board, origin } : board;
}

/** The same mines and rules, played from a user's cell or list of givens, or else from its own. */
export function startedAt(board: Board, start: unknown): Board {
  if (isSet(start)) {
    const moved = withStart(board, start);
    return moved.start === board.start && `${moved.given}` === `${board.given}` ? board : moved;
  }
  if (hasStart(board)) return board;
  throw new InputError(
    "The board has no start of its own. Pass start: [row, column], " +
      'or ask verify with start: "any" for every start that works.',
  );
}

/** One with no start. */
export function boardOf(shape: Shape, numbers: Int8Array): Board {
  let mines = 0;
  for (const number of numbers) mines += +(number === MINE);
  return { shape, mines, numbers, paper: false, tellsTotal: true };
}

export function hasStart(board: Board): boolean {
  return isSet(board.start ?? board.given);
}

/** By cell, what it shows once it is open. On paper, that is `BLANK` but for the givens. */
export function numbersInPlay({ numbers, paper, given }: Board): Int8Array {
  if (!paper) return numbers;
  const shown = numbers.map((number) => (number === MINE ? MINE : BLANK));
  for (const cell of given!) shown[cell] = numbers[cell];
  return shown;
}

/** Its record, with the keys in the order of JSONL. */
export function recordOfBoard(board: Board): api.Board {
  const { shape, mines, numbers, start, given } = board;
  const { kind, width, height } = shape;
  const version = given || shape.holes ? 2 : 1;
  const record: Partial<api.Board> = { version, shape: kind, width, height, mines };
  if (isSet(start)) record.start = shape.cell(start);
  if (given) record.given = shape.cells(given);
  if (board.paper) record.paper = true;
  if (!board.tellsTotal) record.tells_total = false;
  record.rows = shape.inRows(shape.holes ? textOf(shape, numbers, "*") : textOfFullBoard(numbers));
  return Object.assign(record, board.origin) as api.Board;
}

function numbersAround(mines: number[], shape: Shape): Int8Array {
  const numbers = new Int8Array(shape.size);
  for (const mine of mines) for (const cell of shape.around(mine)) numbers[cell]++;
  for (const mine of mines) numbers[mine] = MINE;
  return shape.holes ? numbers.map((number, at) => (shape.holes![at] ? BLANK : number)) : numbers;
}

function beginningIn({ start, given }: Fields): unknown {
  if (!isSet(given)) return start;
  if (isSet(start)) throw new InputError('The record has both "start" and "given". Keep one.');
  if (itemsOf(given)?.every(itemsOf)) return given;
  throw new InputError(`"given" must be a list of cells, as in [[0, 1]], not ${brief(given)}.`);
}

/** Nothing unless noguess wrote them: other programs may use these keys for their own ends. */
function originIn(record: Fields): Origin | undefined {
  const { seed, index, method, request, release } = record;
  const words = [method, release].every((word) => typeof word === "string");
  if (!([seed, index].every(Number.isInteger) && words && isFields(request))) return;
  const stated = ORIGIN_KEYS.filter((key) => isSet(record[key]));
  return Object.fromEntries(stated.map((key) => [key, record[key]]));
}

function isPuzzle(board: Board): boolean {
  return board.paper || !board.tellsTotal;
}

/** A puzzle's start is its one given. */
function withStart(board: Board, start: unknown): Board {
  const { shape, mines, numbers, paper, tellsTotal } = board;
  const unstarted = { shape, mines, numbers, paper, tellsTotal };

  function safeCell(cell: unknown, role: string): number {
    const number = shape.numberOf(cell, role);
    if (numbers[number] !== MINE) return number;
    throw new InputError(`The ${role} ${shape.cell(number)} is on a mine. Pick a safe cell.`);
  }

  const several = itemsOf(start);
  if (several?.every(itemsOf)) {
    const given = several.map((cell) => safeCell(cell, "given cell"));
    return { ...unstarted, given: sorted(new Set(given)) };
  }
  const cell = safeCell(start, "start");
  return isPuzzle(board) ? { ...unstarted, given: [cell] } : { ...unstarted, start: cell };
}
