// What page_data.py and the worker tell the page, and the values that the scripts pass to each other.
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
  /** Those of a square or a hexagon, from its top left. */
  corners: [number, number][];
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
  backdrop?: string;
}

/** Some clues, and the cells that are decided. */
interface Finding {
  clues: Cell[];
  safe: Cell[];
  mines: Cell[];
}

/** What is drawn for one part. */
interface Diagram extends Finding {
  title: string;
  /** Those of the part's claim. */
  cells: Cell[];
  /** The cells that are decided only inside a case. */
  supposed: Cell[];
  groups: Record<string, Cell[]>;
}

/** One link of a step's argument. If it is the only one, it has only its text. */
interface Part {
  text: string;
  /** The letter by which the text calls its cells. */
  group?: string | null;
  diagram?: Diagram;
}

interface Step extends Finding {
  total: boolean;
  pattern: string | null;
  parts: Part[];
}

interface ProofData {
  steps: Step[];
  conclusion: string;
  /** If a guess is needed: for each layout that fits, its mines among the undecided cells. */
  layouts: Cell[][];
}

interface Hint {
  step: Step | null;
  /** Why there is no step. */
  text?: string;
  /** The flags or marks that are wrong. */
  wrong: Cell[];
  /** For a step of the proof: the cells that it takes as covered, although they are not. */
  uncounted?: Cell[];
}

/** Each cell's chance of a mine, or null if it is open. */
type Chances = (number | null)[];

/** A request for a board, as in the address: size, shape, difficulty, puzzle, seed and start. */
type Link = Record<string, string>;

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
  proof?: ProofData;
  /** Only a board that the page made has these. Until its first click it has no layout. */
  link?: Link;
  awaitsClick?: boolean;
}

interface Choices {
  presets: Record<string, string>;
  difficulties: string[];
  shapes: string[];
}

interface PageData {
  id: string;
  view: View;
  shapes: Shape[];
  puzzles: (Omit<Puzzle, "shape"> & { shape: number })[];
  choices: Choices;
}

/** The question for a hint or for chances: what the player sees. */
interface Seen extends Pick<Puzzle, "mines" | "paper">, Pick<Shape, "width" | "kind"> {
  faces: string;
}

/** The question for a proof: a board that the page made. */
type Made = Pick<Puzzle, "layout" | "start" | "givens" | "paper"> & Pick<Shape, "width" | "kind">;

/** A question for the worker, whose source is in `solver/js/src/page`. */
interface Search {
  call: "make" | "prove" | "hint" | "chances";
  question: Link | Made | Seen;
  answered(this: void, answer: unknown): void;
  failed(this: void, error: string): void;
}

/** From the worker. A refusal is the library's own error, which says what to change. */
interface Reply {
  answer?: unknown;
  error?: string;
  isRefusal?: boolean;
}

interface Outline {
  cells: Cell[];
  letter?: string;
  isShare?: boolean;
}

/** What is drawn on the board. */
interface Picture {
  faces: Face[];
  marks?: [Cell, Mark][];
  percents?: [Cell, number][];
  outlines?: Outline[];
  supposed?: Cell[];
  /** Cells to scroll to. */
  focus?: Cell[];
  /** Cells that the note's sentence takes as covered, although they are not. */
  faded?: Cell[];
}

/** The board, and the note beside it. */
interface Scene extends Picture {
  heading: string;
  text: string | Part[];
  tags?: string[];
  aside?: string;
  tone?: "won" | "lost" | "busy";
}
