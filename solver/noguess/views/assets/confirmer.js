// Shows what was read in a screenshot beside the picture itself, for the user to correct and confirm.
/* exported Confirmer */

const SAMPLE_SIDE = 72, WIDEST_COPY = 1600; // In pixels.

class Confirmer {
  #dialog = /** @type {HTMLDialogElement} */ (byId("confirmer"));
  /** @type {Reading} */
  #reading = { xs: [], ys: [], groups: [], touchesEdge: false };
  /** @type {Cell[]} The numbers that no layout fits. */
  #clashing = [];
  /** @type {TileGroup | null} The one that was last pointed at. */
  #chosen = null;

  /** @param {(sketch: Sketch) => void} confirmed */
  constructor(confirmed) {
    byId("close-confirmer").onclick = () => this.#dialog.close();
    byId("confirm").onclick = () => numberField("read-total").reportValidity() && confirmed(this.#sketch);
    numberField("read-total").oninput = () => this.#check();
  }

  /** @param {HTMLImageElement} picture @param {Reading} reading */
  open(picture, reading) {
    const { xs, ys, groups } = (this.#reading = reading), [width, height] = [xs.length - 1, ys.length - 1];
    /** @type {(x: number, y: number, across: number, down: number, widest: number) => HTMLCanvasElement} In cells, but for the last. */
    const copyOf = (x, y, across, down, widest) => {
      const wide = xs[x + across] - xs[x], high = ys[y + down] - ys[y], scale = Math.min(1, widest / wide);
      const canvas = Object.assign(document.createElement("canvas"), { width: scale * wide, height: scale * high });
      canvas.getContext("2d")?.drawImage(picture, xs[x], ys[y], wide, high, 0, 0, canvas.width, canvas.height);
      return canvas;
    };
    byId("shot-copy").replaceChildren(copyOf(0, 0, width, height, WIDEST_COPY));
    this.#dialog.style.setProperty("--columns", String(width));
    this.#dialog.style.setProperty("--rows", String(height));
    for (const id of ["shot-cells", "read-cells"]) {
      byId(id).replaceChildren(...Array.from({ length: width * height }, (_, cell) => Object.assign(element("i", ""), { onclick: () => this.#find(cell) })));
    }
    byId("groups").replaceChildren(...groups.map((group) => {
      const row = Object.assign(element("div", "group"), { role: "group" }), sample = element("button", "sample"), [first] = group.cells;
      sample.append(copyOf(first % width, Math.floor(first / width), 1, 1, SAMPLE_SIDE), element("b", "", group.cells.length));
      sample.title = sample.ariaLabel = "Show where these are";
      sample.onclick = () => this.#choose(this.#chosen === group ? null : group);
      row.append(sample, ...faceButtons((face) => {
        Object.assign(group, { face, isSure: true });
        this.#chosen = group;
        this.#check();
      }));
      return row;
    }));

    // A game shows the mines that are left, not the total, so the usual one is only offered.
    const usual = Object.values(data.choices.presets).find((spec) => spec.startsWith(`${width}x${height}/`))?.split("/")[1] ?? "";
    numberField("read-total").value = "";
    Object.assign(byId("usual-total"), { hidden: !usual, textContent: `${usual}, as usual` });
    byId("usual-total").onclick = () => {
      numberField("read-total").value = usual;
      this.#check();
    };
    byId("confirmer-title").textContent = `Is this ${width}x${height} board read right?`;
    this.#chosen = null;
    this.#check();
    this.#dialog.showModal();
    byId("confirmer-body").scrollTop = 0;
  }

  /** @returns {Sketch & { doubts: Cell[] }} */
  get #sketch() {
    const { xs, groups } = this.#reading, { valueAsNumber, validity } = numberField("read-total"), /** @type {Face[]} */ faces = [];
    for (const { face, cells } of groups) for (const cell of cells) faces[cell] = face;
    const doubts = groups.flatMap(({ cells, isSure }) => (isSure ? [] : cells)).sort((one, other) => one - other);
    return { faces: faces.join(""), width: xs.length - 1, kind: "grid", mines: validity.valid && valueAsNumber >= 0 ? valueAsNumber : null, doubts };
  }

  /** Asks whether any layout fits the reading as it now stands. */
  #check() {
    const answered = (/** @type {Analysis} */ { clash }) => {
      this.#clashing = clash?.cells ?? [];
      this.#draw(clash?.text);
      draw();
    };
    this.#clashing = [];
    this.#draw();
    wait("Checking the reading", { call: "analyse", question: this.#sketch, answered, failed: (error) => this.#draw(error) });
  }

  /** @param {TileGroup | null} group */
  #choose(group) {
    this.#chosen = group;
    this.#drawCells();
  }

  /** @param {Cell} cell */
  #find(cell) {
    this.#choose(this.#reading.groups.find(({ cells }) => cells.includes(cell)) ?? null);
  }

  /** @param {string} fault */
  #draw(fault = "") {
    const { doubts } = this.#sketch;
    byId("doubts").textContent = sentences(
      fault,
      doubts.length && `${counted(doubts.length, "cell")} could not be read for sure, and ${doubts.length === 1 ? "is" : "are"} ringed. Check the ringed rows.`,
      this.#reading.touchesEdge && "The board reaches the edge of the picture, so check that none of it is cut off.",
    ) || "Every tile was read clearly, and the numbers fit together.";
    byId("doubts").dataset.tone = fault || doubts.length || this.#reading.touchesEdge ? "doubt" : "";
    this.#drawCells();
  }

  #drawCells() {
    const clashing = new Set(this.#clashing), [shot, read] = ["shot-cells", "read-cells"].map((id) => byId(id).children);
    this.#reading.groups.forEach((group, place) => {
      const { face, cells, isSure } = group, row = byId("groups").children[place];
      const classes = sentences(!isSure && "doubted", group === this.#chosen && "chosen");
      row.className = `group ${classes}`;
      row.ariaLabel = `${counted(cells.length, "tile")}, read as ${SPOKEN[face] ?? face}${isSure ? "" : ", in doubt"}`;
      for (const button of row.querySelectorAll("button")) if (button.dataset.face) button.ariaPressed = String(button.dataset.face === face);
      for (const cell of cells) {
        shot[cell].className = read[cell].className = sentences(classes, clashing.has(cell) && "clashing");
        read[cell].setAttribute("data-look", face);
      }
    });
  }
}
