// The page's hints, chances and proofs.

import { timelineOf } from "../advice.ts";
import { numbersInPlay, readBoard } from "../board.ts";
import { DEFAULT_SECONDS } from "../checks.ts";
import * as engine from "../engine/calls.ts";
import { CHECK_FLAGS, FLAG, TRUST_FLAGS } from "../engine/interface.ts";
import { readPosition } from "../position.ts";
import { Shape } from "../shape.ts";
import { named, safeOrMines } from "../wording/phrases.ts";
import { narrate } from "../wording/sentences.ts";
import type { Timeline } from "../wording/setting.ts";
import { diagramOf } from "./diagrams.ts";

/** The next step for a player. On paper, the marks that are given must all be right. */
export function hint(seen: Seen): Hint {
  const { paper = false } = seen;
  const question = { ...questionOf(seen), paper, flags: paper ? TRUST_FLAGS : CHECK_FLAGS };
  const found = engine.hint(question);
  const { proofs, wrongFlags: wrong } = found;
  if (proofs.length) return { step: stepOf(proofs[0], timelineOf(question, found), 0), wrong };

  const { shape, view, total } = question.position;
  const mines = engine.deduce(question).mines.filter((cell) => view[cell] !== FLAG);
  let text = "No cell can be proved to be safe.";
  if (mines.length) text += ` ${named(shape, mines)} must be ${safeOrMines(mines.length, true)}.`;
  if (total === null) text += "\nThe mine total is not told, so this is from the clues alone.";
  return { step: null, wrong, text };
}

export function chances(seen: Seen): Chances {
  return engine.probabilities(questionOf(seen));
}

/** The proof of a board that `make` made, and so one that is no-guess. */
export function prove({ layout, width, kind, start, givens, paper }: Made): ProofData {
  const shape = new Shape(width, layout.length / width, kind);
  const rows = shape.inRows(layout.replaceAll("S", "."));
  const beginning = start === null ? shape.cells(givens) : shape.cell(start);
  const board = readBoard({ rows, shape: kind, start: beginning, paper });
  const { proofs, knownAfter } = engine.explain(board, DEFAULT_SECONDS);
  const numbers = numbersInPlay(board);
  const timeline = { shape, total: board.mines, numbers, knownAfter, paper, unprovedFlags: [] };
  return {
    steps: proofs.map((proof, place) => stepOf(proof, timeline, place)),
    conclusion: paper
      ? "Every cell is decided, so the solution is unique."
      : "Every safe cell is open, with no guess.",
    layouts: [],
  };
}

export function questionOf({ faces, width, kind, mines }: Seen): engine.Question {
  const view = new Shape(width, faces.length / width, kind).inRows(faces);
  const position = readPosition({ view, shape: kind, mines });
  return { position, flags: CHECK_FLAGS, seconds: DEFAULT_SECONDS };
}

export function stepOf(proof: engine.Proof, timeline: Timeline, place: number): Step {
  const { clues, usesTotal, safe, mines, pattern } = proof;
  const parts = narrate(proof, timeline, place).map(({ text, group }, at, all) =>
    // If there is one part, the step's own picture says it all.
    all.length === 1 ? { text } : { text, group, diagram: diagramOf(all, at, timeline.shape) },
  );
  return { clues, total: usesTotal, safe, mines, pattern, parts };
}
