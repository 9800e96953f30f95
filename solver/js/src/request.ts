// What a user asks for, as the engine's struct, and as the `request` of a record.
//
// This only reads values. Whether they make sense together is for the engine to say.

import { brief, codeOf, type Fields, isSet, itemsOf, trueOrFalse, wholeNumber } from "./checks.ts";
import {
  AT_CELL,
  FIRST_CLICKS,
  MAX_CELLS,
  MEASURES,
  METHODS,
  NO_PUZZLE,
  PATTERNS,
  PRESETS,
  PUZZLES,
  REQUEST,
  START_RULES,
  UNSET,
  UNVERIFIED,
} from "./engine/interface.ts";
import type { Struct } from "./engine/structs.ts";
import { InputError } from "./errors.ts";
import { Shape } from "./shape.ts";

type Measure = (typeof MEASURES)[number];

/** All that decides a sequence of boards, besides the seed. */
export interface Request {
  shape: Shape;
  fields: Omit<Struct<typeof REQUEST>, "size" | "seed" | "index" | ShapeField>;
}
type ShapeField = "width" | "height" | "lattice" | "edge_count" | "holes" | "edges";

/** The options that `readRequest` reads. */
export const REQUEST_OPTIONS = [
  ...["start", "first_click", "method", "proposals", "shape", "outline"],
  ...MEASURES.map((measure) => measure.keyword),
  ...["pattern", "no_total", "every_opening", "puzzle"],
];

const SPEC = /^(\d{1,18}) ?[x\u00d7] ?(\d{1,18}) ?\/ ?(\d{1,18})(?:(?:\.(\d{1,18}))? ?(%))?$/;

export function readRequest(spec: unknown, options: Fields): Request {
  const { start, first_click, method, proposals, pattern, puzzle } = options;
  const { shape, mines } = readSpec(spec, options);
  const isRule = typeof start === "string";
  const [start_row, start_column] =
    isSet(start) && !isRule ? shape.cell(shape.numberOf(start, "start")) : [UNSET, UNSET];
  const ranges = Array<number>(REQUEST.fields.ranges.count).fill(UNSET);
  MEASURES.forEach((measure, at) => {
    const value = options[measure.keyword];
    if (isSet(value)) ranges.splice(2 * at, 2, ...readRange(value, measure));
  });
  const fields = {
    mines,
    start_row,
    start_column,
    start_rule: isRule ? codeOf(start, "rule for the start called", START_RULES) : AT_CELL,
    first_click: codeOf(first_click ?? "opening", "first click", FIRST_CLICKS),
    method: codeOf(method ?? "auto", "method", METHODS.slice(0, UNVERIFIED)),
    puzzle: isSet(puzzle) ? codeOf(puzzle, "kind of puzzle called", PUZZLES) : NO_PUZZLE,
    no_total: +trueOrFalse(options.no_total, "no_total"),
    every_opening: +trueOrFalse(options.every_opening, "every_opening"),
    patterns: isSet(pattern) ? readPatterns(pattern) : 0,
    proposals: isSet(proposals) ? wholeNumber(proposals, "number of proposals") : UNSET,
    ranges,
  };
  return { shape, fields };
}

/** What a record holds of a request that the engine has put in standard form. */
export function recordOfRequest({ fields }: Request): Record<string, unknown> {
  const record: Record<string, unknown> = {};
  if (!fields.puzzle) {
    record.start = START_RULES[fields.start_rule] || [fields.start_row, fields.start_column];
    record.first_click = FIRST_CLICKS[fields.first_click];
  }
  MEASURES.forEach(({ keyword, names }, at) => {
    if (fields.ranges[2 * at] === UNSET) return;
    const ends = fields.ranges.slice(2 * at, 2 * at + 2);
    record[keyword] = names.length ? [...new Set(ends)].map((end) => names[end]).join("..") : ends;
  });
  if (fields.patterns) record.pattern = PATTERNS.filter((_, at) => fields.patterns & (1 << at));
  if (fields.no_total) record.no_total = true;
  if (fields.every_opening) record.every_opening = true;
  if (fields.puzzle) record.puzzle = PUZZLES[fields.puzzle];
  return record;
}

/** The user's seed, or a fresh one. */
export function chooseSeed(seed: unknown): number {
  if (isSet(seed)) return wholeNumber(seed, "seed");
  return Number(BigInt.asUintN(53, crypto.getRandomValues(new BigUint64Array(1))[0]));
}

function readSpec(spec: unknown, options: Fields): { shape: Shape; mines: number } {
  const text = typeof spec === "string" ? spec.trim().toLowerCase() : "";
  const found = SPEC.exec(Object.hasOwn(PRESETS, text) ? PRESETS[text] : text);
  if (!found) {
    throw new InputError(
      `Cannot read the size ${brief(spec)}. Write WIDTHxHEIGHT/MINES, as in 30x16/99 or ` +
        `30x16/20%, or name a preset: ${Object.keys(PRESETS).join(", ")}.`,
    );
  }
  const [, width, height, whole, fraction = "", percent] = found;
  const holes = isSet(options.outline) ? readOutline(options.outline, +width, +height) : undefined;
  const shape = new Shape(+width, +height, options.shape, holes);
  shape.checkSize();
  let mines = BigInt(whole + fraction);
  if (percent) {
    const hundred = 100n * 10n ** BigInt(fraction.length); // Floats would round some halves down.
    mines = (BigInt(shape.numbers().length) * mines + hundred / 2n) / hundred;
  }
  return { shape, mines: wholeNumber(mines, "number of mines", MAX_CELLS) };
}

/** By cell: 1 at a hole. */
function readOutline(outline: unknown, width: number, height: number): Uint8Array {
  const rows = itemsOf(outline)?.map((row) => itemsOf(row) ?? [row]);
  const isMark = (item: unknown) => typeof item === "boolean" || item === 0 || item === 1;
  if (rows?.length === height && rows.every((row) => row.length === width && row.every(isMark))) {
    return Uint8Array.from(rows.flat(), (isCell) => +!isCell);
  }
  throw new InputError(
    `The outline must be ${height} rows of ${width}, true for a cell and false for a hole, ` +
      `not ${brief(outline)}.`,
  );
}

/** One value, a pair, or text such as "150..180". Either end may be open. */
function readRange(value: unknown, { noun, names, most }: Measure): number[] {
  const isText = typeof value === "string" && /\w/.test(value);
  const ends = isText ? value.toLowerCase().split("..").map(fromText) : (itemsOf(value) ?? [value]);
  const read = (end: unknown) => (names.length ? codeOf(end, noun, names) : wholeNumber(end, noun));
  if (ends.length === 1) return [read(ends[0]), read(ends[0])];
  if (ends.length === 2) return ends.map((end, at) => ((end ?? "") === "" ? at * most : read(end)));
  throw new InputError(`Cannot read the range ${brief(value)}. Give one value, or two ends.`);
}

/** A number if the word is one. */
export function fromText(word: string): bigint | string {
  return /^\s*\d+\s*$/.test(word) ? BigInt(word) : word.trim();
}

/** A bit for each name in a list, or in text such as "1-2-1,1-1". */
function readPatterns(value: unknown): number {
  const names = typeof value === "string" ? value.match(/[^\s,]+/g) : itemsOf(value);
  if (!names?.length) {
    throw new InputError(`Name one or more of ${PATTERNS.join(", ")}, not ${brief(value)}.`);
  }
  const codes = names.map((name) => codeOf(name, "pattern called", PATTERNS));
  return codes.reduce((bits, code) => bits | (1 << code), 0);
}
