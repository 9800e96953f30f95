// What page.py writes into the page, and the values that the scripts pass to each other.
// Only the type checker reads this file.

/** `row * width + column`. */
type Cell = number;

/** What a cell shows: 0-9 or a-z, H (covered), F (flag), S (marked safe), * (mine) or ~ (hole). */
type Face = string;

type Mark = "start" | "clue" | "safe" | "mine" | "undecided";
type View = "play" | "proof";

/** Some cells, each with a face. */
type Changes = [Cell, Face][];

interface Shape {
  kind: string;
  rule: string;
  width: number;
  /** Each distinct list of offsets from a cell to its neighbours, and which one each cell has. */
  offsets: number[][];
  which: number[];
  form: string;
  /** The drawing's size, and each cell's top left corner, in units of which a cell has 32. */
  across: number;
  down: number;
  x: number[];
  y: number[];
  /** The cells in reading order, without the holes. */
  lines: Cell[][];
  /** Where the rulers' labels go. */
  columns: number[];
  rows: number[];
  backdrop: string | null;
}

/** One link of a step's argument. */
interface Part {
  text: string;
  cells?: Cell[];
  /** The letter by which the text calls the cells. */
  group?: string;
}

interface Step {
  clues: Cell[];
  total: boolean;
  safe: Cell[];
  mines: Cell[];
  pattern: string | null;
  parts: Part[];
}

interface Puzzle {
  /** The name that progress is saved under. It depends only on the board. */
  id: string;
  facts: string[];
  shape: Shape;
  /** Each cell's face in the solution. */
  layout: string;
  /** Null if the total is not told. */
  mines: number | null;
  /** Null if there are givens. */
  start: Cell | null;
  givens: Cell[];
  paper: boolean;
  noGuess: boolean;
  steps: Step[];
  conclusion: string;
  /** If a guess is needed: for each layout that fits, its mines among the undecided cells. */
  layouts: Cell[][];
}

interface PageData {
  id: string;
  view: View;
  shapes: Shape[];
  puzzles: (Omit<Puzzle, "shape"> & { shape: number })[];
}

/** All that is drawn: the board, and the note beside it. */
interface Scene {
  faces: Face[];
  marks?: [Cell, Mark][];
  /** Cells to scroll to. */
  focus?: Cell[];
  /** Cells that the note's sentence takes as covered, although they are not. */
  faded?: Cell[];
  heading: string;
  text: string | Part[];
  tags?: string[];
  aside?: string;
  tone?: "won" | "lost";
}
