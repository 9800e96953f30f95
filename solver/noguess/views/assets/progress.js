// What the player has done with one puzzle, and how that is kept across a reload.
/* exported Progress */

const MOST_KEPT = 50; // Of the boards that the page made. There is no end to them.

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

  /** Forgets the oldest of the boards that were made, to make room for this one. @param {string} name */
  keepAmongLatest(name) {
    const latest = [...new Set([name, ...(this.read("latest") ?? [])])];
    for (const old of latest.splice(MOST_KEPT)) localStorage.removeItem(this.prefix + old);
    this.write("latest", latest);
  },
};

class Progress {
  seconds = 0;
  hints = 0;
  usedHeat = false;
  /** @type {{ move: number, seconds: number, hints: number, usedHeat?: boolean }[]} What each restart reset. */
  restarts = [];
  /** @type {Cell[]} The flags that a lost chord showed to be wrong. */
  disproved = [];

  // These are not saved.
  /** @type {Hint | null} The one on show. */
  hint = null;
  showsHeat = false;
  /** @type {{ position: string, chances: Chances } | null} The latest chances, and the `openFaces` that they are for. */
  heat = null;
  page = 0; // Of the proof.
  /** @type {Proof | undefined} */
  #proof;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.game = newGame(puzzle);
    this.load();
  }

  /** A board that the page made has none until the engine is asked for it. */
  get proof() { return (this.#proof ??= new Proof(this.puzzle, /** @type {ProofData} */ (this.puzzle.proof))); }
  get wrongFlags() { return this.disproved.filter((cell) => this.game.isFlagged(cell)); }

  /** Chances need the total. On paper they would only be the solution. */
  get hasChances() { return this.puzzle.mines !== null && !this.puzzle.paper && this.puzzle.shape.kind !== "graph"; }
  get isHeatOn() { return this.showsHeat && this.game.started && !this.game.over; }
  get needsChances() { return this.isHeatOn && this.heat?.position !== this.openFaces; }
  get openFaces() { return this.game.faces.join("").replaceAll("F", "H"); }

  /** The wrong marks on paper. One spoils all that follows, and nothing else would ever show it up. */
  get mistakes() {
    const { game, puzzle: { paper, layout } } = this, undecided = this.#undecided;
    const isWrong = (/** @type {Cell} */ cell) => !undecided.has(cell) && game.isFlagged(cell) !== (layout[cell] === "*");
    return paper ? game.cellsShowing("FS").filter(isWrong) : [];
  }

  /** The cells of a paper puzzle on which its solutions differ. */
  get #undecided() { return new Set(this.puzzle.paper ? this.puzzle.proof?.layouts.flat() : []); }

  /** The position, for the engine. Marks that it must not build on are rubbed out. @param {Cell[]} mistakes */
  seen(mistakes) {
    const { mines, paper, shape: { width, kind } } = this.puzzle, faces = [...this.game.faces];
    for (const cell of [...mistakes, ...this.#undecided]) faces[cell] = "H";
    return { faces: faces.join(""), width, kind, mines, paper };
  }

  load() {
    const saved = store.read(this.puzzle.id);
    if (saved?.faces?.length !== this.game.faces.length) return;
    const { faces, history, seconds, hints, restarts, disproved, usedHeat = false } = saved;
    Object.assign(this.game, { faces: [...faces], history });
    Object.assign(this, { seconds, hints, restarts, disproved, usedHeat, hint: null });
  }

  save() {
    const { game, seconds, hints, restarts, disproved, usedHeat } = this;
    if (this.puzzle.awaitsClick) return;
    store.write(this.puzzle.id, { faces: game.faces.join(""), history: game.history, seconds, hints, restarts, disproved, usedHeat });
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
    this.restarts.push({ move: this.game.history.length, seconds: this.seconds, hints: this.hints, usedHeat: this.usedHeat });
    Object.assign(this, { seconds: 0, hints: 0, usedHeat: false, showsHeat: false, hint: null });
  }

  undo() {
    const restart = this.restarts.at(-1);
    if (restart?.move === this.game.history.length) {
      this.restarts.pop();
      this.seconds += restart.seconds;
      this.hints += restart.hints;
      this.usedHeat ||= Boolean(restart.usedHeat);
    }
    this.game.undo();
    this.hint = null;
  }
}
