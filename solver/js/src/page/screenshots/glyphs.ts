// The shape of what is drawn on a tile, apart from its place, size and colour.

/** A tile is looked at in so many dots each way. */
export const DOTS = 32;

/** Ink on a small grid, with a mean of 0 and a length of 1. */
export type Outline = Float32Array;

export interface Glyph {
  outline: Outline;
  /** In dots. */
  height: number;
}

const [ACROSS, DOWN] = [12, 16];

// How each sign may be written with a pen, in a box 10 wide and 16 high. A slash lifts the pen.
// They are from no game or font. `F` is a flag, and `*` a mine.
const STROKES: Record<string, string[]> = {
  0: ["5,0 8.5,2 10,8 8.5,14 5,16 1.5,14 0,8 1.5,2 5,0"],
  1: [
    "5,0 5,16",
    "1.5,3.5 5.5,0 5.5,16",
    "1,1.5 5,0 5,16/0.5,16 9.5,16",
    "1,4 5,0 5,16/0,16 10,16",
  ],
  2: ["0.5,2 4.5,0 8,1 9.3,4 8,7.5 0.5,16 10,16", "0,2 2,0 9,0 11,2 11,6 0,12 0,16 11,16"],
  3: [
    "0.5,1 4.5,0 8,1 9,4 7.5,6.8 3.5,7.7 8,8.7 9.7,12 8,15 4.5,16 0,15",
    "0.5,0 9,0 4,6.5 8,7.5 9.7,11.5 8,15 4.5,16 0,14.5",
    "0,0 9,0 11,2 11,14 9,16 0,16/4,8 11,8",
  ],
  4: ["7.5,16 7.5,0 0,11.5 10.5,11.5", "4,0 0,11 10.5,11/8,5 8,16", "3,0 0,8 11,8/9,0 9,16"],
  5: [
    "9,0 1.3,0 1,7 5,6 8.5,7.5 9.7,11 8.5,14.5 5,16 0.3,15",
    "11,0 0,0 0,8 9,8 11,10 11,14 9,16 0,16",
  ],
  6: [
    "8.7,0.7 5.5,0 2,1.7 0.3,7 0.5,12 2,15 5,16 8.3,14.7 9.7,11 8.3,7.5 5,6.5 0.5,9",
    "9,0 2,0 0,2 0,14 2,16 9,16 11,14 11,10 9,8 0,8",
  ],
  7: ["0,0 10,0 3.5,16", "0,0 11,0 11,4 6,16"],
  8: [
    "5,7.5 1.5,6 0.7,3.5 2,0.8 5,0 8,0.8 9.3,3.5 8.5,6 5,7.5 1.3,9 0.2,12 1.7,15 5,16 8.3,15 9.8,12 8.7,9 5,7.5",
    "2,0 9,0 11,2 11,14 9,16 2,16 0,14 0,2 2,0/0,8 11,8",
  ],
  "?": ["1,1.5 4.5,0 8,1 9,4 4.5,8.5 4.5,11/4.5,15.5 4.5,16"],
  F: [
    "8,15 8,0 0,4 8,8/8,2.5 3,4 8,5.5/2,16 13,16",
    "0,16 0,0 12,4.5 0,9/0,3 8,4.5 0,6",
    "0,16 0,0 11,1 11,8 0,8/0,3 11,3/0,5.5 11,5.5",
  ],
  "*": ["8,0 8,16/0,8 16,8/3,3 13,13/3,13 13,3/8,3 12,4 13,8 12,12 8,13 4,12 3,8 4,4 8,3"],
};
const PEN_RADII = [1.2, 1.9, 2.7];

let written: [sign: string, outline: Outline][] | undefined;

/** `ink` is by dot, from 0 to 1. It is centred and scaled by its moments, which blur hardly moves. */
export function glyphOf(ink: Float32Array): Glyph {
  let [all, x, y, xx, yy] = [0, 0, 0, 0, 0];
  ink.forEach((amount, at) => {
    if (!amount) return;
    const [across, down] = [at % DOTS, Math.floor(at / DOTS)];
    all += amount;
    x += amount * across;
    y += amount * down;
    xx += amount * across ** 2;
    yy += amount * down ** 2;
  });
  const spread = Math.sqrt(Math.max(1, yy / all - (y / all) ** 2));
  // A bare stroke must not be stretched into a block.
  const width = Math.sqrt(Math.max(0.16 * spread ** 2, xx / all - (x / all) ** 2));
  const dot = (across: number, down: number) =>
    across < 0 || across >= DOTS ? 0 : (ink[down * DOTS + across] ?? 0);
  const outline = new Float32Array(ACROSS * DOWN).map((_, at) => {
    const across = x / all + 4.6 * width * (((at % ACROSS) + 0.5) / ACROSS - 0.5);
    const down = y / all + 4.2 * spread * ((Math.floor(at / ACROSS) + 0.5) / DOWN - 0.5);
    const [left, top] = [Math.floor(across), Math.floor(down)];
    const inRow = (row: number) => between(dot(left, row), dot(left + 1, row), across - left);
    return between(inRow(top), inRow(top + 1), down - top);
  });
  let height = 0;
  for (let at = 0; at < ink.length; at += DOTS) height += Math.max(...ink.subarray(at, at + DOTS));
  return { outline: standardised(outline), height };
}

export function between(one: number, other: number, share: number): number {
  return one + (other - one) * share;
}

export function standardised(values: Float32Array): Outline {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  const centred = values.map((value) => value - mean);
  const length = Math.sqrt(likeness(centred, centred)) || 1;
  return centred.map((value) => value / length);
}

/** Their correlation, which is 1 if they are the same. */
export function likeness(one: Outline, other: Outline): number {
  let sum = 0;
  for (let at = 0; at < one.length; at++) sum += one[at] * other[at];
  return sum;
}

/** Its likeness to each sign, however that is written. */
export function likenesses(outline: Outline): Record<string, number> {
  written ??= Object.entries(STROKES).flatMap(([sign, ways]) =>
    ways.flatMap((way) => write(way).map((it): [string, Outline] => [sign, it])),
  );
  const best: Record<string, number> = {};
  for (const [sign, it] of written) best[sign] = Math.max(best[sign] ?? 0, likeness(outline, it));
  return best;
}

/** With each pen. */
function write(strokes: string): Outline[] {
  const margin = 8;
  const distances = new Float32Array(DOTS * DOTS).fill(Infinity);
  for (const stroke of strokes.split("/")) {
    const points = stroke.split(" ").map((point) => point.split(",").map((it) => +it + margin));
    points.slice(1).forEach(([toX, toY], at) => {
      const [x, y] = points[at];
      const [across, down] = [toX - x, toY - y];
      for (let dot = 0; dot < distances.length; dot++) {
        const dx = (dot % DOTS) - x;
        const dy = Math.floor(dot / DOTS) - y;
        const along = (dx * across + dy * down) / (across ** 2 + down ** 2);
        const share = Math.min(Math.max(along, 0), 1);
        const distance = Math.sqrt((dx - share * across) ** 2 + (dy - share * down) ** 2);
        distances[dot] = Math.min(distances[dot], distance);
      }
    });
  }
  return PEN_RADII.map((radius) => {
    const ink = distances.map((away) => Math.min(Math.max(0.5 + (radius - away) / 2, 0), 1));
    return glyphOf(ink).outline;
  });
}
