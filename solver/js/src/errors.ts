// Each error states its name, since a minifier renames classes.

export class NoGuessError extends Error {
  override name = "NoGuessError";
}

export class InputError extends NoGuessError {
  override name = "InputError";
}

export class GaveUpError extends NoGuessError {
  override name = "GaveUpError";
}
