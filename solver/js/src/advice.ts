// `hint`, `deduce`, `probabilities` and `best_guess`.

import type * as api from "../noguess.d.ts";
import { boardOf, hasStart, readBoard, recordOfBoard } from "./board.ts";
import { isSet, optionsIn, secondsIn, trueOrFalse } from "./checks.ts";
import * as engine from "./engine/calls.ts";
import {
  BLANK,
  CHECK_FLAGS,
  COVERED,
  FLAG,
  IGNORE_FLAGS,
  REASONS,
  TRUST_FLAGS,
} from "./engine/interface.ts";
import { InputError, NoGuessError } from "./errors.ts";
import { flagsOf, isCovered, type Position, readPosition, withOpen } from "./position.ts";
import { recordIn } from "./rows.ts";
import type { Shape } from "./shape.ts";
import { shared, sorted } from "./wording/cells.ts";
import { narrate, type Passage } from "./wording/sentences.ts";
import type { Timeline } from "./wording/setting.ts";

const DEEPEST = 5; // As a depth, it stands for five constraints or more.
const EXAMPLE = '{ view: ["01H", "01H"], mines: 1 }';

export function hint(record: unknown, given?: unknown): api.Hint | api.CellHint {
  const { question, options } = readQuestion(record, given, ["cell"]);
  const { shape } = question.position;
  if (isSet(options.cell)) return hintAt(question, shape.numberOf(options.cell));
  const found = engine.hint(question);
  const { proofs } = found;
  const { new_steps, ...told } = wayOf(question, found, engine.hint);
  const mines = proofs.length ? proofs.flatMap((it) => it.mines) : engine.deduce(question).mines;
  return {
    outcome: outcomeOf(proofs.length > 0),
    ...told,
    flags_would_help: !proofs.length && flagsWouldHelp(question),
    new_steps,
    mine_cells: shape.cells(sorted(mines)),
  };
}

function hintAt(question: engine.Question, cell: number): api.CellHint {
  const { shape } = question.position;
  const found = engine.hintCell(question, cell);
  const last = found.proofs.at(-1);
  return {
    outcome: !last ? "undecided" : last.safe.includes(cell) ? "safe" : "mine",
    cell: shape.cell(cell),
    ...wayOf(question, found, (checked) => engine.hintCell(checked, cell)),
    layouts: found.layouts.map((numbers) => recordOfBoard(boardOf(shape, numbers)).rows),
  };
}

/** What both kinds of hint say of their steps. `find` finds them again, if flags could matter. */
function wayOf(question: engine.Question, found: engine.Steps, find: typeof engine.hint) {
  const { shape, total, view } = question.position;
  const { proofs } = found;
  const steps = stepsOf(question, found);
  const checked = { ...question, flags: CHECK_FLAGS };
  const flagsMatter = proofs.length && question.flags === IGNORE_FLAGS && view.includes(FLAG);
  const sizes = proofs.map((proof) => (proof.pattern ? 2 : proof.clues.length + +proof.usesTotal));
  return {
    steps,
    wrong_flags: shape.cells(found.wrongFlags),
    depth: proofs.length ? Math.min(DEEPEST, Math.max(...sizes)) : null,
    tells_total: total !== null,
    new_steps: flagsMatter ? stepsOf(checked, find(checked)) : structuredClone(steps),
  };
}

export function deduce(record: unknown, options?: unknown): api.Deduction {
  const { question } = readQuestion(record, options);
  const { shape, total } = question.position;
  const { safe, mines } = engine.deduce(question);
  return {
    outcome: outcomeOf(safe.length > 0),
    safe_cells: shape.cells(safe),
    mine_cells: shape.cells(mines),
    wrong_flags: shape.cells(shared(flagsOf(question.position), safe)),
    tells_total: total !== null,
  };
}

export function bestGuess(record: unknown, options?: unknown): api.Guess {
  const { question } = readQuestion(record, options);
  const { shape } = question.position;
  const chances = chancesIn(question);
  const { row, column, reason, safety, winChance, wins } = engine.guess(question);
  const moves = shape.numbers((cell) => (chances[cell] ?? 1) < 1);
  return {
    outcome: outcomeOf(safety === 1),
    cell: [row, column],
    safety,
    win_chance: winChance,
    reason: REASONS[reason + 1],
    win_chances: moves.every((cell) => wins[cell] !== null)
      ? moves.map((cell) => ({ cell: shape.cell(cell), win_chance: wins[cell]! }))
      : null,
  };
}

