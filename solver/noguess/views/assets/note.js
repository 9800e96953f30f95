// The words beside the board, and the ways in which they point at it. Text is only ever set as text.
/* exported Note, announce */

const ANNOUNCED_MS = 5000;
/** @type {Record<Offer, string>} */
const OFFERS = { next: "Next puzzle", new: "New board", stuck: "Where it sticks", why: "Show why" };
let announcing = 0;

/** Says for a few seconds what has just happened. @param {string} words */
function announce(words) {
  byId("announcement").textContent = words;
  clearTimeout(announcing);
  announcing = setTimeout(() => (byId("announcement").textContent = ""), ANNOUNCED_MS);
}

class Note {
  /** @type {Scene} */
  #scene = { faces: [], heading: "", text: "" };
  /** @type {number | null} The part of the argument that was picked, or null for the whole step. */
  #picked = null;

  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
    byId("previous-part").onclick = () => this.turn(-1);
    byId("next-part").onclick = () => this.turn(1);
  }

  get #parts() {
    const { text } = this.#scene;
    return typeof text === "string" ? [{ text }] : text;
  }

  /** Draws a scene: its board, and its words. If those are the same, the reader keeps the place. @param {Scene} scene */
  show(scene) {
    const wordsOf = (/** @type {Scene} */ it) => JSON.stringify([it.heading, it.text]), isNew = wordsOf(scene) !== wordsOf(this.#scene);
    const { heading, tags = [], aside = "", warning = "", tone, offer } = (this.#scene = scene), { scrollTop } = byId("words");
    this.grid.pickOut([], "pointed");
    this.grid.pickOut([], "near");
    this.grid.draw(scene); // The names of cells take their colours from it.
    byId("note").dataset.tone = tone ?? "";
    byId("heading").textContent = heading;
    byId("tags").replaceChildren(...tags.map((tag) => element("span", "tag", tag)));
    byId("sentence").replaceChildren(...this.#parts.flatMap((part, at) => [" ", this.#lineOf(part, at)]).slice(1));
    byId("aside").replaceChildren(...this.#withCellLinks(aside));
    byId("warning").replaceChildren(...(warning ? this.#withCellLinks(warning) : []));
    Object.assign(byId("offer"), { hidden: !offer, textContent: offer ? OFFERS[offer] : "" }).dataset.offer = offer;
    byId("unsaved").hidden = store.works;
    byId("parts").hidden = this.#parts.length === 1;
    if (scrollTop) byId("words").scrollTop = isNew ? 0 : scrollTop;
    if (isNew) this.#picked = null;
    if (this.#picked !== null) this.#drawBoard(this.#picked);
    this.#drawPicked();
  }

  /** Scrolls to the cells that the scene is about. */
  reveal() {
    this.grid.bringIntoView(this.#scene.focus ?? []);
  }

  /** For a scene that is still to come: gives a function that reveals it, unless the user has taken hold of the board by then. */
  revealLater() {
    const { touches } = this.grid;
    return () => touches === this.grid.touches && this.reveal();
  }

  pulse() {
    byId("note").animate({ boxShadow: ["0 0 0 3px var(--start)", "none"] }, 700);
  }

  /** Goes round the parts and the whole step. @param {1 | -1} by */
  turn(by) {
    const count = this.#parts.length, place = ((this.#picked ?? count) + by + count + 1) % (count + 1);
    if (count > 1) this.#pick(place < count ? place : null);
  }

  /** @param {number | null} place */
  #pick(place) {
    this.#picked = place;
    this.#drawPicked();
    this.grid.pickOut([], "pointed");
    this.grid.bringIntoView(this.#drawBoard(place).focus ?? []);
    byId("sentence").children[place ?? 0].scrollIntoView({ block: "nearest" });
  }

  #drawPicked() {
    const place = this.#picked, count = this.#parts.length;
    byId("part-counter").textContent = place === null ? `${count} parts` : `${place + 1} of ${count}`;
    [...byId("sentence").children].forEach((line, at) => (line.ariaCurrent = String(at === place)));
  }

  /** @param {number | null} place */
  #drawBoard(place) {
    const diagram = place === null ? undefined : this.#parts[place].diagram;
    const { faces, wrong, doubted } = this.#scene;
    const picture = diagram ? { ...partPicture(diagram, faces, this.grid.drawn.shape), wrong, doubted } : this.#scene;
    this.grid.draw(picture);
    return picture;
  }

  /** A mouse draws the part that it is over, and a click or a tap keeps it. @param {Part} part @param {number} place */
  #lineOf({ text, diagram }, place) {
    const line = element("span", "part");
    line.append(...this.#withCellLinks(text));
    if (!diagram) return line;
    line.title = diagram.title;
    // Not on entering, or a pointer that is at rest would hide each new step behind one of its parts.
    line.onpointermove = ({ pointerType, movementX, movementY }) => {
      if (pointerType === "mouse" && (movementX || movementY)) this.#drawBoard(place);
    };
    line.onpointerleave = ({ pointerType }) => pointerType === "mouse" && this.#drawBoard(this.#picked);
    line.onclick = ({ target }) => target === line && this.#pick(place === this.#picked ? null : place);
    return line;
  }

  /** Pointing at a cell's name rings the cell, and a click or a tap scrolls to it. @param {string} text */
  #withCellLinks(text) {
    const { grid } = this;
    return text.split(/(\(\d+,\d+\))/).map((piece, at) => {
      if (at % 2 === 0) return piece;
      const [row, column] = piece.slice(1, -1).split(",").map(Number), cell = row * grid.drawn.shape.width + column;
      if (!grid.cells[cell]) return piece; // An error may quote what the user typed.
      const name = element("span", `name ${grid.cells[cell].dataset.look?.slice(2)}`, piece);
      name.onpointerenter = () => grid.pickOut([cell], "pointed");
      name.onpointerleave = ({ pointerType }) => pointerType === "touch" || grid.pickOut([], "pointed");
      name.onclick = () => {
        grid.pickOut([cell], "pointed");
        grid.bringIntoView([cell]);
      };
      return name;
    });
  }
}
