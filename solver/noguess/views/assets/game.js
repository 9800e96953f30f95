// The rules of play. A cell is its number, `row * width + column`.

class Game {
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.layout = puzzle.layout;
    this.faces = Array(this.layout.length).fill("H"); // What shows: 0-9 or a-z, H, F, or * if hit.
    this.history = []; // For each move, the faces that it replaced.
    this.opened = 0;
  }

  get safeCells() { return this.layout.length - this.puzzle.mines; }
  get started() { return this.isOpen(this.puzzle.start); }
  get won() { return this.opened === this.safeCells; }
  get lost() { return this.faces.includes("*"); }
  get over() { return this.won || this.lost; }
  get flags() { return this.faces.filter((face) => face === "F").length; }

  isOpen(cell) { return !"HF*".includes(this.faces[cell]); }
  isFlagged(cell) { return this.faces[cell] === "F"; }

  // The shape lists each distinct set of offsets to a cell's neighbours, and which one a cell has.
  around(cell) {
    const { offsets, which } = this.puzzle.shape;
    return offsets[which[cell]].map((offset) => cell + offset);
  }

  // Each move returns the cells that it changed.

  open(cell) {
    return this.faces[cell] === "H" ? this.settle([cell], []) : [];
  }

  toggleFlag(cell) {
    if (this.isOpen(cell)) return [];
    const before = new Map();
    this.#show(cell, this.isFlagged(cell) ? "H" : "F", before);
    return this.#record(before);
  }

  // Opens the rest of a number's neighbours, if it has as many flags as it shows.
  chord(cell) {
    const around = this.around(cell);
    const flags = around.filter((other) => this.isFlagged(other)).length;
    if (this.faces[cell] !== flags.toString(36)) return [];
    return this.settle(around.filter((other) => this.faces[other] === "H"), []);
  }

  // Opens some cells and flags others, as one move. A zero opens its neighbours, flagged or not.
  settle(toOpen, toFlag) {
    const before = new Map(), waiting = [...toOpen];
    for (const cell of toFlag) if (!this.isFlagged(cell)) this.#show(cell, "F", before);
    while (waiting.length) {
      const cell = waiting.pop();
      if (this.faces[cell] === this.layout[cell]) continue;
      this.#show(cell, this.layout[cell], before);
      if (this.layout[cell] === "0") waiting.push(...this.around(cell));
    }
    return this.#record(before);
  }

  // A move like any other, so that a slip of the finger can be undone.
  restart() {
    const before = new Map();
    this.faces.forEach((face, cell) => face !== "H" && this.#show(cell, "H", before));
    return this.#record(before);
  }

  undo() {
    const before = this.history.pop() ?? new Map();
    for (const [cell, face] of before) this.#show(cell, face, new Map());
    return [...before.keys()];
  }

  #show(cell, face, before) {
    before.set(cell, this.faces[cell]);
    this.opened -= this.isOpen(cell);
    this.faces[cell] = face;
    this.opened += this.isOpen(cell);
  }

  #record(before) {
    if (before.size) this.history.push(before);
    return [...before.keys()];
  }
}
