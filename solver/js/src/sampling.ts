// `sample`.

import type * as api from "../noguess.d.ts";
import { readQuestion } from "./advice.ts";
import { boardOf, recordOfBoard } from "./board.ts";
import { wholeNumber } from "./checks.ts";
import * as engine from "./engine/calls.ts";
import { MAX_INDEX, RELEASE } from "./engine/interface.ts";
import { readRun } from "./generating.ts";

const CELLS_PER_CALL = 1 << 20; // Each call counts the layouts again.

export function sample(record: unknown, count: unknown = 1, given?: unknown): api.Board[] {
  const { question, options } = readQuestion(record, given, ["seed", "first_index"]);
  const { shape } = question.position;
  const { seed, firstIndex } = readRun(options);
  const length = wholeNumber(count, "count", MAX_INDEX + 1 - firstIndex);
  const records: api.Board[] = [];
  do {
    const some = Math.min(length - records.length, Math.floor(CELLS_PER_CALL / shape.size));
    for (const numbers of engine.sample(question, seed, firstIndex + records.length, some)) {
      const index = firstIndex + records.length;
      const made = { method: "unverified", request: { by: "sample" }, release: RELEASE } as const;
      records.push(recordOfBoard({ ...boardOf(shape, numbers), origin: { seed, index, ...made } }));
    }
  } while (records.length < length);
  return records;
}
