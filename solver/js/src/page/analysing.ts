// What the page's editor says about a position.

import { timelineOf } from "../advice.ts";
import { brief, codeOf } from "../checks.ts";
import * as engine from "../engine/calls.ts";
import { COVERED, REASONS } from "../engine/interface.ts";
import { GaveUpError, InputError } from "../errors.ts";
import { isCovered, readPosition } from "../position.ts";
import { textOf } from "../rows.ts";
import { Shape } from "../shape.ts";
import { geometryOf, LONGEST_SIDE } from "./geometry.ts";
import { questionOf, stepOf } from "./solving.ts";

/** The position of a link. Whether any layout fits it is for `analyse` to say. */
export function position(link: Link): Seen {
  for (const key in link) codeOf(key, "link option", ["position", "mines", "shape"]);
  if (!/^\d{0,9}$/.test(link.mines ?? "")) {
    throw new InputError(`The mine total must be a whole number, not ${brief(link.mines)}.`);
  }
  return seenIn(link.position.split("/"), link.mines ? +link.mines : null, link.shape);
}

export function seenIn(rows: unknown, mines: number | null, kind: unknown): Seen {
  const { shape, view } = readPosition({ view: rows, shape: kind });
  if (Math.max(shape.width, shape.height) > LONGEST_SIDE) {
    throw new InputError(
      `${shape} is too large: the editor holds up to ${LONGEST_SIDE}x${LONGEST_SIDE}.`,
    );
  }
  if (!shape.numbers().length) throw new InputError("The position has only holes.");
  return { faces: textOf(shape, view, "HSF"), width: shape.width, kind: shape.kind, mines };
}

export function geometry({ faces, width, kind }: Seen): Puzzle["shape"] {
  const holes = Uint8Array.from(faces, (face) => +(face === "~"));
  return geometryOf(new Shape(width, faces.length / width, kind, holes));
}

export function analyse(seen: Seen): Analysis {
  try {
    const question = questionOf(seen);
    const chances = seen.mines === null ? null : chancesIfCountable(question);
    if (!chances) return engine.deduce(question);
    const having = (chance: number) =>
      question.position.shape.numbers((at) => chances[at] === chance);
    return { safe: having(0), mines: having(1), chances };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const cells = (error.clues ?? []).map(([row, column]) => row * seen.width + column);
    return { safe: [], mines: [], clash: { cells, text: error.message } };
  }
}

/** A tangle that is too large to count can still be settled. */
function chancesIfCountable(question: engine.Question): Chances | null {
  try {
    return engine.probabilities({ ...question, seconds: question.seconds / 4 });
  } catch (error) {
    if (error instanceof GaveUpError) return null;
    throw error;
  }
}

export function guess(seen: Seen): Guess {
  const { row, column, reason, safety, winChance } = engine.guess(questionOf(seen));
  return { cell: row * seen.width + column, safety, winChance, reason: REASONS[reason + 1] };
}

/** The steps to a cell, or else two layouts that differ there. With no cell, the easiest steps. */
export function why({ cell, ...seen }: Seen & { cell?: Cell }): Reasons {
  const question = questionOf(seen);
  const { shape, view } = question.position;
  const found =
    cell === undefined
      ? { ...engine.hint(question), layouts: [] }
      : engine.hintCell(question, cell);
  const timeline = timelineOf(question, found);
  return {
    cell: cell ?? found.proofs.at(-1)!.safe[0],
    steps: found.proofs.map((proof, place) => stepOf(proof, timeline, place)),
    layouts: found.layouts.map((numbers) =>
      shape.numbers((at) => isCovered(view[at]) && numbers[at] === COVERED),
    ),
  };
}
