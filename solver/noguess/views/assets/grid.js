// The board on the screen: it draws faces and marks, and turns mouse, touch and keys into presses.
/* exported Grid, byId, numberField */

const HOLD_MS = 380;
const LARGEST_CELL = 56, SMALLEST_CELL = 8;
const COMFORTABLE_CELL = matchMedia("(pointer: coarse)").matches ? 32 : 22;
const SIDE = 32, RULER = 24;
/** @type {Record<Face, string>} */
const SPOKEN = { H: "covered", F: "flagged", S: "marked safe", "*": "mine", 0: "empty", O: "0" };
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
function numberField(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {string} tag @param {string} className @param {string | number} text */
function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: String(text) });
}

/** @param {Cell} cell @param {{ width: number }} shape */
function nameOf(cell, { width }) {
  return `${Math.floor(cell / width)},${cell % width}`;
}

/** @param {EventTarget | null} target @returns {Cell | null} */
function cellOf(target) {
  return target instanceof HTMLElement && target.dataset.cell ? Number(target.dataset.cell) : null;
}

class Grid {
  /** @type {HTMLElement[]} By cell. Those of holes are never put on the page. */
  cells = [];
  cursor = 0; // The cell that keys act on. Whenever a cell has the focus, it is this one.
  fitted = false; // Whether a large board is shrunk to fit, rather than scrolled.
  touches = 0; // How often the user has pressed or scrolled the board.
  /** @type {Cell | null} The cell of the press in progress. */
  #held = null;
  #holdTimer = 0; // It turns a finger's press into a hold.
  /** @type {Cell[]} Those that the mouse has been over since its button went down. */
  #stroke = [];
  #outlines = document.createElementNS("http://www.w3.org/2000/svg", "svg");

  /** @param {HTMLElement} board @param {Drawn} drawn The first to be built. @param {Listener} hears */
  constructor(board, drawn, hears) {
    this.board = board;
    this.window = /** @type {HTMLElement} */ (board.parentElement);
    this.drawn = drawn;
    this.hears = hears;
    this.#listen();
  }

