// `generate` and `generate_many`.

import type * as api from "../noguess.d.ts";
import { type Board, type Origin, recordOfBoard } from "./board.ts";
import { type Fields, optionsIn, secondsIn, wholeNumber } from "./checks.ts";
import * as engine from "./engine/calls.ts";
import { MAX_INDEX, METHODS, RELEASE, UNSET } from "./engine/interface.ts";
import {
  chooseSeed,
  readRequest,
  recordOfRequest,
  type Request,
  REQUEST_OPTIONS,
} from "./request.ts";

export const GENERATE_OPTIONS = [...REQUEST_OPTIONS, "seed", "index", "timeout"];
const MANY_OPTIONS = [...REQUEST_OPTIONS, "seed", "first_index", "timeout"];
const MOST_REMEMBERED = 1024;

/** Which of a request's boards to make, and the time for each. */
export interface Run {
  seed: number;
  firstIndex: number;
  seconds: number;
}

export function generate(spec: unknown = "beginner", given?: unknown): api.Board {
  const options = optionsIn(given, GENERATE_OPTIONS);
  return recordOfBoard(makeOne(readRequest(spec, options), readRun(options)));
}

export function generateMany(spec: unknown, count: unknown, given?: unknown): api.Board[] {
  const options = optionsIn(given, MANY_OPTIONS);
  const run = readRun(options);
  const length = wholeNumber(count, "count", MAX_INDEX + 1 - run.firstIndex);
  const make = makerFor(readRequest(spec, options), run);
  const records = [];
  for (let at = 0; at < length; at++) records.push(recordOfBoard(make(run.firstIndex + at)));
  return records;
}

export function readRun(options: Fields): Run {
  const firstIndex = wholeNumber(options.index ?? options.first_index ?? 0, "index");
  return { seed: chooseSeed(options.seed), firstIndex, seconds: secondsIn(options) };
}

export function makeOne(request: Request, run: Run): Board {
  const board = makerFor(request, run)(run.firstIndex);
  board.numbers = board.numbers.slice();
  return board;
}

/** Each board's numbers last until the engine's next call. */
function makerFor(asked: Request, { seed, seconds }: Run): (index: number) => Board {
  const request = resolved(asked, seconds);
  const { proposals } = request.fields;
  const method = METHODS[request.fields.method] as Origin["method"];
  const generate = engine.generator(request, seed, seconds);
  return (index) => {
    const board = generate(index);
    const origin: Origin = (board.origin = { seed, index, method });
    if (proposals !== UNSET) origin.proposals = proposals;
    origin.request = recordOfRequest(request);
    origin.release = RELEASE;
    return board;
  };
}

const remembered = new Map<string, Request>();

/** The request with its method chosen. That can take a trial run, so it is done once. */
function resolved(request: Request, seconds: number): Request {
  const { shape, fields } = request;
  const key = [shape, shape.kind, shape.holes, ...Object.values(fields)].join(" ");
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  let found = remembered.get(key);
  if (!found) remembered.set(key, (found = engine.resolve(request, seconds)));
  return found;
}
