// The position in the editor, its earlier states, and what is known about it.
/* exported Draft, rowsOf, resized, withFace */

const MOST_UNDONE_CELLS = 200_000; // Over all the earlier states that are kept.

/** @param {Seen} seen */
function rowsOf({ faces, width }) {
  return Array.from({ length: faces.length / width }, (_, row) => faces.slice(row * width, (row + 1) * width));
}

/** Its top left corner stays, and new cells are covered. @param {Sketch} sketch @param {number} width @param {number} height @returns {Sketch} */
function resized(sketch, width, height) {
  const old = rowsOf(sketch), { kind, mines, doubts = [] } = sketch;
  const faces = Array.from({ length: height }, (_, row) => (old[row] ?? "").slice(0, width).padEnd(width, "H")).join("");
  const kept = doubts.filter((cell) => cell % sketch.width < width && cell < height * sketch.width);
  const moved = kept.map((cell) => Math.floor(cell / sketch.width) * width + (cell % sketch.width));
  return { faces: /[^~]/.test(faces) ? faces : faces.replaceAll("~", "H"), width, kind, mines, doubts: moved };
}

/** A cell that is set is no longer in doubt. @param {Sketch} sketch @param {Cell} cell @param {Face} face @returns {Sketch} */
function withFace({ faces, width, kind, mines, doubts = [] }, cell, face) {
  return { faces: faces.slice(0, cell) + face + faces.slice(cell + 1), width, kind, mines, doubts: doubts.filter((it) => it !== cell) };
}

class Draft {
  /** @type {Sketch[]} */
  history = [];

  // These are not saved.
  /** @type {Drawn & { outline: string } | null} The shape of the sketch, once the engine has given it. */
  drawn = null;
  /** @type {Analysis | null} */
  analysis = null;
  isStale = true; // Whether that is of an earlier sketch.
  /** @type {Guess | string | null} The best, or why there is none. */
  guess = null;
  /** @type {Reasons & { page: number } | null} Those for the cell that was chosen. */
  reasons = null;

  /** @param {string} name To save it under. @param {Sketch} sketch What it begins as. */
  constructor(name, sketch) {
    this.name = name;
    this.sketch = sketch;
    Object.assign(this, store.read(name));
  }

  /** @returns {Link} */
  get link() {
    const { kind, mines } = this.sketch;
    return { ...(kind !== "grid" && { shape: kind }), ...(mines !== null && { mines: String(mines) }), position: rowsOf(this.sketch).join("/") };
  }

  get isBlank() { return !/[^H~]/.test(this.sketch.faces); }

  /** @param {Sketch} sketch @param {boolean} amends Whether it is undone together with the last change. */
  change(sketch, amends) {
    const state = (/** @type {Sketch} */ { faces, width, kind, mines, doubts = [] }) => String([faces, width, kind, mines, doubts]);
    if (!amends && state(sketch) !== state(this.sketch)) this.history.push(this.sketch);
    let cells = this.history.reduce((sum, { faces }) => sum + faces.length, 0);
    while (cells > MOST_UNDONE_CELLS) cells -= this.history.shift()?.faces.length ?? 0;
    if (sketch.faces.length !== this.sketch.faces.length) this.analysis = null;
    Object.assign(this, { sketch, isStale: true, guess: null, reasons: null });
    store.write(this.name, { sketch, history: this.history });
  }
}
