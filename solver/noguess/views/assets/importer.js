// Takes in a screenshot or a grid that is pasted, dropped or picked. Nothing leaves the browser.
/* exported Importer */

const MOST_MEGAPIXELS = 50;
const MOST_TEXT_BYTES = 1e6;
const MOST_SYMBOLS_ASKED = 8;
const MEANINGS = [["", "Choose"], ["H", "covered"], ["F", "a flag"], ["0", "open, with no mine near"], ["S", "safe, with no number"]];

class Importer {
  #dialog = /** @type {HTMLDialogElement} */ (byId("importer"));
  #text = /** @type {HTMLTextAreaElement} */ (byId("grid-text"));
  #confirmer = new Confirmer((sketch) => this.#accept(sketch));

  constructor() {
    const picker = /** @type {HTMLInputElement} */ (byId("file"));
    byId("pick-file").onclick = () => picker.click();
    byId("close-importer").onclick = () => this.#dialog.close();
    picker.onchange = () => {
      if (picker.files?.length) this.#readFile(picker.files[0]);
      picker.value = ""; // The same file may be picked again.
    };
    this.#text.oninput = () => byId("legend").replaceChildren();
    byId("import-form").onsubmit = (event) => {
      event.preventDefault();
      this.#readText();
    };
    addEventListener("paste", (event) => this.#take(event, event.clipboardData));
    addEventListener("drop", (event) => this.#take(event, event.dataTransfer));
    addEventListener("dragover", (event) => event.preventDefault());
  }

  /** @param {string} fault */
  open(fault = "") {
    byId("import-fault").textContent = fault;
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  /** @param {Event} event @param {DataTransfer | null} given */
  #take(event, given) {
    const text = given?.getData("text/plain") ?? "", file = given?.files[0];
    const isInField = event.target instanceof HTMLInputElement || event.target === this.#text;
    // A spreadsheet copies a picture of its cells along with them.
    if (file && (event.type === "drop" || !/[\n\t]/.test(text.trim()))) this.#readFile(file);
    else if (isInField || !text.trim()) return;
    else this.#useText(text);
    event.preventDefault();
  }

  /** @param {File} file */
  async #readFile(file) {
    if (file.type.startsWith("image/")) return this.#readPicture(file);
    const text = await file.slice(0, MOST_TEXT_BYTES).text().catch(() => "\0"); // A folder cannot be read.
    if (text.includes("\0")) this.#readPicture(file);
    else this.#useText(text);
  }

  /** @param {File} file */
  #readPicture(file) {
    const picture = new Image(), refuse = (/** @type {string} */ fault) => this.#refuse(fault);
    picture.onerror = () => {
      URL.revokeObjectURL(picture.src);
      refuse("This file could not be opened as a picture or as text. Save a screenshot as PNG or JPEG.");
    };
    picture.onload = () => { // By now it has a size, but has not been decoded.
      URL.revokeObjectURL(picture.src);
      const { naturalWidth: width, naturalHeight: height } = picture;
      if (width * height > 1e6 * MOST_MEGAPIXELS) {
        return refuse(`This picture is ${width} by ${height}, which is over ${MOST_MEGAPIXELS} megapixels. Crop it to the board.`);
      }
      const answered = (/** @type {Reading} */ reading) => {
        draw();
        this.#confirmer.open(picture, reading);
      };
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      wait("Reading the picture", { call: "screenshot", question: file, answered, failed: refuse });
    };
    picture.src = URL.createObjectURL(file);
  }

  /** @param {string} text */
  #useText(text) {
    this.#text.value = text;
    byId("legend").replaceChildren();
    this.#readText();
  }

  #readText() {
    const text = this.#text.value, link = /^\S*(#(?:size|shape|mines|position|board)=\S+)$/.exec(text.trim());
    if (link) {
      this.#dialog.close();
      return void (location.hash = link[1]);
    }
    const menus = [...byId("legend").querySelectorAll("select")];
    const legend = menus.map(({ name, value }) => /** @type {[string, Face]} */ ([name, value]));
    const answered = (/** @type {Seen | string[]} */ found) => (Array.isArray(found) ? this.#askAbout(found) : this.#accept(found));
    wait("Reading the grid", { call: "pasted", question: { text, legend }, answered, failed: (fault) => this.#refuse(fault) });
  }

  /** @param {string[]} symbols */
  #askAbout(symbols) {
    if (symbols.length > MOST_SYMBOLS_ASKED) return this.#refuse("This text has too many unknown symbols to be a grid. Write H for a covered cell, F for a flag, and digits.");
    byId("legend").append(...symbols.map((name) => {
      const label = element("label", "", name === "blank" ? "An empty cell is" : `The symbol ${name} is`);
      const menu = label.appendChild(Object.assign(document.createElement("select"), { name, required: true }));
      menu.append(...MEANINGS.map(([face, words]) => new Option(words, face)));
      return label;
    }));
    this.#refuse("The numbers do not settle what each symbol means. Please say.");
  }

  /** @param {string} fault */
  #refuse(fault) {
    draw();
    this.open(fault);
  }

  /** @param {Sketch} sketch */
  #accept(sketch) {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    tool = "why";
    edit(sketch, { isNew: true });
  }
}
