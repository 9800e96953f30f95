// `verify` and `rate`.

import type * as api from "../noguess.d.ts";
import { type Board, hasStart, readBoard, startedAt } from "./board.ts";
import { isSet, optionsIn, secondsIn } from "./checks.ts";
import * as engine from "./engine/calls.ts";
import {
  DIFFICULTIES,
  EASIEST_START,
  FIRST_START,
  GAVE_UP,
  NO,
  OK,
  PATTERNS,
  UNSET,
} from "./engine/interface.ts";

const OPTIONS = ["start", "timeout"];

export function verify(record: unknown, given?: unknown): api.Verdict {
  const board = readBoard(record);
  const options = optionsIn(given, OPTIONS);
  const { shape } = board;
  if (options.start !== "any") {
    const started = startedAt(board, options.start);
    const { status, undecided } = engine.verify(started, secondsIn(options));
    return {
      outcome: outcomeOf(status),
      start: startOf(started),
      undecided: shape.cells(undecided),
    };
  }
  const found = engine.findStart(board, FIRST_START, secondsIn(options));
  return {
    outcome: outcomeOf(found.status),
    start: startOf(startedAt(board, found.start)),
    undecided: shape.cells(found.undecided),
    starts: shape.cells(found.working),
  };
}

export function rate(record: unknown, given?: unknown): api.Rating {
  const board = readBoard(record);
  const options = optionsIn(given, OPTIONS);
  const seconds = secondsIn(options);
  if (options.start !== "any") {
    return ratingOf(isSet(options.start) ? startedAt(board, options.start) : board, seconds);
  }
  const { status, start, working } = engine.findStart(board, EASIEST_START, seconds);
  const started = startedAt(board, start);
  // Unless that start is known to be the easiest, only the layout is measured.
  const rating = ratingOf(status === OK ? started : engine.unstarted(board), seconds);
  const outcome = status === OK ? rating.outcome : outcomeOf(status);
  return { ...rating, outcome, start: startOf(started), working_starts: working.length };
}

function ratingOf(board: Board, seconds: number): api.Rating {
  const { status, rating } = engine.rate(board, seconds);
  const { depth, bbbv, zini, openings, islands } = rating;
  // Time may run out on the score alone, which takes a second play.
  const isRated = depth > 0;
  const isScored = isRated && rating.score !== UNSET;
  const counts = PATTERNS.map((name, at) => [name, rating.patterns[at]]);
  return {
    outcome: !hasStart(board) ? "no-start" : outcomeOf(isRated ? OK : status),
    start: startOf(board),
    difficulty: isRated ? DIFFICULTIES[rating.difficulty] : null,
    depth: isRated ? depth : null,
    needs_total: isRated ? rating.needs_total !== 0 : null,
    stalls: isRated ? rating.stalls : null,
    hard_stalls: isRated ? rating.hard_stalls : null,
    bbbv,
    zini,
    openings,
    islands,
    score: isScored ? rating.score : null,
    patterns: isScored ? Object.fromEntries(counts.filter(([, count]) => count)) : null,
  };
}

function outcomeOf(status: engine.Status): api.Outcome {
  return ({ [OK]: "no-guess", [NO]: "needs-guess", [GAVE_UP]: "gave-up" } as const)[status];
}

function startOf({ shape, start }: Board): api.Cell | null {
  return isSet(start) ? shape.cell(start) : null;
}
