// Each error states its name, since a minifier renames classes.

import type * as api from "../noguess.d.ts";

export class NoGuessError extends Error {
  override name = "NoGuessError";
}

export class InputError extends NoGuessError {
  override name = "InputError";
  declare clues?: api.Cell[];
  declare flags?: api.Cell[];
  declare uses_total?: boolean;
}

export class GaveUpError extends NoGuessError {
  override name = "GaveUpError";
}
