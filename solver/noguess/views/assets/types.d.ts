// What page_data.py and the worker tell the page, and the values that the scripts pass to each other.
// Only the type checker reads this file.

/** `row * width + column`. */
type Cell = number;

/** What a cell shows: 0-9 or a-z, H (covered), F (flag), S (marked safe), * (mine) or ~ (hole). */
type Face = string;

type Mark = "start" | "clue" | "safe" | "mine" | "undecided";
type View = "play" | "proof" | "analyse";
/** What the note can offer as the next thing to do. */
type Offer = "next" | "new" | "stuck" | "why";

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

/** What the address says: a request for a board, a board that the page was given, or a position. */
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
  /** "kind" or "cruel". The layout is then only the one that was dealt. */
  luck?: string;
}

/** What the grid needs of a puzzle or a position. */
type Drawn = Pick<Puzzle, "shape" | "paper">;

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
  /** What the editor begins with, and the cell that it is asked about. */
  position?: Seen;
  asked?: Place["asked"];
}

/** Where a window was when it was left. */
interface Place {
  /** The puzzle's. */
  id: string;
  view: View;
  page: number;
  showsHeat: boolean;
  flagging: boolean;
  tool: string;
  asked: { cell: Cell; page: number } | null;
  fitted: boolean;
  cursor: Cell;
  scroll: [number, number];
}

/** The question for a hint or for chances: what the player sees. */
interface Seen extends Pick<Puzzle, "mines">, Pick<Shape, "width" | "kind"> {
  faces: string;
  paper?: boolean;
}

/** A position in the editor. */
interface Sketch extends Seen {
  /** The cells that a screenshot left in doubt, and that the user has not yet set. */
  doubts?: Cell[];
  /** Whether it is a copy of a game, with no work of the user's in it. */
  isGame?: boolean;
}

interface Analysis {
  safe: Cell[];
  mines: Cell[];
  /** Absent with no total, or if there is too much to count. */
  chances?: Chances;
  /** If no layout fits: the numbers that cannot all be right. */
  clash?: { cells: Cell[]; text: string };
}

interface Guess {
  cell: Cell;
  safety: number;
  winChance: number | null;
  reason: string;
}

/** The steps that decide a cell, or else the mines of two layouts that differ there. */
interface Reasons {
  cell: Cell;
  steps: Step[];
  layouts: Cell[][];
}

interface Pasted {
  text: string;
  /** What the user says that some symbols mean. */
  legend: [string, Face][];
}

/** Tiles of a screenshot that look alike. */
interface TileGroup {
  cells: Cell[];
  face: Face;
  isSure: boolean;
}

interface Reading {
  /** In pixels, where each column and each row begins, and where the last ends. */
  xs: number[];
  ys: number[];
  /** Those in doubt come first. */
  groups: TileGroup[];
  touchesEdge: boolean;
}

/** A move in a game with luck. The link has the luck and the seed. */
interface Clicks extends Seen {
  layout: string;
  cells: Cell[];
  link: Link;
}

/** The layout to make that move on, the cells that it gets to, and how many were forced guesses. */
interface Draw {
  layout: string;
  clicked: Cell[];
  forced: number;
}

/** The question for a proof: a board that the page made. */
type Made = Pick<Puzzle, "layout" | "start" | "givens" | "paper"> & Pick<Shape, "width" | "kind">;

/** The calls of the worker, whose source is in `solver/js/src/page`. */
interface Calls {
  make(link: Link): Puzzle;
  luck(clicks: Clicks): Draw;
  hint(seen: Seen): Hint;
  chances(seen: Seen): Chances;
  prove(made: Made): ProofData;
  position(link: Link): Seen;
  /** Or else the symbols that need a legend. */
  pasted(pasted: Pasted): Seen | string[];
  screenshot(file: Blob): Promise<Reading>;
  geometry(seen: Seen): Shape;
  analyse(seen: Seen): Analysis;
  guess(seen: Seen): Guess;
  why(seen: Seen & { cell?: Cell }): Reasons;
}

interface Search<Call extends keyof Calls> {
  call: Call;
  question: Parameters<Calls[Call]>[0];
  answered(this: void, answer: Awaited<ReturnType<Calls[Call]>>): void;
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
  isGuess?: boolean;
}

/** What the grid tells of the mouse, fingers and keys. */
interface Listener {
  /** `toFlag` is a right click, a finger's hold or the F key. */
  press(cell: Cell, toFlag: boolean): void;
  /** The mouse has been dragged over these. */
  stroke(cells: Cell[]): void;
  /** The pointer or the keys have come to this one. */
  visit(cell: Cell | null): void;
}

/** What is drawn on the board. */
interface Picture {
  faces: Face[];
  marks?: [Cell, Mark][];
  percents?: [Cell, number][];
  outlines?: Outline[];
  supposed?: Cell[];
  /** Marks for the flags that are known to be wrong. They go over any others. */
  wrong?: [Cell, Mark][];
  clashing?: Cell[];
  doubted?: Cell[];
  /** Cells to scroll to, if the user asked to see this. */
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
  /** It stays in sight, however long the text is. */
  warning?: string;
  offer?: Offer;
  tone?: "won" | "lost" | "busy";
}
