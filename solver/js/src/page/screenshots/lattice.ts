// Finds a board in a picture, as the largest block of equal squares that have lines between them.
//
// Long straight edges are added up along each axis. Where the sums repeat, they suggest a pitch.
// For each such pitch, lines are followed across the picture, and every square between them is
// asked whether it has sides. Nothing here knows what a tile looks like.

import { InputError } from "../../errors.ts";

/** As in `ImageData`: four bytes a pixel. */
export type Pixels = Pick<ImageData, "data" | "width" | "height">;

export interface Lattice {
  /** In pixels, where each column and each row begins, and where the last ends. */
  xs: number[];
  ys: number[];
  /** By cell: whether its sides are missing, as when something lies over it. */
  hidden: boolean[];
  /** Whether its lines go on past its last whole cells. */
  isCut: boolean;
  /** If so, there may be more of the board than the picture shows. */
  touchesEdge: boolean;
}

/** The picture's brightness as one axis sees it. Its lines cross it, and run along the other. */
interface Axis {
  light: Uint8Array;
  length: number;
  breadth: number;
  /** From one pixel to the next, across the lines and along them. */
  step: number;
  stride: number;
}

/** Lines that have been followed along an axis, and the first and last that belong to the board. */
interface Ruling {
  axis: Axis;
  pitch: number;
  lines: number[];
  first: number;
  last: number;
}

const LEAST_PITCH = 9;
const LEAST_SIDE = 4; // In cells.
const PITCHES_TRIED = 5; // From each axis.
const MOST_SEEDS = 3;
const FAINTEST_LINE = 4; // Of 255. JPEG's own blocks are fainter.
const SAMPLES_A_SIDE = 8;

export function findLattice(pixels: Pixels): Lattice {
  const axes = axesOf(pixels);
  const sums = axes.map((axis) => edgeSums(axis, 0, axis.breadth));
  let best: { rulings: Ruling[]; worth: number } | undefined;
  for (const pitches of likelyPitches(sums)) {
    const [xs, ys] = axes.map((axis, at) => rulingsOf(axis, sums[at], pitches[at]));
    for (const rulings of xs.flatMap((x) => ys.map((y) => [{ ...x }, { ...y }]))) {
      // Twice the pitch fits as well, with a quarter of the cells. Chance makes a few small ones.
      const worth = narrowToBoard(rulings[0], rulings[1]) * pitches[0];
      const isLarge = rulings.every(({ first, last }) => last - first >= LEAST_SIDE);
      if (isLarge && worth > (best?.worth ?? 0)) best = { rulings, worth };
    }
  }
  if (!best) {
    throw new InputError(
      "No grid of square cells was found in this picture. It must be a screenshot, not a photo.",
    );
  }
  const [x, y] = best.rulings.map((it, at, both) => evened(it, centred(it, both[1 - at])));
  while ([-1, 1].some((way) => grow(x, y, way) || grow(y, x, way)));
  const ends = [-1, 1].flatMap((way) => [endOf(x, y, way), endOf(y, x, way)]);
  const hidden = sidesOfCells(x, y).flatMap((row) => row.map((sides) => sides < 3));
  return {
    xs: x.lines,
    ys: y.lines,
    hidden,
    isCut: ends.includes("cut"),
    touchesEdge: ends.includes("edge"),
  };
}

function axesOf({ data, width, height }: Pixels): Axis[] {
  const light = new Uint8Array(width * height);
  for (let at = 0; at < light.length; at++) {
    light[at] = (77 * data[4 * at] + 150 * data[4 * at + 1] + 29 * data[4 * at + 2]) >> 8;
  }
  return [
    { light, length: width, breadth: height, step: 1, stride: width },
    { light, length: height, breadth: width, step: width, stride: 1 },
  ];
}

/** How much edge lies across the axis at each pixel. A faint one counts nearly as much as any. */
function edgeSums(axis: Axis, from: number, to: number): Float32Array {
  const { light, length, breadth, step, stride } = axis;
  const [first, end] = [Math.max(0, Math.floor(from)), Math.min(to, breadth)];
  const sums = new Float32Array(length);
  const [old, older] = [new Int16Array(length), new Int16Array(length)];
  for (let along = first; along < end; along += 3) {
    for (let place = 1; place < length - 1; place++) {
      const at = place * step + along * stride;
      const rise = light[at + step] - light[at - step];
      const lasting = Math.max(
        Math.min(older[place], old[place], rise),
        -Math.max(older[place], old[place], rise),
      );
      if (lasting >= FAINTEST_LINE) sums[place] += Math.min(lasting, 16);
      older[place] = old[place];
      old[place] = rise;
    }
  }
  return sums;
}

