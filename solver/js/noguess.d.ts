// Options and keys have the names that they have in Python and in JSONL.

/** `[row, column]`, from 0 at the top left. */
export type Cell = [row: number, column: number];
export type CellLike = readonly number[];

/** `"WIDTHxHEIGHT/MINES"`, with the mines as a count or a percentage, or a preset. Up to 64x64. */
export type Spec = "beginner" | "intermediate" | "expert" | "evil" | (string & {});
export type Shape = "grid" | "torus" | "hex" | "knight";
export type Difficulty = "easy" | "medium" | "hard" | "extreme";
export type Pattern = "1-1" | "1-2" | "1-2-1" | "1-2-2-1";
export type Luck = "plain" | "kind" | "cruel";
export type Outcome = "no-guess" | "needs-guess" | "gave-up";

/** One value, both ends, or text such as `"150..180"`. An end that is null is open. */
export type Range<End> = End | readonly [End | null, End | null] | `${string}..${string}`;

export interface Timed {
  /** Seconds, for each board or question: 60 by default, and null for no limit. */
  timeout?: number | null;
}

export interface GenerateOptions extends Timed {
  /** The first click: the centre by default. `"each"` takes the cells in turn, by index. */
  start?: CellLike | "random" | "each";
  /** `"opening"`, the default, keeps the start's neighbours clear too. */
  first_click?: "opening" | "safe";
  /** `"auto"`, the default, is the fairest that is affordable. `"reject"` is exactly uniform. */
  method?: "auto" | "reject" | "walk" | "repair";
  /** The length of a walk. */
  proposals?: number;
  shape?: Shape;
  /** Rows that are true for a cell, and false for a hole. */
  outline?: readonly (readonly (boolean | number)[])[];
  difficulty?: Range<Difficulty>;
  bbbv?: Range<number>;
  score?: Range<number>;
  /** How many cells the start opens. */
  opening?: Range<number>;
  /** Keeps boards that single clues can finish only with the help of these. */
  pattern?: string | readonly Pattern[];
  /** Keeps boards that can be finished without the mine total. */
  no_total?: boolean;
  /** Keeps boards that are no-guess from each of their zeros. */
  every_opening?: boolean;
  /** Makes a board with givens in place of a start. */
  puzzle?: "paper" | "game";
  /** With the other options and `index`, it decides the board: the same one as in Python. */
  seed?: number;
  index?: number;
}

export interface GenerateManyOptions extends Omit<GenerateOptions, "index"> {
  first_index?: number;
}

export interface NoPuzzle {
  puzzle?: undefined;
}

export interface GameOptions extends Omit<GenerateOptions, "start"> {
  /** If it is given, the mines are placed at once. A ready board also takes a list of givens. */
  start?: GenerateOptions["start"] | readonly CellLike[];
  /**
   * If false, the mines are ordinary ones, which may need guesses. With luck they are so by
   * default, unless a puzzle, a method or a filter is asked for.
   */
  no_guess?: boolean;
  /**
   * What a click finds on a cell that cannot be proved. With `"kind"` or `"cruel"`, it is safe if
   * no cell can be proved safe. If one can, kind leaves it as dealt, and cruel makes it a mine.
   */
  luck?: Luck;
}

export interface PlayOptions extends Timed {
  /** In place of the board's own: a cell, a list of givens, or `"any"` to try every start. */
  start?: CellLike | readonly CellLike[] | "any";
}

export interface PositionOptions extends Timed {
  /** Takes the flags as known mines. By default they count for nothing. */
  trust_flags?: boolean;
}

export interface SampleOptions extends PositionOptions {
  /** With the position and its index, it decides a layout: the same one as in Python. */
  seed?: number;
  first_index?: number;
}

/** All that a board needs. */
export interface BoardLike {
  /** `*` is a mine, `~` a hole, and a safe cell is its number or `.`. */
  rows: readonly string[];
  shape?: Shape;
  start?: CellLike | null;
  given?: readonly CellLike[];
  paper?: boolean;
  tells_total?: boolean;
}

