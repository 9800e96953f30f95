// Looks things up in the proof that came with the page. Nothing here deduces anything.

const NEVER = Infinity;

class Proof {
  constructor(puzzle) {
    const game = (this.game = new Game(puzzle));
    this.steps = puzzle.steps;
    // The step that opens or flags each cell; -1 for the start and what it opens.
    this.settledBy = Array(game.layout.length).fill(NEVER);
    for (const cell of game.open(puzzle.start)) this.settledBy[cell] = -1;
    this.steps.forEach((step, index) => {
      for (const cell of game.settle(step.safe, step.mines)) this.settledBy[cell] = index;
    });
  }

  facesBefore(index) {
    return this.game.faces.map((face, cell) => (this.settledBy[cell] < index ? face : "H"));
  }

  // The step to show a player, who may have come by any route, or null if the proof has none.
  // It is the easiest that leads to a safe cell from what is open, and the nearest of those.
  hint(player, near) {
    const usable = this.#usable(player);
    let best = null, lowest = null;
    this.steps.forEach((step, index) => {
      if (!usable[index] || step.safe.every((cell) => player.isOpen(cell))) return;
      const chain = this.#chain(index, player);
      const cost = [
        Math.max(...chain.map((link) => this.#effort(link))),
        Number(chain.some((link) => this.#ahead(link, player).length)),
        chain.length,
        this.#distance(step.safe[0], near),
      ];
      const differs = lowest ? cost.findIndex((part, at) => part !== lowest[at]) : 0;
      if (!lowest || cost[differs] < lowest[differs]) [best, lowest] = [chain[0], cost];
    });
    return best === null ? null : { ...this.steps[best], ahead: this.#ahead(best, player) };
  }

  // The cells that a step speaks of. The mine total speaks of them all.
  #scope(index) {
    const { clues, total } = this.steps[index];
    if (total) return [...this.settledBy.keys()];
    return clues.flatMap((clue) => [clue, ...this.game.around(clue)]);
  }

  // The cells that a step takes as known.
  #premises(index) {
    return this.#scope(index).filter((cell) => this.settledBy[cell] < index);
  }

  // A step can be followed when each premise is open, or is a mine whose own step can be followed.
  // The player's flags play no part: they are claims.
  #usable(player) {
    const usable = [];
    const known = (cell) =>
      this.game.isFlagged(cell) ? usable[this.settledBy[cell]] : player.isOpen(cell);
    this.steps.forEach((_, index) => usable.push(this.#premises(index).every(known)));
    return usable;
  }

  // A step, after those that prove the mines it needs and that the player has not flagged.
  #chain(index, player) {
    const chain = new Set([index]);
    for (const link of chain) {
      for (const cell of this.#premises(link)) {
        if (this.game.isFlagged(cell) && !player.isFlagged(cell)) chain.add(this.settledBy[cell]);
      }
    }
    return [...chain].sort((one, other) => one - other);
  }

  // The cells that the step's sentence takes as covered, but that the player has opened.
  #ahead(index, player) {
    return this.#scope(index).filter((cell) => this.settledBy[cell] >= index && player.isOpen(cell));
  }

  #effort(index) {
    return this.steps[index].clues.length + this.steps[index].total;
  }

  #distance(cell, other) {
    const { x, y } = this.game.puzzle.shape;
    return Math.hypot(x[cell] - x[other], y[cell] - y[other]);
  }
}
