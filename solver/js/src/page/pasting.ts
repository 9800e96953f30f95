// Reads a grid that is pasted as text. It knows the plain notations, where Python's `notation`
// knows many more. Like that, it never guesses what a symbol means: the page asks.

import { brief, isFields, itemsOf } from "../checks.ts";
import { InputError } from "../errors.ts";
import { readPosition, recordOfPosition } from "../position.ts";
import { analyse, seenIn } from "./analysing.ts";

const LONGEST_TEXT = 60_000;
const LONGEST_TITLE = 200; // Only this much of a line is searched for words.
const MOST_TRIED = 3; // Of the symbols whose meaning the numbers may settle.
const BLANK = "blank";
const OTHERS = "For other notations, run: noguess hint FILE --output position.html";

const FACES: [symbols: RegExp, face: Face][] = [
  [/^[HhUuXx?#\u25a0]$/, "H"],
  [/^[FfPMmb!\u{1f6a9}\u{1f4a3}]$/u, "F"],
  [/^\/$/, "0"],
];
const OWN_FACE = /^[0-8S~]$/;
// These are a flag if another symbol is the cover. Flags prove nothing, so no verdict rests on it.
const COVER_OR_FLAG = /^([*@9]|-1)$/;
const COVER_OR_ZERO = /^([-._\u2b1b\u2b1c]|blank)$/;

const CELL = /^(.|-\d|blank)$/u;
const SIZE = /^#? ?(\d+) ?[x\u00d7] ?(\d+)(?: ?[x/] ?(\d+|\?))?(?=\s|$)/i;
const TOTAL = /(\d+) mines?\b|\b(?:mines|total) ?[:=] ?(\d+)/i;
const WORDS = /(?=[a-z]*[ac-egi-lnoq-tvwyz][a-z]*[ac-egi-lnoq-tvwyz])[a-z]*[a-z]{3}/i;
const DECORATION = /^(```.*|[\u2500-\u257f ]*[\u2500\u2550].?)$/;
// Where bars part the cells, these are lines between rows. Elsewhere they could be cells.
const RULE = /^(\+[-=][-=+]*\+|\|?( ?(:-+:?|--+:?) ?\|)+( ?:?-+:?)?)$/;

interface Stated {
  size?: string;
  mines?: number;
  kind?: string;
}

/** The position, or else the symbols that the legend must explain. */
export function pasted({ text, legend }: Pasted): Seen | string[] {
  if (text.length > LONGEST_TEXT) throw new InputError("This text is too long to be a position.");
  const json = jsonIn(text.trim());
  if (isFields(json)) {
    if (!json.view) throw new InputError(`This record has no "view". ${OTHERS}`);
    const { view, mines, shape } = recordOfPosition(readPosition(json));
    return seenIn(view, mines, shape);
  }
  const listed = itemsOf(json)?.map((row) => itemsOf(row)?.join() ?? `${row}`);
  const [stated, lines] = partsOf(listed?.join("\n") ?? text);
  const rows = withoutLabels(lines.map(cellsOf));
  check(rows, lines, stated);

  const symbols = [...new Set(rows.flat())];
  const faceOf = (symbol: string) =>
    new Map(legend).get(symbol) ??
    (OWN_FACE.test(symbol) ? symbol : FACES.find(([pattern]) => pattern.test(symbol))?.[1]);
  const unclear = symbols.filter((it) => !faceOf(it) && !COVER_OR_FLAG.test(it));
  if (unclear.length > MOST_TRIED || !unclear.every((it) => COVER_OR_ZERO.test(it))) return unclear;

  const known = symbols.flatMap((it) => faceOf(it) ?? []);
  const mayCover = symbols.some((it) => COVER_OR_FLAG.test(it));
  const readings = unclear
    .reduce<Face[][]>((all) => all.flatMap((it) => [..."H0"].map((face) => [...it, face])), [[]])
    // No face has two symbols, and something is covered.
    .filter((faces) => faces.every((it, at) => !known.includes(it) && faces.indexOf(it) === at))
    .filter((faces) => !faces.length || mayCover || /[HF]/.test([...known, ...faces].join()))
    .map((faces) => {
      const spare = [...known, ...faces].includes("H") ? "F" : "H";
      const face = (symbol: string) => faceOf(symbol) ?? faces[unclear.indexOf(symbol)] ?? spare;
      const view = rows.map((row) => row.map(face).join(""));
      return seenIn(view, stated.mines ?? null, stated.kind);
    });
  const left = readings.length > 1 ? readings.filter((it) => !analyse(it).clash) : readings;
  return left.length === 1 ? left[0] : unclear;
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** What the lines above the grid say, and the grid's own. */
function partsOf(text: string): [Stated, string[]] {
  const hasBars = text.includes("|");
  const all = text
    .normalize("NFKC")
    .replace(/[\ufeff\u200b]|\ufe0f|\u20e3/g, "")
    .replace(/\] *,? *\[/g, "\n")
    .replace(/\] *,|[[\]"']/g, " ")
    .replace(/[\u2502\u2551]/g, "|")
    .split(/\r\n?|\n/)
    .filter((line, at, lines) => {
      const [own, next] = [line, lines[at + 1] ?? ""].map((it) =>
        it.trim().slice(0, LONGEST_TITLE),
      );
      const isEmptyHeader = at === 0 && /^[| ]+$/.test(own) && RULE.test(next); // In Markdown.
      return !(isEmptyHeader || DECORATION.test(own) || (hasBars && RULE.test(own)));
    });
  while (all.length && !all.at(-1)!.replace(/ /g, "")) all.pop();
  const stated: Stated = {};
  for (; all.length; all.shift()) {
    const line = all[0].trim().slice(0, LONGEST_TITLE);
    const [size, total] = [SIZE.exec(line), TOTAL.exec(line)];
    // Where x is covered, 2x3 could be a row.
    const mayBeRow = size?.[0].length === all[1]?.trim().length;
    if (size && (!mayBeRow || (+size[1] === size[0].length && +size[2] === all.length - 1))) {
      stated.size = `${+size[1]}x${+size[2]}`;
      if (+size[3] >= 0) stated.mines = +size[3];
    } else if (/^\d+$/.test(line) && all[1] && cellsOf(all[1]).length > line.length + 1) {
      stated.mines = +line;
    } else if (all[0].replace(/ /g, "") && !WORDS.test(line)) break;
    if (total) stated.mines = +(total[1] ?? total[2]);
    stated.kind ??= /\bshape=(\w+)/.exec(line)?.[1];
  }
  return [stated, all.length === 1 ? all[0].trim().split("/") : all];
}

function cellsOf(line: string): string[] {
  const inside = /^ *\|(.*)\| *$/.exec(line)?.[1] ?? line;
  const delimiter = [..."|,;\t"].find((it) => inside.includes(it));
  if (delimiter) return inside.split(delimiter).map((field) => field.trim() || BLANK);
  const words = inside.trim().split(/ +/);
  return words.length > 1 ? words : [...words[0]];
}

/** Without a row and a column of labels that count from 0 or 1, if their corner is empty. */
function withoutLabels(rows: string[][]): string[][] {
  const [top = [], ...body] = rows;
  const counts = (labels: string[]) =>
    labels.length > 1 && [0, 1].some((from) => labels.every((it, at) => it === `${from + at}`));
  if (!counts(body.map(([first]) => first))) return rows;
  const across = top[0] === BLANK ? top.slice(1) : top;
  if (counts(across) && across.length === body[0].length - 1) return body.map((it) => it.slice(1));
  if (top.length < 4 || !counts(top.slice(1))) return rows;
  throw new InputError("The first row and column may be cells or labels. Take out any labels.");
}

function check(rows: string[][], lines: string[], { size }: Stated): void {
  const stranger = rows.flat().find((cell) => !CELL.test(cell));
  const ragged = rows.findIndex((row) => row.length !== rows[0].length);
  const indents = lines.slice(-rows.length).map((line) => line.search(/[^ ]/));
  const slack = +lines.some((line) => /[-\d]\d /.test(line) || / -\d/.test(line));
  let fault = "";
  if (!rows[0]?.length) fault = "This text has no grid in it.";
  else if (rows.some((row) => !row.length))
    fault = "A blank line parts the grid. Paste one grid, with none.";
  else if (stranger) fault = `${brief(stranger)} is not a cell.`;
  else if (ragged >= 0) {
    fault = `Row ${ragged} has ${rows[ragged].length} cells, but row 0 has ${rows[0].length}.`;
  } else if (size && size !== `${rows[0].length}x${rows.length}`) {
    fault = `The header says ${size}, but the grid is ${rows[0].length}x${rows.length}.`;
  } else if (!/[|,;\t]/.test(lines[0]) && Math.max(...indents) > Math.min(...indents) + slack) {
    fault = "The rows are not in line. If a space is a cell, write a symbol in its place.";
  }
  if (fault) throw new InputError(`${fault} ${OTHERS}`);
}
