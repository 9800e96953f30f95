// What the player has done with one puzzle, and how that is kept across a reload.
/* exported Progress */

class Progress {
  seconds = 0;
  countedUntil = 0; // The time of day up to which some window has counted them.
  hints = 0;
  usedHeat = false;
  /** @type {{ move: number, seconds: number, hints: number, usedHeat?: boolean }[]} What each restart reset. */
  restarts = [];
  /** @type {Cell[]} The flags and marks that a hint or a lost chord showed to be wrong. */
  disproved = [];
  /** @type {{ move: number, layout: string, forced: number }[]} With luck: the layout before each move that changed it or was a forced guess. */
  draws = [];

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
  get wrongMarks() { return this.disproved.filter((cell) => this.#isWrong(cell)); }

  get forcedGuesses() {
    const since = this.restarts.at(-1)?.move ?? 0;
    return this.draws.reduce((sum, { move, forced }) => sum + (move > since ? forced : 0), 0);
  }

  /** @param {Cell} cell */
  #isWrong(cell) { return this.game.faces[cell] === (this.game.layout[cell] === "*" ? "S" : "F"); }

  /** The warning about those of these that are wrong stays until they are mended. @param {Cell[]} cells */
  disprove(cells) {
    this.disproved = [...new Set([...this.disproved, ...cells.filter((cell) => this.#isWrong(cell))])];
  }

  /** Chances need the total. On paper they would only be the solution. */
  get hasChances() { return this.puzzle.mines !== null && !this.puzzle.paper && this.puzzle.shape.kind !== "graph"; }
  get isHeatOn() { return this.showsHeat && this.game.started && !this.game.over; }
  get needsChances() { return this.isHeatOn && this.heat?.position !== this.openFaces; }
  get openFaces() { return this.game.faces.join("").replaceAll("F", "H"); }

  /** The wrong marks on paper. One spoils all that follows, and nothing else would ever show it up. */
  get mistakes() {
    const undecided = this.#undecided;
    return this.puzzle.paper ? this.game.cellsShowing("FS").filter((cell) => !undecided.has(cell) && this.#isWrong(cell)) : [];
  }

  /** The cells of a paper puzzle on which its solutions differ. */
  get #undecided() { return new Set(this.puzzle.paper ? this.puzzle.proof?.layouts.flat() : []); }

  /** The position, for the engine. Marks that it must not build on are rubbed out. @param {Cell[]} mistakes */
  seen(mistakes) {
    const { mines, paper, shape: { width, kind } } = this.puzzle, faces = [...this.game.faces];
    for (const cell of [...mistakes, ...this.#undecided]) faces[cell] = "H";
    return { faces: faces.join(""), width, kind, mines, paper };
  }

  /** Returns whether that changed the board. */
  load() {
    const saved = store.read(this.puzzle.id), before = this.game.faces.join("");
    if (saved?.faces?.length !== before.length) return false;
    const { faces, history, seconds, hints, restarts, disproved, usedHeat = false, draws = [], layout = this.puzzle.layout } = saved;
    Object.assign(this.game, { faces: [...faces], history, layout });
    Object.assign(this, { seconds, hints, restarts, disproved, usedHeat, draws });
    this.loadClock();
    if (faces !== before) this.hint = null;
    return faces !== before;
  }

  save() {
    const { game: { faces, history, layout }, seconds, hints, restarts, disproved, usedHeat, draws } = this;
    if (this.puzzle.awaitsClick) return;
    const luck = this.puzzle.luck && { layout, draws };
    this.#saveClock();
    store.write(this.puzzle.id, { faces: faces.join(""), history, seconds, hints, restarts, disproved, usedHeat, ...luck });
  }

  // The clock is saved by itself, so that a tick in one window cannot write over a move in another.

  loadClock() {
    Object.assign(this, store.read(`${this.puzzle.id}-clock`));
  }

  #saveClock() {
    store.write(`${this.puzzle.id}-clock`, { seconds: this.seconds, countedUntil: this.countedUntil });
  }

  /** Adds the time since then, less any that another window has counted. @param {number} since */
  countTime(since) {
    const now = Date.now();
    this.seconds += Math.max(0, now - Math.max(since, this.countedUntil)) / 1000;
    this.countedUntil = now;
    this.#saveClock();
  }

  /** Opens the rest of a number's neighbours, if it has its flags. @param {Cell} cell */
  chord(cell) {
    const { game } = this, changed = game.settle(game.chorded(cell), []);
    if (game.lost) this.disprove(game.around(cell));
    return changed;
  }

  /** Makes a move on the layout that luck drew for it. @param {Draw} draw */
  playOn({ layout, clicked, forced }) {
    this.#redeal(layout, forced, this.game.history.length + 1);
    return this.game.settle(clicked, []);
  }

  /** @param {string} layout @param {number} forced @param {number} move */
  #redeal(layout, forced, move) {
    if (forced || layout !== this.game.layout) this.draws.push({ move, layout: this.game.layout, forced });
    this.game.layout = layout;
  }

  restart() {
    if (!this.game.restart().length) return;
    const move = this.game.history.length;
    this.#redeal(this.puzzle.layout, 0, move);
    this.restarts.push({ move, seconds: this.seconds, hints: this.hints, usedHeat: this.usedHeat });
    Object.assign(this, { seconds: 0, hints: 0, usedHeat: false, showsHeat: false, hint: null });
    if (this.puzzle.luck) this.disproved = [];
  }

  undo() {
    const { game } = this, restart = this.restarts.at(-1), draw = this.draws.at(-1);
    if (restart?.move === game.history.length) {
      this.restarts.pop();
      this.seconds += restart.seconds;
      this.hints += restart.hints;
      this.usedHeat ||= Boolean(restart.usedHeat);
    }
    if (draw?.move === game.history.length) {
      this.draws.pop();
      game.layout = draw.layout;
    }
    game.undo();
    this.hint = null;
  }
}
