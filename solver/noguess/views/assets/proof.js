// Looks things up in a board's proof: its positions and, where the engine cannot give one, a hint.
// Nothing here deduces anything.
/* exported Proof */

const NEVER = Infinity;

class Proof {
  /** @param {Puzzle} puzzle @param {ProofData} data */
  constructor(puzzle, data) {
    const game = newGame(puzzle);
    if (puzzle.start !== null) game.open(puzzle.start);
    this.game = game; // It is played to the end of the proof.
    this.data = data;
    this.steps = data.steps;
    // The step that opens or flags each cell, or -1 if none is needed.
    this.settledBy = game.faces.map((face) => (face === "H" ? NEVER : -1));
    this.steps.forEach((step, index) => {
      for (const cell of game.settle(step.safe, step.mines)) this.settledBy[cell] = index;
    });
  }

  /** @param {number} index */
  facesBefore(index) {
    return this.game.faces.map((face, cell) => (this.settledBy[cell] < index ? face : "H"));
  }

  /** The index of the first step with the most constraints. */
  get hardest() {
    return this.steps.reduce((best, _, index) => (this.#effort(index) > this.#effort(best) ? index : best), 0);
  }

  /** @param {Game} player @param {Cell} near @returns {Hint} */
  hint(player, near) {
    const index = this.#next(player, near), wrong = player.puzzle.paper ? this.#mistakes(player) : [];
    if (index === null) return { step: null, wrong, text: "The proof has no more steps." };
    return { step: this.steps[index], wrong, uncounted: this.#uncounted(index, player) };
  }

  /**
   * The index of the step to show a player, who may have come by any route, or null if none is left.
   * It is the easiest that makes progress from what is open, and the nearest of those.
   * @param {Game} player
   * @param {Cell} near
   */
  #next(player, near) {
    const usable = this.#usable(player);
    const choices = this.steps.flatMap((step, index) => {
      // A game is won by opening cells, but on paper the mines must be marked too.
      const goals = player.puzzle.paper ? [...step.safe, ...step.mines] : step.safe;
      if (!usable[index] || goals.every((cell) => this.#agrees(player, cell))) return [];
      const chain = this.#chain(index, player);
      const cost = [
        Math.max(...chain.map((link) => this.#effort(link))),
        Number(chain.some((link) => this.#uncounted(link, player).length)),
        chain.length,
        this.#distance(goals[0], near),
      ];
      return [{ first: chain[0], cost }];
    });
    choices.sort((one, other) => one.cost.map((part, at) => part - other.cost[at]).find(Boolean) ?? 0);
    return choices[0]?.first ?? null;
  }

  /**
   * The cells that a step's sentence takes as covered, but that the player has opened or marked.
   * @param {number} index
   * @param {Game} player
   */
  #uncounted(index, player) {
    return this.#scope(index).filter((cell) => this.settledBy[cell] >= index && player.faces[cell] !== "H");
  }

  /** The player's marks that the proof shows to be wrong. @param {Game} player */
  #mistakes(player) {
    return player.cellsShowing("FS").filter((cell) => this.settledBy[cell] !== NEVER && !this.#agrees(player, cell));
  }

  /** @param {Game} player @param {Cell} cell */
  #agrees(player, cell) {
    return player.faces[cell] === this.game.faces[cell];
  }

  /** The cells that a step speaks of. The mine total speaks of them all. @param {number} index */
  #scope(index) {
    const { clues, total } = this.steps[index];
    if (total) return [...this.settledBy.keys()];
    return [...new Set(clues.flatMap((clue) => [clue, ...this.game.around(clue)]))];
  }

  /** The cells that a step takes as known. @param {number} index */
  #premises(index) {
    return this.#scope(index).filter((cell) => this.settledBy[cell] < index);
  }

  /**
   * Which steps can be followed. In a game each premise must be open, or be a mine whose own step
   * can be followed, flagged or not. On paper each must be marked as the proof has it.
   * @param {Game} player
   */
  #usable(player) {
    /** @type {boolean[]} */
    const usable = [];
    const known = (/** @type {Cell} */ cell) =>
      this.game.isFlagged(cell) && !player.puzzle.paper ? usable[this.settledBy[cell]] : this.#agrees(player, cell);
    for (const index of this.steps.keys()) usable.push(this.#premises(index).every(known));
    return usable;
  }

  /**
   * A step, after those that prove the mines it needs and that the player has not flagged.
   * @param {number} index
   * @param {Game} player
   */
  #chain(index, player) {
    const chain = new Set([index]);
    for (const link of chain) {
      for (const cell of this.#premises(link)) {
        if (!this.#agrees(player, cell)) chain.add(this.settledBy[cell]);
      }
    }
    return [...chain].sort((one, other) => one - other);
  }

  /** @param {number} index */
  #effort(index) {
    const { pattern, clues, total } = this.steps[index];
    return pattern ? 2 : clues.length + Number(total);
  }

  /** @param {Cell} cell @param {Cell} other */
  #distance(cell, other) {
    const { x, y } = this.game.puzzle.shape;
    return Math.hypot(x[cell] - x[other], y[cell] - y[other]);
  }
}
