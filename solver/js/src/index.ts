// The package. `../noguess.d.ts` describes it.

import type * as api from "../noguess.d.ts";
import { bestGuess, deduce, hint, probabilities } from "./advice.ts";
import { start } from "./engine/loading.ts";
import { Game } from "./game.ts";
import { generate, generateMany } from "./generating.ts";
import { rate, verify } from "./judging.ts";
import { sample } from "./sampling.ts";

export { wasm } from "./engine/loading.ts";
export { GaveUpError, InputError, NoGuessError } from "./errors.ts";

const noguess: api.NoGuess = Object.freeze({
  // Overloads add that a board which is no puzzle has a start, and which kind of hint is given.
  generate: generate as api.NoGuess["generate"],
  generate_many: generateMany as api.NoGuess["generate_many"],
  verify,
  rate,
  hint: hint as api.NoGuess["hint"],
  deduce,
  probabilities,
  best_guess: bestGuess,
  sample,
  Game,
});

export async function load(module?: WebAssembly.Module): Promise<api.NoGuess> {
  await start(module);
  return noguess;
}