  /** @param {Drawn} drawn @param {Cell} cursor */
  build(drawn, cursor) {
    const { shape } = drawn;
    /** @type {(view: HTMLElement, x: number | null, y: number | null) => HTMLElement} */
    const place = (view, x, y) => {
      if (x !== null) view.style.left = `${(100 * x) / shape.across}%`;
      if (y !== null) view.style.top = `${(100 * y) / shape.down}%`;
      return view;
    };
    this.#release(); // A press that began on the old board must not end on this one.
    this.drawn = drawn;
    this.cursor = cursor;
    this.cells = shape.x.map((x, cell) => {
      const view = Object.assign(element("div", "cell"), { role: "gridcell", tabIndex: cell === cursor ? 0 : -1 });
      view.dataset.cell = String(cell);
      return place(view, x, shape.y[cell]);
    });

    const field = element("div", "field"), top = element("div", "top"), side = element("div", "side");
    if (shape.backdrop) field.style.backgroundImage = `url("${shape.backdrop}")`;
    for (const line of shape.lines) {
      const row = field.appendChild(Object.assign(element("div", ""), { role: "row" }));
      row.append(...line.map((cell) => this.cells[cell]));
    }
    this.#outlines.setAttribute("viewBox", `0 0 ${shape.across} ${shape.down}`);
    field.append(this.#outlines);
    top.append(...shape.columns.map((x, column) => place(element("span", "", column), x, null)));
    side.append(...shape.rows.map((y, row) => place(element("span", "", row), null, y)));
    top.ariaHidden = side.ariaHidden = this.#outlines.ariaHidden = "true";
    this.board.replaceChildren(element("div", "corner"), top, side, field);
    this.board.dataset.kind = shape.kind;
    document.body.dataset.form = shape.form;
  }

  /** @param {Picture} picture */
  draw({ faces, marks = [], percents = [], outlines = [], faded = [], supposed = [], wrong = [], clashing = [], doubted = [] }) {
    const { paper, shape } = this.drawn, markOf = new Map([...marks, ...wrong]), percentOf = new Map(percents);
    this.cells.forEach((view, cell) => {
      const face = paper && faces[cell] === "0" ? "O" : faces[cell]; // The tile O is a written zero.
      const mark = markOf.get(cell), look = mark ? `${face} ${mark}` : face, percent = percentOf.get(cell)?.toString();
      if (view.dataset.look === look && view.dataset.percent === percent) return;
      view.dataset.look = look;
      if (percent) view.dataset.percent = percent;
      else delete view.dataset.percent;
      const spoken = [SPOKEN[face] ?? String(parseInt(face, 36)), mark, percent && `about ${percent}%`];
      view.ariaLabel = `${nameOf(cell, shape)}: ${spoken.filter(Boolean).join(", ")}`;
    });
    this.pickOut(faded, "faded");
    this.pickOut(supposed, "supposed");
    this.pickOut(clashing, "clashing");
    this.pickOut(doubted, "doubted");
    this.#outlines.replaceChildren(...outlines.map((outline) => outlineOf(outline, shape)));
    this.#letter(outlines);
  }

  /**
   * Sizes the cells for the room there is, and says whether they fit only when small.
   * @param {number} roomAcross
   * @param {number} roomDown
   */
  resize(roomAcross, roomDown) {
    const { across, down } = this.drawn.shape;
    const scale = Math.min((roomAcross - RULER) / across, (roomDown - RULER) / down);
    const whole = Math.floor(Math.min(SIDE * scale, LARGEST_CELL));
    const cramped = whole < 0.75 * COMFORTABLE_CELL; // A little small is better than scrolling.
    const side = cramped && !this.fitted ? COMFORTABLE_CELL : Math.max(whole, SMALLEST_CELL);
    for (const [name, length] of Object.entries({ cell: SIDE, across, down })) {
      this.board.style.setProperty(`--${name}`, `${(length * side) / SIDE}px`);
    }
    this.board.classList.toggle("small", side < 16);
    return cramped;
  }

  /** Scrolls no further than it takes to show these cells, with a margin of one. @param {Cell[]} cells */
  bringIntoView(cells) {
    if (!cells.length) return;
    const boxes = cells.slice(0, 64).map((cell) => this.cells[cell].getBoundingClientRect());
    const frame = this.window.getBoundingClientRect(), margin = boxes[0].width;
    /** @type {(low: "left" | "top", high: "right" | "bottom") => number} */
    const shift = (low, high) => {
      const before = Math.min(...boxes.map((box) => box[low])) - margin - frame[low] - RULER;
      const after = Math.max(...boxes.map((box) => box[high])) + margin - frame[high];
      return before < 0 ? before : Math.min(Math.max(after, 0), before);
    };
    this.window.scrollBy(shift("left", "right"), shift("top", "bottom"));
  }

  centreOnCursor() {
    const box = this.cells[this.cursor].getBoundingClientRect(), frame = this.window.getBoundingClientRect();
    this.window.scrollBy(
      (box.left + box.right - frame.left - frame.right) / 2,
      (box.top + box.bottom - frame.top - frame.bottom) / 2,
    );
  }

  /** Gives these cells, and no others, a class. @param {Cell[]} cells @param {"pointed" | "near" | "faded" | "supposed" | "clashing" | "doubted"} how */
  pickOut(cells, how) {
    for (const view of this.board.querySelectorAll(`.${how}`)) view.classList.remove(how);
    for (const cell of cells) this.cells[cell].classList.add(how);
  }

  /** Writes on each cell the letters of the groups that it is in. @param {Outline[]} outlines */
  #letter(outlines) {
    for (const view of this.board.querySelectorAll(".cell[data-group]")) view.removeAttribute("data-group");
    for (const { letter, cells } of outlines) {
      if (letter) for (const { dataset } of cells.map((cell) => this.cells[cell])) dataset.group = (dataset.group ?? "") + letter;
    }
  }

  get hasFocus() { return cellOf(document.activeElement) !== null; }

  focus() { this.cells[this.cursor].focus({ preventScroll: true }); }

  /** The focus ring comes along, if it is on the board. @param {Cell} cell */
  moveCursor(cell) {
    this.cells[this.cursor].tabIndex = -1;
    this.cursor = cell;
    this.cells[cell].tabIndex = 0;
    if (this.hasFocus) this.focus();
  }

