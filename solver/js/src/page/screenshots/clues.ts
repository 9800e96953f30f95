// Counts the numbers that a naming of the tiles makes impossible. The engine would stop at the first.

import type { Shape } from "../../shape.ts";
import type { Group } from "./tiles.ts";

const [OPEN, UNDECIDED, MINE] = [0, 1, 2];
const NEIGHBOURS = 8;

export function isCover(face: Face): boolean {
  return face === "H" || face === "F";
}

/**
 * Gives a function that counts them, as far as single clues can tell. If the board `goesOn`, a
 * number at its edge may have mines beyond it.
 *
 * A blank zero beside a cover counts too, since a game would have opened that. It does not if the
 * group `isOdd`: what lies over a tile, such as a pointer, may hide an open one.
 */
export function clueCounter(groups: Group[], shape: Shape, isOdd: boolean[]) {
  const around = shape.numbers().map((cell) => shape.around(cell));
  const odd = new Set(groups.flatMap(({ cells }, at) => (isOdd[at] ? cells : [])));
  const plainAround = around.map((cells) => cells.filter((cell) => !odd.has(cell)));
  const states = new Uint8Array(shape.size);
  const count = (cells: number[], state: number) =>
    cells.reduce((sum, cell) => sum + +(states[cell] === state), 0);

  return (faces: Face[], goesOn: boolean): number => {
    let [broken, clues] = [0, [] as [cells: number[], number: number][]];
    groups.forEach(({ cells }, at) => {
      for (const cell of cells) states[cell] = isCover(faces[at]) ? UNDECIDED : OPEN;
    });
    groups.forEach(({ cells, glyph }, at) => {
      for (const cell of isCover(faces[at]) ? [] : cells) {
        if (glyph) clues.push([around[cell], +faces[at]]);
        else if (count(plainAround[cell], UNDECIDED)) broken++;
      }
    });
    for (let before = Infinity; clues.length < before; ) {
      before = clues.length;
      clues = clues.filter(([cells, number]) => {
        const needed = number - count(cells, MINE);
        const room = count(cells, UNDECIDED) + (goesOn ? NEIGHBOURS - cells.length : 0);
        if (needed > 0 && needed < room) return true;
        if (needed < 0 || needed > room) broken++;
        else
          for (const it of cells) if (states[it] === UNDECIDED) states[it] = needed ? MINE : OPEN;
        return false;
      });
    }
    return broken;
  };
}