/** A record, as in JSONL. One that noguess made also says how to make it again. */
export interface Board extends BoardLike {
  version: number;
  shape: Shape;
  width: number;
  height: number;
  mines: number;
  rows: string[];
  /** A puzzle has `given` in its place. */
  start?: Cell;
  given?: Cell[];
  seed?: number;
  index?: number;
  method?: "reject" | "walk" | "repair" | "prune" | "unverified" | "mended";
  proposals?: number;
  request?: Record<string, unknown>;
  release?: string;
}

/** What a player sees. */
export interface PositionLike {
  /** A digit is open, `H` covered, `F` flagged, `S` safe with no number, and `~` a hole. */
  view: readonly string[];
  /** The total, if it is told. */
  mines?: number | null;
  shape?: Shape;
}

export interface Position extends PositionLike {
  version: number;
  shape: Shape;
  width: number;
  height: number;
  mines: number | null;
  view: string[];
}

export interface Verdict {
  outcome: Outcome;
  start: Cell | null;
  /** The cells that cannot be proved or, after giving up, had not been yet. */
  undecided: Cell[];
  /** With `start: "any"`, those that work. */
  starts?: Cell[];
}

/** What depends on play is null unless the board is no-guess. */
export interface Rating {
  outcome: Outcome | "no-start";
  start: Cell | null;
  difficulty: Difficulty | null;
  /** The most constraints that a step needs, with 5 for five or more. */
  depth: number | null;
  needs_total: boolean | null;
  stalls: number | null;
  hard_stalls: number | null;
  score: number | null;
  patterns: Partial<Record<Pattern, number>> | null;
  bbbv: number;
  zini: number;
  openings: number;
  islands: number;
  /** With `start: "any"`, how many work. The easiest is rated. */
  working_starts?: number;
}

/** One link of an argument: that `cells` hold from `at_least` to `at_most` mines. */
export interface Part {
  text: string;
  clues: Cell[];
  uses_total: boolean;
  cells: Cell[];
  at_least: number;
  at_most: number;
  /** The letter by which the text calls the cells. */
  group: string | null;
  /** The places of the earlier parts that it follows from. */
  rests_on: number[];
  /** In a case split: the cells that are supposed to be mines (true) or safe (false). */
  supposing: [Cell, boolean][];
}

export interface Step {
  clues: Cell[];
  uses_total: boolean;
  safe_cells: Cell[];
  mine_cells: Cell[];
  pattern: string | null;
  text: string;
  parts: Part[];
}

export interface Advice {
  outcome: "safe-move" | "no-safe-move";
  mine_cells: Cell[];
  /** The flags on cells that are proved safe. */
  wrong_flags: Cell[];
  /** Whether there is no safe cell, but would be if the flags were trusted. */
  flags_would_help: boolean;
}

export interface Hint extends Advice {
  /** The easiest way to a safe cell, which the last step has. Empty if there is none. */
  steps: Step[];
  /** The same, for a player whose correct flags need no proof. */
  new_steps: Step[];
  depth: number | null;
  tells_total: boolean;
}

/** Why one cell is safe or a mine, in just the steps that it depends on. */
export interface CellHint extends Omit<Hint, "outcome" | "mine_cells" | "flags_would_help"> {
  outcome: "safe" | "mine" | "undecided";
  cell: Cell;
  /** If it is undecided, the rows of two boards that fit: one where it is safe, and one where not. */
  layouts: string[][];
}

/** Every covered cell that can be proved. */
export interface Deduction extends Omit<Advice, "flags_would_help"> {
  safe_cells: Cell[];
  tells_total: boolean;
}

export interface Guess {
  outcome: Advice["outcome"];
  cell: Cell;
  /** Its exact chance of being safe. */
  safety: number;
  /** The exact chance of winning with perfect play, or null if there is too much to search. */
  win_chance: number | null;
  reason: string;
  /** The same for every cell that might be safe. */
  win_chances: { cell: Cell; win_chance: number }[] | null;
}

