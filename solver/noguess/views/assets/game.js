// The rules of play, as a game and on paper.
/* exported newGame, cellsShowing */

/** @param {Cell} cell @param {Shape} shape */
function neighboursOf(cell, { offsets, which }) {
  return offsets[which[cell]].map((offset) => cell + offset);
}

/** @param {Face[]} faces @param {string} wanted */
function cellsShowing(faces, wanted) {
  return [...faces.keys()].filter((cell) => wanted.includes(faces[cell]));
}

/** @param {Puzzle} puzzle */
function newGame(puzzle) {
  return puzzle.paper ? new PaperGame(puzzle) : new Game(puzzle);
}

class Game {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.layout = puzzle.layout; // Luck may draw another.
    /** @type {Face[]} */
    this.faces = [...puzzle.layout].map((face) => (face === "~" ? face : "H"));
    /** @type {Changes[]} For each move, the faces that it replaced. */
    this.history = [];
    this.settle(puzzle.givens, []);
    this.history = []; // Opening the givens is not a move, and cannot be undone.
    this.firstFaces = [...this.faces];
  }

  get started() { return this.puzzle.start === null ? !this.puzzle.awaitsClick : this.isOpen(this.puzzle.start); }
  get touched() { return this.faces.some((face, cell) => face !== this.firstFaces[cell]); }
  get won() { return this.faces.every((face, cell) => face === this.layout[cell] || this.#isCoveredMine(cell)); }
  get lost() { return this.faces.includes("*"); }
  get over() { return this.lost || this.won; }

  /** @param {Cell} cell */
  isOpen(cell) { return !"HF*~".includes(this.faces[cell]); }

  /** @param {Cell} cell */
  isFlagged(cell) { return this.faces[cell] === "F"; }

  /** @param {Cell} cell */
  isNumber(cell) { return /[0-9a-z]/.test(this.faces[cell]); }

  /** @param {Cell} cell */
  #isCoveredMine(cell) { return this.layout[cell] === "*" && this.faces[cell] !== "*"; }

  /** @param {string} faces */
  cellsShowing(faces) { return cellsShowing(this.faces, faces); }

  /** @param {Cell} cell */
  around(cell) { return neighboursOf(cell, this.puzzle.shape); }

  /** Whether a number has as many flags around it as it shows. @param {Cell} cell */
  hasItsFlags(cell) {
    return this.around(cell).filter((other) => this.isFlagged(other)).length === parseInt(this.faces[cell], 36);
  }

  /** The rest of a number's neighbours, if it has its flags. @param {Cell} cell */
  chorded(cell) {
    return this.hasItsFlags(cell) ? this.around(cell).filter((other) => this.faces[other] === "H") : [];
  }

  /** The face that opening a cell gives it. @param {Cell} cell */
  faceUnder(cell) { return this.layout[cell]; }

  // Each move returns the cells that it changed.

  /** @param {Cell} cell */
  open(cell) {
    return this.faces[cell] === "H" ? this.settle([cell], []) : [];
  }

  /** @param {Cell} cell */
  toggleFlag(cell) {
    return this.isNumber(cell) ? [] : this.move([[cell, this.isFlagged(cell) ? "H" : "F"]]);
  }

  /**
   * Opens some cells and flags others, as one move. In a game, a zero opens its neighbours.
   * @param {Cell[]} toOpen
   * @param {Cell[]} toFlag
   */
  settle(toOpen, toFlag) {
    const changes = new Map(toFlag.map((cell) => [cell, "F"]));
    const opening = new Set(toOpen); // A loop over a set also visits what is added on the way.
    for (const cell of opening) {
      const face = this.faceUnder(cell);
      changes.set(cell, face);
      if (face === "0" && !this.puzzle.paper) for (const other of this.around(cell)) opening.add(other);
    }
    return this.move([...changes]);
  }

  /** It is a move like any other, so that a slip of the finger can be undone. */
  restart() {
    return this.move([...this.firstFaces.entries()]);
  }

  undo() {
    for (const [cell, face] of this.history.pop() ?? []) this.faces[cell] = face;
  }

  /** @param {Changes} wanted */
  move(wanted) {
    const changes = wanted.filter(([cell, face]) => this.faces[cell] !== face);
    if (changes.length) this.history.push(changes.map(([cell]) => [cell, this.faces[cell]]));
    for (const [cell, face] of changes) this.faces[cell] = face;
    return changes.map(([cell]) => cell);
  }
}

// On paper, to open a cell is only to claim that it is safe. The page does not say whether that is
// right, as a sheet of paper would not. So the puzzle cannot be lost, and it is won by any flags
// that fit the numbers and the total. The cells that are left need no mark.
class PaperGame extends Game {
  get won() { return (this.touched || !this.faces.includes("H")) && !this.unmetClues.length && this.fitsTotal; }

  get unmetClues() { return this.puzzle.givens.filter((cell) => !this.hasItsFlags(cell)); }
  get fitsTotal() { return [null, this.cellsShowing("F").length].includes(this.puzzle.mines); }

  /** @param {Cell} cell */
  faceUnder(cell) { return super.faceUnder(cell).replace("*", "S"); }

  /** @param {Cell} cell */
  open(cell) {
    return this.faces[cell] === "S" ? this.move([[cell, "H"]]) : super.open(cell);
  }
}
