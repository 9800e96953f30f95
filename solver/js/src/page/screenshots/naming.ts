// Names each group of tiles: covered, flagged or a number.
//
// A naming has a cost: for each group that does not look like its name, and for each number that
// the naming makes impossible. The cheapest is taken. A group is sure only if it looks like its
// name, and every other name for it would cost clearly more.

import type { Shape } from "../../shape.ts";
import { clueCounter, isCover } from "./clues.ts";
import { likeness, likenesses } from "./glyphs.ts";
import { colourOf, distance, type Group, surfaceGap } from "./tiles.ts";

export interface Name {
  face: Face;
  isSure: boolean;
}

/** What each face would cost a group, by its looks alone. */
type Costs = Map<Face, number>;

const PER_UNLIKENESS = 25;
const PER_BROKEN_CLUE = 3;
const AT_ODDS = 3;
const UNUSUAL_COLOUR = 1;
const UNKNOWN_SIGN = 9; // Flags come in too many shapes to list, so any sign may be one.
const CLEAR_MARGIN = 2;
const LEAST_LIKENESS = 0.78;
const RED = 18;
const PLAIN_LIKENESS = 0.85;
const [FEW, MANY] = [3, 10];

// The colours that most games give to the numbers from 1.
// prettier-ignore
const USUAL_COLOURS = [
  [20, 40, 235], [15, 125, 25], [235, 20, 20], [15, 15, 128],
  [128, 12, 12], [5, 125, 128], [15, 15, 20], [115, 118, 125],
].map(([red, green, blue]) => colourOf(red, green, blue));

/** `beyond` is how many numbers at the board's edge need a mine outside it. */
export function namesOf(
  groups: Group[],
  shape: Shape,
  hidden: boolean[],
): { names: Name[]; beyond: number } {
  const signs = groups.map(({ glyph }) => glyph && likenesses(glyph.outline));
  const costs = costsOf(groups, signs);
  const kin = groups.map((group) =>
    groups.findIndex((other) => other !== group && surfaceGap(group, other) < 1),
  );
  const isOdd = groups.map(({ cells }, at) => {
    const isUnknown = signs[at] && Math.max(...Object.values(signs[at])) < PLAIN_LIKENESS;
    return (
      (isUnknown && cells.length < MANY) ||
      2 * cells.filter((it) => hidden[it]).length > cells.length
    );
  });
  const brokenBy = clueCounter(groups, shape, isOdd);
  /** Tiles with one surface are all covered or all open, and most games have one kind of cover. */
  function isAtOdds(faces: Face[], at: number): boolean {
    if (kin[at] >= 0) return isCover(faces[at]) !== isCover(faces[kin[at]]);
    return isCover(faces[at]) && faces.some((face, other) => other !== at && isCover(face));
  }

  const costOfLooks = (faces: Face[]) =>
    faces.reduce((sum, it, at) => sum + costs[at].get(it)! + AT_ODDS * +isAtOdds(faces, at), 0);
  /** Past the limit, it need not be exact. */
  const costOf = (faces: Face[], limit: number) => {
    const cost = costOfLooks(faces);
    return cost >= limit ? cost : cost + PER_BROKEN_CLUE * brokenBy(faces, true);
  };

  // Of the blank groups, the largest is first taken to be covered, and then to be open.
  const likeliest = costs.map((each) => [...each].sort((a, b) => a[1] - b[1])[0][0]);
  const largestBlank = groups.find(({ glyph }) => !glyph);
  const start = groups.map((group, at) =>
    group.glyph ? likeliest[at] : surfaceGap(group, largestBlank!) < 2 ? "H" : "0",
  );
  const [[faces, cost]] = [start, turnedOver(start, groups)]
    .map((first): [Face[], number] => {
      let [best, least] = [first, costOf(first, Infinity)];
      for (let last; last !== best; ) {
        for (const other of neighboursOf((last = best), groups, costs)) {
          const cost = costOf(other, least);
          if (cost < least) [best, least] = [other, cost];
        }
      }
      return [best, least];
    })
    .sort((one, other) => one[1] - other[1]);

  const limit = cost + CLEAR_MARGIN;
  const rivals = [...neighboursOf(faces, groups, costs)].filter((it) => costOf(it, limit) < limit);
  const largest = (test: RegExp) => groups.find((it, at) => it.glyph && test.test(faces[at]))!;
  const broken = brokenBy(faces, false);

  function looksRight({ glyph, cells }: Group, at: number): boolean {
    const [face, sign] = [faces[at], signs[at]!];
    if (isOdd[at] && face !== "F") return false;
    if (cells.length < FEW && (isAtOdds(faces, at) || (!glyph && kin[at] < 0))) return false;
    if (!glyph) return kin[at] < 0 || !isAtOdds(faces, at);
    if (face === "H") return false;
    if (face === "F") {
      const isFlag = sign.F > Math.max(0.65, sign["*"]) || glyph.redness > RED;
      const isUsual = likeness(glyph.outline, largest(/F/).glyph!.outline) > 0.85;
      return isFlag && isUsual;
    }
    // A number of another size is something else, such as a percentage.
    const isOfSize = Math.abs(Math.log(glyph.height / largest(/\d/).glyph!.height)) < 0.25;
    // The numbers speak for a name only if they all fit. Otherwise the fault may be elsewhere.
    const isClear = [...costs[at]].every(
      ([other, cost]) =>
        other === face || cost > costs[at].get(face)! + CLEAR_MARGIN * Math.sign(broken),
    );
    const isOfColour = distance(glyph.colour, largest(new RegExp(face)).glyph!.colour) < 35;
    return isOfSize && isOfColour && isClear && sign[face] > LEAST_LIKENESS;
  }

  const names = groups.map((group, at) => ({
    face: faces[at],
    isSure: looksRight(group, at) && rivals.every((rival) => rival[at] === faces[at]),
  }));
  return { names, beyond: broken - brokenBy(faces, true) };
}