export interface Probabilities extends Advice {
  /** Each cell's exact chance of being a mine, by row and column. Null if it is open. */
  probabilities: (number | null)[][];
  safe_cells: Cell[];
}

export type Move = [name: "open" | "chord" | "flag", cell: Cell];

/** Once it is won or lost, moves do nothing. */
export interface Game {
  /** Returns the safe cells that this opened, nearest first. The first click places the mines. */
  open(cell: CellLike): Cell[];
  /** If an open number has that many flags around it, opens its other neighbours. */
  chord(cell: CellLike): Cell[];
  /** Toggles a flag, or sets it. Returns whether the cell now has one. */
  flag(cell: CellLike, flagged?: boolean): boolean;
  /** Takes back the last move, and any change that it made to the layout. False if there is none. */
  undo(): boolean;
  /** Those that changed something. With the seed, they replay the game. */
  readonly moves: Move[];
  /** The cells that were clicked when none was provably safe. Null in a plain game. */
  readonly forced_guesses: Cell[] | null;
  readonly luck: Luck;
  /** The one that was given or chosen. A plain game of a ready board has the board's. */
  readonly seed: number | null;
  readonly started: boolean;
  readonly won: boolean;
  readonly lost: boolean;
  /** The mines that the losing move hit. */
  readonly exploded: Cell[];
  /** Null until the mines are placed. */
  readonly board: Board | null;
  readonly position: Position;
}

/** Every call returns only when it is done, so put long ones in a worker. */
export interface NoGuess {
  /** A board that is no-guess from its start. Throws `GaveUpError` if time runs out. */
  generate(spec?: Spec, options?: GenerateOptions & NoPuzzle): Board & { start: Cell };
  generate(spec: Spec, options?: GenerateOptions): Board;
  /** The boards of one seed, from `first_index` on. */
  generate_many(
    spec: Spec,
    count: number,
    options?: GenerateManyOptions & NoPuzzle,
  ): (Board & { start: Cell })[];
  generate_many(spec: Spec, count: number, options?: GenerateManyOptions): Board[];
  /** Whether logic alone finishes a board. */
  verify(board: BoardLike, options?: PlayOptions): Verdict;
  rate(board: BoardLike, options?: PlayOptions): Rating;
  /** A board stands for what its player sees at first. */
  hint(position: PositionLike | BoardLike, options: PositionOptions & { cell: CellLike }): CellHint;
  hint(position: PositionLike | BoardLike, options?: PositionOptions): Hint;
  deduce(position: PositionLike | BoardLike, options?: PositionOptions): Deduction;
  /** This needs the mine total. */
  probabilities(position: PositionLike | BoardLike, options?: PositionOptions): Probabilities;
  /** The move with the best chance of winning. This needs the mine total too. */
  best_guess(position: PositionLike | BoardLike, options?: PositionOptions): Guess;
  /** Layouts that fit, each as likely as any other, as boards with no start. */
  sample(position: PositionLike | BoardLike, count?: number, options?: SampleOptions): Board[];
  Game: new (spec?: Spec | BoardLike, options?: GameOptions) => Game;
}

/**
 * Starts the engine. Later calls return the same one. Where a host forbids compiling, pass the
 * `WebAssembly.Module` that it made of `wasm()`.
 */
export function load(module?: object): Promise<NoGuess>;

/** The engine's WebAssembly, to save as a `.wasm` file. */
export function wasm(): Promise<Uint8Array>;

/** The base of the other two. */
export class NoGuessError extends Error {}
/** Bad input, or a request that no board can meet. */
export class InputError extends NoGuessError {
  /** If no layout fits a position: the clues, trusted flags and total that cannot all be right. */
  clues?: Cell[];
  flags?: Cell[];
  uses_total?: boolean;
}
/** Time or memory ran out. This says nothing about whether an answer exists. */
export class GaveUpError extends NoGuessError {}