/** Pairs of pitches, across and down, that are nearly equal. */
function likelyPitches(sums: Float32Array[]): number[][] {
  const most = Math.min(...sums.map(({ length }) => length)) / LEAST_SIDE + 1;
  const ranked = sums.map((each) => byRepetition(each, most));
  const isNear = (one: number, other: number) => Math.abs(one / other - 1) < 0.08;
  const pairs: number[][] = [];
  for (const pitches of ranked) {
    const tried: number[] = [];
    for (const pitch of pitches) {
      if (tried.length === PITCHES_TRIED || tried.some((it) => isNear(it, pitch))) continue;
      tried.push(pitch);
      const pair = ranked.map((each) => each.find((it) => isNear(it, pitch))!);
      if (!pairs.some((other) => `${other}` === `${pair}`)) pairs.push(pair);
    }
  }
  return pairs;
}

/** Every pitch, in order of the sums' autocorrelation at its first four multiples. */
function byRepetition(sums: Float32Array, most: number): number[] {
  const roots = sums.map(Math.sqrt); // Or a window's tall frame would outweigh a small board.
  const usual = blurred(roots, LEAST_PITCH);
  const peaks = roots.map((root, at) => root - usual[at]);
  const matches = new Float32Array(Math.ceil(4 * most) + 2).map((_, lag) => {
    let match = 0;
    for (let at = lag; at < peaks.length; at++) match += peaks[at] * peaks[at - lag];
    return match;
  });
  const matchAt = (lag: number) =>
    matches[Math.floor(lag)] * (1 - (lag % 1)) + matches[Math.floor(lag) + 1] * (lag % 1);
  const scored = [];
  for (let pitch = LEAST_PITCH; pitch <= most; pitch += 1 / 8) {
    scored.push({ pitch, score: [1, 2, 3, 4].reduce((sum, it) => sum + matchAt(it * pitch), 0) });
  }
  return scored.sort((one, other) => other.score - one.score).map(({ pitch }) => pitch);
}

/** By a parabola, under which two edges make one bump with its top between them. */
function blurred(values: Float32Array, reach: number): Float32Array {
  return values.map((_, at) => {
    let sum = 0;
    for (let away = -Math.floor(reach); away <= reach; away++) {
      sum += (values[at + away] ?? 0) * (1 - (away / reach) ** 2);
    }
    return (0.75 * sum) / reach;
  });
}

/** Each is followed from a place where lines stand out. Text may do so more than a small board. */
function rulingsOf(axis: Axis, sums: Float32Array, pitch: number): Ruling[] {
  const bumps = blurred(sums, Math.max(2, pitch / 4)).map(Math.sqrt); // A bevel's edges become one.
  const heightAt = (place: number) => bumps[Math.floor(place)] ?? 0;
  const clarity = bumps.map((_, at) => {
    let sum = 0;
    for (let line = at + 0.5 - 2 * pitch; line < at + 2.5 * pitch; line += pitch) {
      sum += heightAt(line) - Math.min(heightAt(line - pitch / 2), heightAt(line + pitch / 2));
    }
    return sum;
  });
  const rulings: Ruling[] = [];
  // The finer the pitch, the more squares each try has to look at.
  while (rulings.length < Math.min(pitch / 16, MOST_SEEDS)) {
    const seed = clarity.indexOf(clarity.reduce((most, it) => Math.max(most, it))) + 0.5;
    const lines = follow(seed, pitch, axis.length, heightAt);
    rulings.push({ axis, pitch, lines, first: 0, last: lines.length - 1 });
    for (const line of lines)
      clarity.fill(-Infinity, Math.max(0, line - pitch / 6), line + pitch / 6);
  }
  return rulings;
}

/** One line at a time, since some games' cells differ by a pixel. */
function follow(seed: number, pitch: number, length: number, heightAt: (at: number) => number) {
  const [lines, slack, overhang] = [[seed], Math.max(1, pitch / 32), pitch / 6];
  for (const way of [-1, 1]) {
    for (let line = seed + way * pitch; ; line += way * pitch) {
      const options = [line, line - slack, line + slack];
      line = options.reduce((best, it) => (heightAt(it) > heightAt(best) ? it : best));
      if (line < -overhang || line > length + overhang) break;
      lines.push(line);
    }
  }
  return lines.sort((a, b) => a - b);
}

/** Whether an edge of one steady strength runs near this place, all the way along a stretch. */
function hasLine({ axis, pitch }: Ruling, place: number, from: number, to: number): boolean {
  const { light, length, step, stride } = axis;
  const reach = 1 + pitch / 10;
  const gap = (to - from) / (SAMPLES_A_SIDE - 1);
  for (let at = Math.max(1, Math.floor(place - reach)); at < place + reach; at++) {
    if (at > length - 2) break;
    let sum = 0;
    let squares = 0;
    for (let sample = 0; sample < SAMPLES_A_SIDE; sample++) {
      const pixel = at * step + Math.floor(from + sample * gap) * stride;
      const rise = light[pixel + step] - light[pixel - step];
      sum += rise;
      squares += rise * rise;
    }
    const mean = Math.abs(sum) / SAMPLES_A_SIDE;
    if (mean >= FAINTEST_LINE && squares / SAMPLES_A_SIDE < 1.25 * mean * mean) return true;
  }
  return false;
}

