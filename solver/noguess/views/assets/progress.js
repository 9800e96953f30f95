// What the player has done with one puzzle, and how that is kept across a reload.
/* exported Progress */

// The browser's localStorage, which may be full or switched off. Play then goes on without it.
const store = {
  prefix: "noguess-1:", // Change the number with the form of what is saved.
  works: true,

  /** @param {string} name */
  read(name) {
    try {
      return JSON.parse(localStorage.getItem(this.prefix + name) ?? "null");
    } catch {
      return null;
    }
  },

  /** @param {string} name @param {unknown} value */
  write(name, value) {
    try {
      localStorage.setItem(this.prefix + name, JSON.stringify(value));
      this.works = true;
    } catch {
      this.works = false;
    }
  },
};

class Progress {
  seconds = 0;
  hints = 0;
  /** @type {{ move: number, seconds: number, hints: number }[]} What each restart set to zero. */
  restarts = [];
  /** @type {Cell[]} The flags that a lost chord showed to be wrong. */
  disproved = [];

  // These are not saved.
  /** @type {number | "none" | null} The step on show as a hint, or "none" if none was found. */
  hint = null;
  page = 0; // Of the proof.
  /** @type {Proof | undefined} */
  #proof;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.game = newGame(puzzle);
    this.load();
  }

  get proof() { return (this.#proof ??= new Proof(this.puzzle)); }
  get hintedStep() { return typeof this.hint === "number" ? this.puzzle.steps[this.hint] : null; }
  get wrongFlags() { return this.disproved.filter((cell) => this.game.isFlagged(cell)); }

  load() {
    const saved = store.read(this.puzzle.id);
    if (saved?.faces?.length !== this.game.faces.length) return;
    const { faces, history, seconds, hints, restarts, disproved } = saved;
    Object.assign(this.game, { faces: [...faces], history });
    Object.assign(this, { seconds, hints, restarts, disproved, hint: null });
  }

  save() {
    const { game, seconds, hints, restarts, disproved } = this;
    store.write(this.puzzle.id, { faces: game.faces.join(""), history: game.history, seconds, hints, restarts, disproved });
  }

  /** @param {Cell} cell */
  chord(cell) {
    const { game, puzzle } = this, changed = game.chord(cell);
    const wrong = game.around(cell).filter((other) => game.isFlagged(other) && puzzle.layout[other] !== "*");
    if (game.lost) this.disproved = [...new Set([...this.disproved, ...wrong])];
    return changed;
  }

  restart() {
    if (!this.game.restart().length) return;
    this.restarts.push({ move: this.game.history.length, seconds: this.seconds, hints: this.hints });
    Object.assign(this, { seconds: 0, hints: 0, hint: null });
  }

  undo() {
    const restart = this.restarts.at(-1);
    if (restart?.move === this.game.history.length) {
      this.restarts.pop();
      this.seconds += restart.seconds;
      this.hints += restart.hints;
    }
    this.game.undo();
    this.hint = null;
  }
}
