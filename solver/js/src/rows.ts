// What the records of boards and positions share: a version, a shape, and rows of characters.

import { brief, type Fields, isFields, isSet, itemsOf, wholeNumber } from "./checks.ts";
import { InputError } from "./errors.ts";
import { Shape } from "./shape.ts";

const LATEST_VERSION = 2;
const DIGITS = "012345678";
const HOLE = "~";
const decoder = new TextDecoder();

export function recordIn(value: unknown, example: string): Fields {
  if (!isFields(value)) {
    throw new InputError(`Expected a record, as in ${example}, not ${brief(value)}.`);
  }
  if (wholeNumber(value.version ?? 1, "record's version") > LATEST_VERSION) {
    throw new InputError(
      `The record is of version ${value.version}, and this release reads up to ` +
        `${LATEST_VERSION}. Upgrade noguess.`,
    );
  }
  return value;
}

/** The shape, and a character for each cell, of rows that hold numbers, holes and `symbols`. */
export function readRows(record: Fields, key: string, symbols: string): [Shape, string] {
  const rows = itemsOf(record[key]);
  if (!rows?.every((row) => typeof row === "string")) {
    throw new InputError(`"${key}" must be a list of strings, not ${brief(record[key])}.`);
  }
  const width = rows[0]?.length;
  if (!width) throw new InputError(`"${key}" needs at least one row and one column.`);

  const allowed = symbols + DIGITS + HOLE;
  const stranger = new RegExp(`[^${allowed}]`, "u");
  for (const [at, row] of rows.entries()) {
    const found = stranger.exec(row);
    if (found) {
      throw new InputError(
        `Cell ${at},${found.index} is ${brief(found[0])}, ` +
          `but a cell must be one of: ${[...allowed].join(" ")}`,
      );
    }
    if (row.length !== width) {
      throw new InputError(
        `The rows are ragged: row ${at} has ${row.length} cells, but row 0 has ${width}.`,
      );
    }
  }
  checkStated(record, { width, height: rows.length });
  const text = rows.join("");
  const holes = text.includes(HOLE) ? Uint8Array.from(text, (face) => +(face === HOLE)) : undefined;
  return [new Shape(width, rows.length, record.shape, holes), text];
}

/** Refuses a record whose keys contradict its rows. */
export function checkStated(record: Fields, actual: Record<string, number>): void {
  for (const [key, value] of Object.entries(actual)) {
    if (isSet(record[key]) && wholeNumber(record[key], `record's ${key}`) !== value) {
      throw new InputError(`It states ${record[key]} for ${key}, but its rows make that ${value}.`);
    }
  }
}

/** By byte, the character for each number. `symbols` has those for -1, -2 and so on. */
export function alphabetOf(symbols: string): Uint8Array {
  const alphabet = new Uint8Array(256);
  [...DIGITS].forEach((digit, number) => (alphabet[number] = digit.charCodeAt(0)));
  [...symbols].forEach((symbol, at) => (alphabet[255 - at] = symbol.charCodeAt(0)));
  return alphabet;
}

let scratch = new Uint8Array(); // Kept, since a new one for each board would slow `generate_many`.

/** A character for each cell. */
export function textOf({ size, holes }: Shape, numbers: Int8Array, alphabet: Uint8Array): string {
  const codes = scratch.length === size ? scratch : (scratch = new Uint8Array(size));
  for (let cell = 0; cell < size; cell++) codes[cell] = alphabet[numbers[cell] & 255];
  holes?.forEach((isHole, cell) => isHole && (codes[cell] = HOLE.charCodeAt(0)));
  return decoder.decode(codes);
}