/** Along one line, whether each cell has it as a side. The picture's own edge counts as one. */
function sidesOn(ruling: Ruling, place: number, { lines, pitch }: Ruling): boolean[] {
  const isEdge = Math.min(place, ruling.axis.length - place) < 1 + ruling.pitch / 10;
  const corner = pitch / 5; // It may be rounded.
  return lines
    .slice(1)
    .map((end, at) => isEdge || hasLine(ruling, place, lines[at] + corner, end - corner));
}

/** By row and column, how many of its four sides each square has. */
function sidesOfCells(x: Ruling, y: Ruling): number[][] {
  const upright = x.lines.map((line) => sidesOn(x, line, y));
  const level = y.lines.map((line) => sidesOn(y, line, x));
  return level
    .slice(1)
    .map((below, row) =>
      below.map((it, at) => +it + +level[row][at] + +upright[at][row] + +upright[at + 1][row]),
    );
}

/** Sets the first and last lines to those of the best block, by Kadane's method. Gives its worth. */
function narrowToBoard(x: Ruling, y: Ruling): number {
  const worths = sidesOfCells(x, y).map((row) => row.map((sides) => (sides < 3 ? -1 : 1)));
  let best = 0;
  for (let top = 0; top < worths.length; top++) {
    if (!worths[top].includes(1)) continue;
    const columns = new Int32Array(x.lines.length - 1);
    for (let bottom = top; bottom < worths.length; bottom++) {
      for (let right = 0, left = 0, sum = 0; right < columns.length; right++) {
        if (sum <= 0) left = right;
        sum = Math.max(sum, 0) + (columns[right] += worths[bottom][right]);
        if (sum <= best) continue;
        [best, x.first, x.last, y.first, y.last] = [sum, left, right + 1, top, bottom + 1];
      }
    }
  }
  return best;
}

/** The board's lines, each moved to the middle of the edges near it. Only the board's count now. */
function centred({ axis, lines, first, last, pitch }: Ruling, other: Ruling): number[] {
  const sums = edgeSums(axis, other.lines[other.first], other.lines[other.last]);
  return lines.slice(first, last + 1).map((line) => {
    for (let round = 0; round < 4; round++) {
      let [weights, pull] = [1e-9, 0];
      for (let at = Math.floor(line - pitch / 4); at < line + pitch / 4; at++) {
        const away = at + 0.5 - line;
        const weight = (sums[at] ?? 0) * Math.max(0, 1 - ((4 * away) / pitch) ** 4);
        weights += weight;
        pull += weight * away;
      }
      line += pull / weights;
    }
    return line;
  });
}

/** With these lines, each put in step with the inner ones near it, by least squares. */
function evened(ruling: Ruling, found: number[]): Ruling {
  const lines = found.map((_, at) => {
    const from = Math.max(1, Math.min(at - 4, found.length - 10));
    const near = found.slice(from, Math.min(from + 9, found.length - 1));
    const middle = (near.length - 1) / 2;
    const total = (term: (line: number, away: number) => number) =>
      near.reduce((sum, line, place) => sum + term(line, place - middle), 0);
    const slope = total((line, away) => line * away) / total((_, away) => away * away);
    return total((line) => line) / near.length + slope * (at - from - middle);
  });
  return { ...ruling, lines, first: 0, last: lines.length - 1 };
}

function isMost(found: boolean[]): boolean {
  return 2 * found.filter(Boolean).length > found.length;
}

/** Takes in one more line of cells, if they are there. The first, rougher lines can miss the last. */
function grow(ruling: Ruling, other: Ruling, way: number): boolean {
  const { lines, pitch, axis } = ruling;
  const [end, inner] = way < 0 ? lines : [lines.at(-1)!, lines.at(-2)!];
  const next = 2 * end - inner;
  if (next < 0 || next > axis.length) return false;
  const [from, to] = [end + (way * pitch) / 5, next - (way * pitch) / 5];
  const between = other.lines.slice(1, -1).map((line) => hasLine(other, line, from, to));
  if (!isMost(between) || !isMost(sidesOn(ruling, next, other))) return false;
  lines[way < 0 ? "unshift" : "push"](next);
  ruling.last++;
  return true;
}

/** How the board ends on one side. It is cut if its lines go on, or if its last cells stop short. */
function endOf(ruling: Ruling, other: Ruling, way: number): "whole" | "edge" | "cut" {
  const { lines, pitch, axis } = ruling;
  const end = way < 0 ? lines[0] : lines[ruling.last];
  const room = (way < 0 ? end : axis.length - end) - 1;
  if (room < pitch / 5) return "edge";
  const [from, to] = [end + (way * pitch) / 6, end + way * Math.min(room, 0.4 * pitch)];
  const goesOn = other.lines.slice(1, -1).map((line) => hasLine(other, line, from, to));
  return isMost(goesOn) || !isMost(sidesOn(ruling, end, other)) ? "cut" : "whole";
}
