// What the records of boards and positions share: a version, a shape, and rows of characters.

import { brief, type Fields, isFields, isSet, itemsOf, wholeNumber } from "./checks.ts";
import { InputError } from "./errors.ts";
import { Shape } from "./shape.ts";

const LATEST_VERSION = 2;
const DIGITS = "012345678";
const HOLE = "~";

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

/** A character for each cell. `symbols` has those for -1, -2 and so on. */
export function textOf({ holes }: Shape, numbers: Int8Array, symbols: string): string {
  let text = "";
  numbers.forEach((number, cell) => {
    text += holes?.[cell] ? HOLE : number < 0 ? symbols[-1 - number] : DIGITS[number];
  });
  return text;
}

const decoder = new TextDecoder();
let scratch = new Int32Array();

/**
 * The same for a board with no holes, four cells at a time, which makes `generate_many` some 6%
 * faster. A byte's low half under 0x30 is its digit. At a mine, which is -1, that gives 0x3f, so
 * its sign bit takes off a further 0x15 to leave `*`.
 */
export function textOfFullBoard(numbers: Int8Array): string {
  if (4 * scratch.length < numbers.length) scratch = new Int32Array(numbers.length);
  const [words, codes] = [scratch, new Uint8Array(scratch.buffer, 0, numbers.length)];
  codes.set(numbers);
  for (let at = 0; 4 * at < codes.length; at++) {
    const signs = (words[at] >> 7) & 0x01010101;
    words[at] = (words[at] & 0x0f0f0f0f) + 0x30303030 - 0x15 * signs;
  }
  return decoder.decode(codes);
}
