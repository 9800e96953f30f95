// Lists and counts in sentences. There are no thousands separators: 1,200 would read as a cell.

import type { Shape } from "../shape.ts";
import { type Cells, sum } from "./cells.ts";

const MOST_NAMED = 12;
const MOST_WORDS = 60; // In a part.
const LIST = /\(\d+,\d+\)(?:, \(\d+,\d+\))+ and (?:\(\d+,\d+\)|(\d+) other cells)/g;

/** As in "a, b and c". A long list is cut short, as in "a, b and 20 other cells". */
export function listed(items: readonly string[], noun: string): string {
  if (items.length < 2) return items.join();
  if (items.length > MOST_NAMED) {
    const named = items.slice(0, MOST_NAMED - 2);
    items = [...named, `${items.length - named.length} other ${noun}s`];
  }
  return `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

/** As in "(0,1) and (2,3)". */
export function named(shape: Shape, cells: Cells): string {
  const names = cells.map((cell) => `(${shape.cell(cell)})`);
  return listed(names, "cell");
}

/** As in "1 mine" or "12 mines". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function otherCells(count: number): string {
  return count === 1 ? "one other cell" : `${count} other cells`;
}

/** As in "1 + 2 = 3". */
export function addition(terms: readonly number[]): string {
  return terms.length > 1 ? `${terms.join(" + ")} = ${sum(terms)}` : `${sum(terms)}`;
}

export function isOrAre(count: number): string {
  return count === 1 ? "is" : "are";
}

export function safeOrMines(count: number, isMine: boolean): string {
  return !isMine ? "safe" : count === 1 ? "a mine" : "mines";
}

/** Adds a capital. While the text is too long, its longest list of cells gives way to a count. */
export function polished(text: string): string {
  while (text.split(" ").length > MOST_WORDS) {
    const [longest] = [...text.matchAll(LIST)].sort((a, b) => b[0].length - a[0].length);
    if (!longest) break;
    const [list, others = 0] = longest;
    text = text.replaceAll(list, `${list.split("(").length - 1 + Number(others)} cells`);
  }
  return text[0].toUpperCase() + text.slice(1);
}
