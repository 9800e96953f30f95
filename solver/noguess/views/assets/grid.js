// The board on the screen: it draws looks, and turns mouse, touch and keys into presses.

const HOLD_MS = 380;
const LARGEST_CELL = 56, SMALLEST_CELL = 8;
const COMFORTABLE_CELL = matchMedia("(pointer: coarse)").matches ? 32 : 22;
const SIDE = 32, RULER = 24;
const SPOKEN = { H: "covered", F: "flagged", "*": "mine", 0: "empty" };
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

class Grid {
  // `press(cell, secondary)` hears of a click, or of a right click, a hold or the F key.
  // `visit(cell)` hears which cell the pointer or the keys have come to, or null.
  constructor(board, press, visit) {
    Object.assign(this, { board, press, visit, window: board.parentElement, fitted: false });
    this.#listen();
  }

  // Python has placed every cell of the shape, in units of which a cell is `SIDE` wide.
  build({ shape, start }) {
    Object.assign(this, { shape, cursor: start });
    const place = (view, x, y) => {
      if (x !== null) view.style.left = `${(100 * x) / shape.across}%`;
      if (y !== null) view.style.top = `${(100 * y) / shape.down}%`;
      return view;
    };
    this.cells = shape.x.map((x, cell) => {
      const view = Object.assign(element("div", "cell"), { role: "gridcell", tabIndex: -1 });
      view.dataset.cell = cell;
      return place(view, x, shape.y[cell]);
    });
    this.cells[start].tabIndex = 0;

    const field = element("div", "field"), top = element("div", "top"), side = element("div", "side");
    if (shape.backdrop) field.style.backgroundImage = `url("${shape.backdrop}")`;
    for (const line of shape.lines) {
      const row = field.appendChild(Object.assign(element("div", ""), { role: "row" }));
      row.append(...line.map((cell) => this.cells[cell]));
    }
    top.append(...shape.columns.map((x, column) => place(element("span", "", column), x, null)));
    side.append(...shape.rows.map((y, row) => place(element("span", "", row), null, y)));
    top.ariaHidden = side.ariaHidden = true;
    this.board.replaceChildren(element("div", "corner"), top, side, field);
    this.board.dataset.kind = shape.kind;
    document.body.dataset.form = shape.form;
  }

  name(cell) {
    return `${Math.floor(cell / this.shape.width)},${cell % this.shape.width}`;
  }

  // `marks` maps a cell to "start", "clue", "safe", "mine" or "undecided".
  draw(faces, marks) {
    this.cells.forEach((view, cell) => {
      const face = faces[cell], mark = marks.get(cell);
      const look = mark ? `${face} ${mark}` : face;
      if (view.dataset.look === look) return;
      view.dataset.look = look;
      view.ariaLabel = `${this.name(cell)}: ${SPOKEN[face] ?? parseInt(face, 36)}${mark ? `, ${mark}` : ""}`;
    });
  }

  // Sizes the cells for the room there is, and says whether they fit only when small.
  resize(roomAcross, roomDown) {
    const { across, down } = this.shape;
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

  // Scrolls no further than it takes to show these cells, with a margin of one.
  bringIntoView(cells) {
    if (!cells.length) return;
    const boxes = cells.slice(0, 64).map((cell) => this.cells[cell].getBoundingClientRect());
    const frame = this.window.getBoundingClientRect(), margin = boxes[0].width;
    const shift = (low, high) => {
      const before = Math.min(...boxes.map((box) => box[low])) - margin - frame[low] - RULER;
      const after = Math.max(...boxes.map((box) => box[high])) + margin - frame[high];
      return before < 0 ? before : Math.min(Math.max(after, 0), before);
    };
    this.window.scrollBy(shift("left", "right"), shift("top", "bottom"));
  }

  // Gives these cells, and no others, a class: "pointed" or "near".
  pickOut(cells, how) {
    for (const view of this.board.querySelectorAll(`.${how}`)) view.classList.remove(how);
    for (const cell of cells) this.cells[cell].classList.add(how);
  }

  moveCursor(cell) {
    this.cells[this.cursor].tabIndex = -1;
    this.cursor = cell;
    this.cells[cell].tabIndex = 0;
  }

  // Returns whether the key was one of the board's.
  key(key, onBoard) {
    if (key in ARROWS) {
      if (onBoard) this.moveCursor(this.#beside(this.cursor, ...ARROWS[key]));
      this.cells[this.cursor].focus({ preventScroll: true, focusVisible: true });
      this.bringIntoView([this.cursor]);
      return true;
    }
    if (!onBoard || ![" ", "Enter", "f"].includes(key)) return false;
    this.press(this.cursor, key === "f");
    return true;
  }

  // Where an arrow leads. A graph's lines differ in length, so there it is the nearest cell.
  #beside(cell, down, right) {
    const { lines, x, kind } = this.shape;
    const within = (list, at) =>
      kind === "torus" ? list.at(at % list.length) : list[Math.min(Math.max(at, 0), list.length - 1)];
    const row = lines.findIndex((line) => line.includes(cell)), line = within(lines, row + down);
    if (kind !== "graph" || !down) return within(line, lines[row].indexOf(cell) + right);
    const away = (other) => Math.abs(x[other] - x[cell]);
    return line.reduce((best, other) => (away(other) < away(best) ? other : best));
  }

  #listen() {
    let held = null; // The press in progress: its cell, and the timer that makes it a hold.
    const cellAt = ({ clientX, clientY }) =>
      Number(document.elementFromPoint(clientX, clientY)?.dataset.cell);
    const release = () => {
      clearTimeout(held?.timer);
      held = null;
    };
    const finish = (cell, secondary) => {
      release();
      this.moveCursor(cell);
      this.press(cell, secondary);
      this.visit(cell);
    };
    this.board.addEventListener("pointerdown", (event) => {
      const cell = cellAt(event);
      release();
      if (Number.isNaN(cell) || !event.isPrimary) return;
      if (event.button === 2 || event.ctrlKey) return finish(cell, true);
      if (event.button === 1) event.preventDefault(); // It clicks like the left, and must not scroll.
      held = { cell };
      if (event.pointerType !== "mouse") held.timer = setTimeout(finish, HOLD_MS, cell, true);
    });
    this.board.addEventListener("pointerup", (event) => {
      if (held?.cell === cellAt(event)) finish(held.cell, false);
      release();
    });
    this.board.addEventListener("pointercancel", release); // The finger is scrolling.
    for (const arrival of ["pointerover", "focusin"]) {
      this.board.addEventListener(arrival, ({ target }) => {
        this.visit(target.matches(".cell") ? Number(target.dataset.cell) : null);
      });
    }
    this.board.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType === "mouse") this.visit(null);
    });
    this.board.addEventListener("contextmenu", (event) => event.preventDefault());
  }
}
