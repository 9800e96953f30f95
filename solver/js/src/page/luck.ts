// A move in a game with luck, by the rules of `Game`.

import { readBoard } from "../board.ts";
import * as engine from "../engine/calls.ts";
import { COVERED, IGNORE_FLAGS, LUCKS } from "../engine/interface.ts";
import { reveal } from "../position.ts";
import { textOf } from "../rows.ts";
import { sorted } from "../wording/cells.ts";
import { questionOf } from "./solving.ts";

/** Clicks cells in reading order, up to the first that ends the game. */
export function luck({ layout, cells, link, ...seen }: Clicks): Draw {
  const question = { ...questionOf(seen), flags: IGNORE_FLAGS };
  const { position } = question;
  const { shape, view } = position;
  const dice = { luck: LUCKS.indexOf(link.luck as "kind"), seed: +link.seed, index: 0 };
  let { numbers } = readBoard({ rows: shape.inRows(layout), shape: shape.kind });
  let forced = 0;
  const clicked = [];
  for (const cell of sorted(cells)) {
    if (view[cell] !== COVERED) continue;
    const [row, column] = shape.cell(cell);
    const drawn = engine.redraw(question, { ...dice, row, column }, numbers);
    numbers = drawn.numbers;
    forced += +drawn.isForced;
    clicked.push(cell);
    if (numbers[cell] === COVERED) break;
    reveal(position, numbers, cell);
    if (!shape.numbers((at) => view[at] < 0 && numbers[at] !== COVERED).length) break;
  }
  return { layout: textOf(shape, numbers, "*"), clicked, forced };
}
