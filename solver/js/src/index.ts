// The package. `../noguess.d.ts` describes it, and `noguess/javascript/calls.py` does its work.

import * as calls from "#library";
import type * as api from "../noguess.d.ts";
import { ask, given } from "./boundary.ts";
import { start } from "./loading.ts";
import { invoke, plain, type Value } from "./python/index.ts";

export { GaveUpError, InputError, NoGuessError } from "#library";

class Game implements api.Game {
  /** A private field would fail behind a Proxy, such as Vue puts round an object. */
  declare private readonly game: () => Value;

  constructor(spec: api.Spec | api.BoardLike = "beginner", options?: api.GameOptions) {
    const game = calls.new_game(given(spec), given(options));
    Object.defineProperty(this, "game", { value: () => game });
  }

  open(cell: api.CellLike) {
    return plain(calls.move(this.game(), "open", given(cell)));
  }

  chord(cell: api.CellLike) {
    return plain(calls.move(this.game(), "chord", given(cell)));
  }

  flag(cell: api.CellLike, flagged?: boolean) {
    return calls.move(this.game(), "flag", given(cell), given(flagged));
  }

  get started() {
    return calls.state_of(this.game()).get("started");
  }

  get won() {
    return calls.state_of(this.game()).get("won");
  }

  get lost() {
    return calls.state_of(this.game()).get("lost");
  }

  get exploded() {
    return plain(calls.state_of(this.game()).get("exploded"));
  }

  get board() {
    return plain(calls.board_of(this.game()));
  }

  get position() {
    return plain(calls.position_of(this.game()));
  }
}

/** Each piece is some whole lines of JSON. One long parse is quicker than many short ones. */
function recordsIn(pieces: Iterable<Uint8Array>): Value[] {
  const asList = (lines: string) => JSON.parse(`[${lines.trimEnd().replaceAll("\n", ",")}]`);
  return Array.from(pieces, (piece) => asList(invoke(piece, "decode"))).flat();
}

const noguess: api.NoGuess = Object.freeze({
  generate: (spec: unknown = "beginner", options?: unknown) => ask(calls.generate, spec, options),
  generate_many: (spec, count, options) =>
    recordsIn(ask(calls.generate_many, spec, count, options)),
  verify: (board, options) => ask(calls.verify, board, options),
  rate: (board, options) => ask(calls.rate, board, options),
  hint: (position, options) => ask(calls.hint, position, options),
  probabilities: (position, options) => ask(calls.probabilities, position, options),
  Game,
} satisfies api.NoGuess);

export async function load(): Promise<api.NoGuess> {
  await start();
  return noguess;
}
