// The package. `../noguess.d.ts` describes it.

import type * as api from "../noguess.d.ts";
import { hint, probabilities } from "./advice.ts";
import { start } from "./engine/loading.ts";
import { Game } from "./game.ts";
import { generate, generateMany } from "./generating.ts";
import { rate, verify } from "./judging.ts";

export { wasm } from "./engine/loading.ts";
export { GaveUpError, InputError, NoGuessError } from "./errors.ts";

const noguess: api.NoGuess = Object.freeze({
  // Their overloads add that a board which is no puzzle has a start.
  generate: generate as api.NoGuess["generate"],
  generate_many: generateMany as api.NoGuess["generate_many"],
  verify,
  rate,
  hint,
  probabilities,
  Game,
});

export async function load(module?: WebAssembly.Module): Promise<api.NoGuess> {
  await start(module);
  return noguess;
}
