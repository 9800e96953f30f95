// Where the cells of a new board or a position go on the page.

import type { Shape } from "../shape.ts";

type Geometry = Puzzle["shape"];
type Tile = Pick<Geometry, "form" | "corners"> & {
  height: number;
  /** From one row to the next. */
  pitch: number;
  /** How far to the right an odd row sits. */
  indent: number;
};

/** Of a position in the editor. `views/limits.py` has it too. */
export const LONGEST_SIDE = 100;

const SIDE = 32;
// prettier-ignore
const SQUARE: Tile = {
  form: "square", height: SIDE, pitch: SIDE, indent: 0,
  corners: [[0, 0], [32, 0], [32, 32], [0, 32]],
};
// prettier-ignore
const HEXAGON: Tile = {
  form: "hexagon", height: 36, pitch: 27, indent: SIDE / 2,
  corners: [[0, 27], [0, 9], [16, 0], [32, 9], [32, 27], [16, 36]],
};
const RULES: Partial<Record<string, string>> = {
  torus: "The edges wrap around.",
  knight: "A number counts the mines a knight's move away.",
};

export function geometryOf(shape: Shape): Geometry {
  const { kind, width } = shape;
  const { form, corners, height, pitch, indent } = kind === "hex" ? HEXAGON : SQUARE;
  const cells = [...Array(shape.size).keys()];
  const lines = shape.inRows(cells);
  const x = shape.cells(cells).map(([row, column]) => column * SIDE + (row % 2) * indent);
  const y = shape.cells(cells).map(([row]) => row * pitch);
  const ownOffsets = cells.map((cell) => shape.around(cell).map((other) => other - cell));
  const distinct = new Map(ownOffsets.map((offsets) => [offsets.join(), offsets]));
  const keys = [...distinct.keys()];
  return {
    kind,
    width,
    form,
    corners,
    x,
    y,
    lines: lines
      .map((line) => line.filter((cell) => !shape.holes?.[cell]))
      .filter((it) => it.length),
    rule: RULES[kind] ?? "",
    offsets: [...distinct.values()],
    which: ownOffsets.map((offsets) => keys.indexOf(offsets.join())),
    across: Math.max(...x) + SIDE,
    down: Math.max(...y) + height,
    columns: lines[0].map((cell) => x[cell] + SIDE / 2),
    rows: lines.map(([cell]) => y[cell] + height / 2),
  };
}
