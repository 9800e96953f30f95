// What each tile looks like, and which look alike.

import { between, DOTS, type Glyph, glyphOf, likeness, standardised } from "./glyphs.ts";
import type { Lattice, Pixels } from "./lattice.ts";

/** Brightness, blueness and redness. The last two count for less, since JPEG smears them. */
export type Colour = [number, number, number];

/** A tile without what is drawn on it. */
export interface Surface {
  ground: Colour;
  /** How much brighter it gets at its top and left. In the classic look, only that is a cover. */
  shine: number;
}

export interface Look extends Surface {
  /** Absent if it is blank. */
  glyph?: Glyph & { colour: Colour; redness: number };
}

export interface Group extends Look {
  cells: number[];
}

const RIM = 5; // So many dots at each side may be a line, a gap or a bevel.
const FAINTEST_INK = 26;
const HUE_WEIGHT = 0.35;

export function colourOf(red: number, green: number, blue: number): Colour {
  const light = 0.3 * red + 0.59 * green + 0.11 * blue;
  return [light, HUE_WEIGHT * (blue - light), HUE_WEIGHT * (red - light)];
}

export function distance(one: Colour, other: Colour): number {
  return Math.sqrt((one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2 + (one[2] - other[2]) ** 2);
}

/** Under 1 for tiles of one kind. */
export function surfaceGap(one: Surface, other: Surface): number {
  return Math.max(distance(one.ground, other.ground) / 7, Math.abs(one.shine - other.shine) / 30);
}

/** Under 1 for tiles that show the same thing. */
export function gap(one: Look, other: Look): number {
  if (!one.glyph && !other.glyph) return surfaceGap(one, other);
  if (!one.glyph || !other.glyph) return Infinity;
  return Math.max(
    surfaceGap(one, other) / 2, // Ink bleeds into the ground.
    (1 - likeness(one.glyph.outline, other.glyph.outline)) / 0.06,
    distance(one.glyph.colour, other.glyph.colour) / 35,
    Math.abs(Math.log(one.glyph.height / other.glyph.height)) / 0.2,
  );
}

/** By cell. */
export function looksOf(pixels: Pixels, { xs, ys }: Lattice): Look[] {
  return ys.slice(1).flatMap((bottom, row) =>
    xs.slice(1).map((right, column) => {
      return lookOf(dotsOf(pixels, xs[column], ys[row], right - xs[column], bottom - ys[row]));
    }),
  );
}

/**
 * The largest first, or null if there are too many. Each tile joins the nearest group or founds
 * one, and then chooses again.
 */
export function groupsOf(looks: Look[], most: number): Group[] | null {
  let centres: Look[] = [];
  for (let round = 0; round < 2; round++) {
    const members = centres.map((): number[] => []);
    for (const [cell, look] of looks.entries()) {
      const gaps = centres.map((centre) => gap(look, centre));
      // The second time, the larger groups come first, and take in the splinters that they can.
      const chosen = round ? gaps.findIndex((it) => it < 0.7) : -1;
      const least = Math.min(...gaps);
      if (least < 1) members[chosen < 0 ? gaps.indexOf(least) : chosen].push(cell);
      else members[centres.push(look) - 1] = [cell];
      if (centres.length > (round ? most : 2 * most)) return null;
    }
    const sets = members.filter(({ length }) => length).sort((a, b) => b.length - a.length);
    centres = sets.map((cells) => groupOf(cells, looks));
  }
  return centres as Group[];
}

function groupOf(cells: number[], all: Look[]): Group {
  const looks = cells.map((cell) => all[cell]);
  const mean = (of: (look: Look) => number) =>
    looks.reduce((sum, look) => sum + of(look), 0) / looks.length;
  const meanColour = (of: (look: Look) => Colour) =>
    [0, 1, 2].map((part) => mean((look) => of(look)[part])) as Colour;
  const glyph = looks[0].glyph && {
    outline: standardised(
      looks[0].glyph.outline.map((_, at) => mean((it) => it.glyph!.outline[at])),
    ),
    height: mean((look) => look.glyph!.height),
    colour: meanColour((look) => look.glyph!.colour),
    redness: mean((look) => look.glyph!.redness),
  };
  return { cells, glyph, ground: meanColour((it) => it.ground), shine: mean((it) => it.shine) };
}

/** A tile, resampled to DOTS by DOTS. */
function dotsOf(pixels: Pixels, left: number, top: number, across: number, down: number): Colour[] {
  const { data, width, height } = pixels;
  const samples = Math.min(Math.ceil(across / DOTS / 2.2), 4); // Each way, for each dot.
  const places = (from: number, length: number, most: number) =>
    Array.from({ length: DOTS * samples }, (_, at) =>
      Math.min(Math.max(from + (length * (at + 0.5)) / (DOTS * samples) - 0.5, 0), most - 1.001),
    );
  const [xs, ys] = [places(left, across, width), places(top, down, height)];
  const dots = EVERY_DOT.map((): Colour => [0, 0, 0]);
  const share = 1 / samples ** 2;
  for (let row = 0; row < ys.length; row++) {
    const y = ys[row] | 0;
    for (let column = 0; column < xs.length; column++) {
      const x = xs[column] | 0;
      const at = 4 * (y * width + x);
      const right = xs[column] - x;
      const lower = ys[row] - y;
      const colour = colourOf(
        bilinear(data, at, 4 * width, right, lower),
        bilinear(data, at + 1, 4 * width, right, lower),
        bilinear(data, at + 2, 4 * width, right, lower),
      );
      const dot = dots[((row / samples) | 0) * DOTS + ((column / samples) | 0)];
      for (let part = 0; part < 3; part++) dot[part] += share * colour[part];
    }
  }
  return dots;
}

function bilinear(data: Pixels["data"], at: number, stride: number, right: number, lower: number) {
  const upper = between(data[at], data[at + 4], right);
  return between(upper, between(data[at + stride], data[at + stride + 4], right), lower);
}

/** How far a dot is from the tile's nearest side. */
function depthOf(dot: number): number {
  const [x, y] = [dot % DOTS, Math.floor(dot / DOTS)];
  return Math.min(x, y, DOTS - 1 - x, DOTS - 1 - y);
}

const EVERY_DOT = [...Array(DOTS * DOTS).keys()];
const RING = EVERY_DOT.filter((dot) => depthOf(dot) === RIM);
const INSIDE = EVERY_DOT.filter((dot) => depthOf(dot) >= RIM - 2); // Some numbers are this tall.
const MIDDLE = EVERY_DOT.filter((dot) => depthOf(dot) >= RIM + 4);

function lookOf(dots: Colour[]): Look {
  const median = (some: number[]) =>
    [0, 1, 2].map(
      (part) => new Float32Array(some.map((dot) => dots[dot][part])).sort()[some.length >> 1],
    ) as Colour;
  const glyph = glyphOn(dots, median(RING));
  const ground = median(glyph ? RING : MIDDLE);
  const brightestLine = (step: number, stride: number) => {
    const lines = new Float32Array(RIM);
    for (let depth = 0; depth < RIM; depth++) {
      for (let along = DOTS / 4; along < (3 * DOTS) / 4; along++) {
        lines[depth] += dots[depth * step + along * stride][0] / (DOTS / 2);
      }
    }
    return Math.max(...lines);
  };
  const shine = Math.min(brightestLine(1, DOTS), brightestLine(DOTS, 1)) - ground[0];
  return { ground, shine, glyph };
}

function glyphOn(dots: Colour[], ground: Colour): Look["glyph"] {
  const away = new Float32Array(DOTS * DOTS);
  for (const dot of MIDDLE) away[dot] = distance(dots[dot], ground);
  const inked = MIDDLE.filter((dot) => away[dot] > FAINTEST_INK / 2);
  const boldest = inked.sort((one, other) => away[other] - away[one]).slice(0, 16);
  const grain = new Float32Array(RING.map((dot) => distance(dots[dot], ground))).sort();
  // A texture or a gradient shows round the rim as well.
  if (!(away[boldest[7]] > Math.max(FAINTEST_INK, 4 * grain[RING.length >> 1]))) return;
  const colour = [0, 1, 2].map(
    (part) => boldest.reduce((sum, dot) => sum + dots[dot][part], 0) / boldest.length,
  ) as Colour;

  // How far each dot is on the way from the ground to that colour. A halo goes the other way.
  const [a, b, c] = colour.map((part, at) => (part - ground[at]) / distance(colour, ground) ** 2);
  const shares = new Float32Array(DOTS * DOTS);
  for (const dot of INSIDE) {
    const it = dots[dot];
    shares[dot] = a * (it[0] - ground[0]) + b * (it[1] - ground[1]) + c * (it[2] - ground[2]);
  }
  // Ink spreads from the middle, and so leaves out the shadow of a bevel.
  const ink = new Float32Array(DOTS * DOTS);
  const reached = new Set(inked.filter((dot) => shares[dot] > 0.35));
  for (const dot of reached) {
    ink[dot] = Math.min(Math.max((shares[dot] - 0.15) / 0.7, 0), 1);
    if (shares[dot] > 0.35) for (const step of [-DOTS, -1, 1, DOTS]) reached.add(dot + step);
  }
  const redness = Math.max(...inked.map((dot) => dots[dot][2])) - ground[2];
  return { ...glyphOf(ink), colour, redness };
}
