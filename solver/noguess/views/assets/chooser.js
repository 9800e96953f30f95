// The form that asks for a new board. It only gathers the request: the engine checks it.
/* exported Chooser */

class Chooser {
  #dialog = /** @type {HTMLDialogElement} */ (byId("chooser"));
  #form = /** @type {HTMLFormElement} */ (byId("request"));

  /** @param {Choices} choices @param {(link: Link) => void} chosen */
  constructor({ presets, difficulties, shapes }, chosen) {
    const option = (/** @type {string} */ name, more = "") => new Option(name[0].toUpperCase() + name.slice(1) + more, name);
    this.presets = presets;
    this.#field("size").prepend(...Object.entries(presets).map(([name, size]) => option(name, `, ${size}`)));
    this.#field("difficulty").append(...difficulties.map((name) => option(name)));
    this.#field("shape").append(...shapes.map((name) => option(name)));
    this.#field("size").onchange = () => this.#showSize(this.#field("size").value);
    for (const name of ["width", "height", "mines"]) this.#field(name).oninput = () => (this.#field("size").value = "");
    this.#field("puzzle").onchange = () => this.#showLuck();
    byId("close-chooser").onclick = () => this.close();
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.close();
      chosen(this.#link);
    };
  }

  close() { this.#dialog.close(); }

  /** @param {Link} link What the form begins with. @param {string} error Why that was refused. */
  open(link, error = "") {
    this.#showSize(link.size ?? "beginner");
    for (const name of ["difficulty", "shape", "puzzle", "luck"]) {
      const menu = /** @type {HTMLSelectElement} */ (this.#form.elements.namedItem(name));
      menu.selectedIndex = Math.max([...menu.options].findIndex(({ value }) => value === link[name]), 0);
    }
    this.#showLuck();
    byId("refusal").textContent = error;
    if (!this.#dialog.open) this.#dialog.showModal();
    if (error) this.#dialog.scrollTop = 0; // On a low screen, the focus has scrolled it away.
  }

  /** @returns {Link} */
  get #link() {
    const value = (/** @type {string} */ name) => this.#field(name).value;
    const size = value("size") || `${value("width")}x${value("height")}/${value("mines")}`;
    const options = ["shape", "difficulty", "puzzle", "luck"].filter((name) => !this.#field(name).disabled).map((name) => [name, value(name)]);
    return { size, ...Object.fromEntries(options.filter(([, chosen]) => chosen && chosen !== "grid")) };
  }

  /** @param {string} size A preset's name, or WIDTHxHEIGHT/MINES. */
  #showSize(size) {
    const presets = Object.entries(this.presets), [name = "", spec = size] = presets.find((pair) => pair.includes(size)) ?? [];
    const numbers = /^(\d+)x(\d+)\/(\d+)$/.exec(spec);
    if (!numbers && !this.#field("width").value) this.#showSize(presets[0][0]);
    if (!numbers) return;
    this.#field("size").value = name;
    ["width", "height", "mines"].forEach((field, at) => (this.#field(field).value = numbers[at + 1]));
  }

  /** On paper no cell is opened, so there is no luck. */
  #showLuck() {
    this.#field("luck").disabled = this.#field("puzzle").value === "paper";
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }
}