export function probabilities(record: unknown, options?: unknown): api.Probabilities {
  const { question } = readQuestion(record, options);
  const { shape } = question.position;
  const chances = chancesIn(question);
  const safe = shape.numbers((cell) => chances[cell] === 0);
  return {
    outcome: outcomeOf(safe.length > 0),
    probabilities: shape.inRows(chances),
    safe_cells: shape.cells(safe),
    mine_cells: shape.cells(shape.numbers((cell) => chances[cell] === 1)),
    wrong_flags: shape.cells(shared(flagsOf(question.position), safe)),
    flags_would_help: !safe.length && flagsWouldHelp(question),
  };
}

function outcomeOf(hasSafeCell: boolean): api.Advice["outcome"] {
  return hasSafeCell ? "safe-move" : "no-safe-move";
}

function chancesIn(question: engine.Question): (number | null)[] {
  if (question.position.total !== null) return engine.probabilities(question);
  throw new InputError(
    "Chances depend on the mine total, which the position does not state. " +
      'Give it as "mines", or ask for a hint, which needs only the clues.',
  );
}

/** The timeline of the engine's hint for a question. */
export function timelineOf(
  question: engine.Question,
  { proofs, knownAfter }: engine.Steps,
): Timeline {
  const { position, flags, paper = false } = question;
  const { shape, total, view } = position;
  const numbers = view.map((face) => (isCovered(face) ? COVERED : face));
  for (const cell of proofs.flatMap((it) => it.safe)) numbers[cell] = BLANK; // It is not opened.
  const checked = flags === CHECK_FLAGS ? flagsOf(position) : [];
  const unprovedFlags = checked.filter((flag) => knownAfter[flag] > 0);
  return { shape, total, numbers, knownAfter, paper, unprovedFlags };
}

/** `others` names the options that the caller reads itself. */
export function readQuestion(record: unknown, given: unknown, others: string[] = []) {
  const options = optionsIn(given, ["trust_flags", "timeout", ...others]);
  const flags = trueOrFalse(options.trust_flags, "trust_flags") ? TRUST_FLAGS : IGNORE_FLAGS;
  const position = positionIn(record);
  position.shape.checkSize();
  return { question: { position, flags, seconds: secondsIn(options) }, options };
}

/** A board stands for what its player sees at first. */
function positionIn(value: unknown): Position {
  const record = recordIn(value, EXAMPLE);
  if (isSet(record.view)) return readPosition(record);
  if (!isSet(record.rows)) throw new InputError(`The position has no "view", as in ${EXAMPLE}.`);
  const board = readBoard(record);
  if (hasStart(board)) return withOpen(board, board.given ?? [board.start!]);
  throw new InputError("This is a board with no start, so nothing on it is open.");
}

/** This is only advice, so flags that clash, or time running out, make it a no. */
function flagsWouldHelp(question: engine.Question): boolean {
  if (question.flags === TRUST_FLAGS || !question.position.view.includes(FLAG)) return false;
  try {
    return engine.deduce({ ...question, flags: TRUST_FLAGS }).safe.length > 0;
  } catch (error) {
    if (error instanceof NoGuessError) return false;
    throw error;
  }
}

function stepsOf(question: engine.Question, found: engine.Steps): api.Step[] {
  const timeline = timelineOf(question, found);
  const { shape } = timeline;
  return found.proofs.map((proof, place) => {
    const parts = narrate(proof, timeline, place).map((passage) => partOf(passage, shape));
    return {
      clues: shape.cells(proof.clues),
      uses_total: proof.usesTotal,
      safe_cells: shape.cells(proof.safe),
      mine_cells: shape.cells(proof.mines),
      pattern: proof.pattern,
      text: parts.map((part) => part.text).join(" "),
      parts,
    };
  });
}

function partOf(passage: Passage, shape: Shape): api.Part {
  return {
    text: passage.text,
    clues: shape.cells(passage.clues),
    uses_total: passage.usesTotal,
    cells: shape.cells(passage.cells),
    at_least: passage.least,
    at_most: passage.most,
    group: passage.group,
    rests_on: passage.restsOn,
    supposing: passage.supposing.map(([cell, isMine]) => [shape.cell(cell), isMine]),
  };
}