function costsOf(groups: Group[], signs: (Record<string, number> | undefined)[]): Costs[] {
  const byShape = signs.map((sign, at): Costs => {
    if (!sign) return new Map([..."H0"].map((face) => [face, 0]));
    const cost = (name: string) => PER_UNLIKENESS * (1 - sign[name]);
    const costs = new Map([..."012345678"].map((digit) => [digit, cost(digit)]));
    // A number has one colour, and most flags have red and another.
    const { redness, colour } = groups[at].glyph!;
    const isPartlyRed = redness > RED && redness > 2 * (colour[2] - groups[at].ground[2]);
    const asFlag = Math.min(cost("F"), cost("*"), isPartlyRed ? 0 : UNKNOWN_SIGN);
    return costs.set("H", cost("?")).set("F", asFlag);
  });
  const digitsByColour = groups.map(({ glyph }) => {
    const away = USUAL_COLOURS.map((usual) => (glyph ? distance(glyph.colour, usual) : 0));
    return `${1 + away.indexOf(Math.min(...away))}`;
  });
  // Colours count only in a game whose 1 and 2 have the usual ones.
  const isUsual = (digit: string) =>
    signs.some((sign, at) => sign && sign[digit] > LEAST_LIKENESS && digitsByColour[at] === digit);
  if (!isUsual("1") || !isUsual("2")) return byShape;
  return byShape.map((costs, at) => {
    const isOff = (face: Face) => signs[at] && !isCover(face) && face !== digitsByColour[at];
    return new Map([...costs].map(([it, cost]) => [it, cost + (isOff(it) ? UNUSUAL_COLOUR : 0)]));
  });
}

/** The namings that are one change away. */
function* neighboursOf(faces: Face[], groups: Group[], costs: Costs[]): Generator<Face[]> {
  for (const [at, options] of costs.entries()) {
    for (const face of options.keys()) {
      if (face !== faces[at]) yield faces.map((old, place) => (place === at ? face : old));
    }
  }
  yield turnedOver(faces, groups);
}

/** With every blank cover as an open zero, and the reverse. */
function turnedOver(faces: Face[], groups: Group[]): Face[] {
  return faces.map((face, at) => (groups[at].glyph ? face : face === "H" ? "0" : "H"));
}
