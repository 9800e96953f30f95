// Reads the position in a screenshot: `lattice` finds the cells, `tiles` groups those that look
// alike, and `naming` says what each group is.

import { InputError } from "../../errors.ts";
import { Shape } from "../../shape.ts";
import { LONGEST_SIDE } from "../geometry.ts";
import { likenesses } from "./glyphs.ts";
import { findLattice, type Pixels } from "./lattice.ts";
import { namesOf } from "./naming.ts";
import { gap, groupsOf, type Look, looksOf } from "./tiles.ts";

const MOST_PIXELS = 12e6; // A larger picture is shrunk.
const MOST_GROUPS = 80;
const NOT_A_GAME =
  "This does not look like a game of Minesweeper. It must be a screenshot, not a photo.";

export async function screenshot(file: Blob): Promise<Reading> {
  const picture = await createImageBitmap(file).catch(() => {
    throw new InputError("This browser cannot read that picture. Save it as PNG or JPEG.");
  });
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (picture.width * picture.height)));
  const [width, height] = [picture.width, picture.height].map((it) => Math.ceil(it * scale));
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
  pen.imageSmoothingQuality = "high";
  pen.fillStyle = "white"; // Under what is transparent.
  pen.fillRect(0, 0, width, height);
  pen.drawImage(picture, 0, 0, picture.width * scale, picture.height * scale);
  picture.close();
  const { xs, ys, ...rest } = readPixels(pen.getImageData(0, 0, width, height));
  return { ...rest, xs: xs.map((x) => x / scale), ys: ys.map((y) => y / scale) };
}

export function readPixels(pixels: Pixels): Reading {
  const lattice = findLattice(pixels);
  const { xs, ys, hidden, isCut, touchesEdge } = lattice;
  const shape = new Shape(xs.length - 1, ys.length - 1, "grid");
  if (Math.max(shape.width, shape.height) > LONGEST_SIDE) {
    throw new InputError(`The grid in this picture is ${shape}, which is too large to read.`);
  }
  const looks = looksOf(pixels, lattice);
  const groups = groupsOf(looks, MOST_GROUPS);
  if (!groups) throw new InputError(NOT_A_GAME);
  const { names, beyond } = namesOf(groups, shape, hidden);
  const isNumber = (at: number) => groups[at].glyph && /\d/.test(names[at].face);
  if (!names.some((_, at) => isNumber(at))) {
    throw new InputError("This picture has a grid, but no numbers could be read on it.");
  }
  // One number might be misread.
  if (isCut || beyond > +!touchesEdge) {
    throw new InputError(
      "The board in this picture is cut off, partly covered or not straight. " +
        "Take a screenshot of all of it. A photo cannot be read.",
    );
  }

  /** Whether a tile of a sure group might, by its own looks, belong elsewhere. */
  function isStray(look: Look, at: number): boolean {
    const [{ face }, own] = [names[at], gap(look, groups![at])];
    const others = groups!.filter((_, other) => names[other].face !== face);
    if (others.some((other) => gap(look, other) < Math.max(0.8, 1.8 * own))) return true;
    const sign = isNumber(at) && likenesses(look.glyph!.outline);
    return Boolean(sign && Math.max(...Object.values(sign)) > sign[face] + 0.02);
  }

  // The sure groups of one name become one. Each other is left by itself, for the user to name.
  const [sure, doubtful] = [new Map<Face, Cell[]>(), [] as Reading["groups"]];
  groups.forEach(({ cells }, at) => {
    const { face, isSure } = names[at];
    const strays = new Set(
      isSure ? cells.filter((it) => hidden[it] || isStray(looks[it], at)) : cells,
    );
    if (strays.size) doubtful.push({ face, cells: [...strays], isSure: false });
    sure.set(face, [...(sure.get(face) ?? []), ...cells.filter((cell) => !strays.has(cell))]);
  });
  if (2 * doubtful.filter(({ cells }) => cells.length === 1).length > shape.size) {
    throw new InputError(NOT_A_GAME);
  }
  const inOrder = [..."HF012345678"].map((face) => ({
    face,
    cells: sure.get(face) ?? [],
    isSure: true,
  }));
  return { xs, ys, touchesEdge, groups: [...doubtful, ...inOrder.filter((it) => it.cells.length)] };
}