  /** Moves the cursor in reading order. @param {1 | -1} by */
  advance(by) {
    const order = this.drawn.shape.lines.flat();
    this.moveCursor(order[order.indexOf(this.cursor) + by] ?? this.cursor);
    this.bringIntoView([this.cursor]);
  }

  /** Returns whether the key was one of the board's. @param {string} key */
  key(key) {
    const onBoard = this.hasFocus;
    if (key in ARROWS) {
      if (onBoard) this.moveCursor(this.#beside(this.cursor, ...ARROWS[key]));
      this.focus();
      this.bringIntoView([this.cursor]);
      return true;
    }
    if (!onBoard || ![" ", "Enter", "f"].includes(key)) return false;
    this.hears.press(this.cursor, key === "f");
    return true;
  }

  /**
   * Where an arrow leads. Lines may differ in length, so up or down is to the nearest cell.
   * @param {Cell} cell
   * @param {number} down
   * @param {number} right
   */
  #beside(cell, down, right) {
    const { lines, x, kind, width } = this.drawn.shape;
    /** @type {(at: number, length: number) => number} */
    const within = (at, length) => (kind === "torus" ? (at + length) % length : Math.min(Math.max(at, 0), length - 1));
    const row = lines.findIndex((line) => line.includes(cell)), line = lines[within(row + down, lines.length)];
    if (right) return line[within(line.indexOf(cell) + right, line.length)];
    const column = (/** @type {Cell} */ one) => (kind === "graph" ? x[one] : one % width);
    const away = (/** @type {Cell} */ other) => Math.abs(column(other) - column(cell));
    return line.reduce((best, other) => (away(other) < away(best) ? other : best));
  }

  #release() {
    clearTimeout(this.#holdTimer);
    this.#held = null;
  }

  #listen() {
    const { board, hears } = this;
    // A finger's events all go to the cell that it came down on, so look at where it is now.
    const cellAt = (/** @type {PointerEvent} */ event) => cellOf(document.elementFromPoint(event.clientX, event.clientY));
    /** @type {(cell: Cell, toFlag: boolean) => void} */
    const finish = (cell, toFlag) => {
      this.#release();
      this.moveCursor(cell);
      hears.press(cell, toFlag);
      hears.visit(cell);
    };
    for (const name of ["pointerdown", "wheel"]) this.window.addEventListener(name, () => this.touches++, { passive: true });
    board.addEventListener("pointerdown", (event) => {
      const cell = cellAt(event);
      this.#release();
      this.#stroke = [];
      if (cell === null || !event.isPrimary) return;
      if (event.button === 2 || event.ctrlKey) return finish(cell, true);
      if (event.button === 1) event.preventDefault(); // It clicks like the left, and must not scroll.
      this.#held = cell;
      // A mouse has a button for flags, so however slow its click is, it is a click.
      if (event.pointerType === "mouse") this.#stroke = [cell];
      else this.#holdTimer = setTimeout(finish, HOLD_MS, cell, true);
    });
    board.addEventListener("pointermove", (event) => {
      if (event.buttons !== 1) this.#stroke = [];
      if (this.#held === null && !this.#stroke.length) return;
      const cell = cellAt(event);
      if (this.#held !== cell) this.#release();
      if (cell !== null && this.#stroke.length && !this.#stroke.includes(cell)) hears.stroke((this.#stroke = [...this.#stroke, cell]));
    });
    board.addEventListener("pointerup", (event) => {
      if (this.#held !== null && this.#held === cellAt(event)) finish(this.#held, false);
      this.#release();
      this.#stroke = [];
    });
    board.addEventListener("pointercancel", () => this.#release()); // The finger is scrolling.
    board.addEventListener("pointerover", ({ target }) => hears.visit(cellOf(target)));
    board.addEventListener("focusin", ({ target }) => {
      this.moveCursor(cellOf(target) ?? this.cursor);
      hears.visit(cellOf(target));
    });
    board.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType !== "mouse") return;
      this.#release();
      hears.visit(null);
    });
    board.addEventListener("contextmenu", (event) => event.preventDefault());
  }
}
