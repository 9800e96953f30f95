// What the browser keeps for the page. It may be full or switched off. Play then goes on without it.
/* exported store, session */

const PREFIX = "noguess-1:"; // Change the number with the form of what is saved.
const MOST_KEPT = 50; // Of the boards that the page made. There is no end to them.

class Store {
  works = true;

  /** @param {"localStorage" | "sessionStorage"} kind */
  constructor(kind) {
    this.kind = kind;
  }

  /** @param {string} name */
  read(name) {
    try {
      return JSON.parse(window[this.kind].getItem(PREFIX + name) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} name @param {unknown} value */
  write(name, value) {
    try {
      window[this.kind].setItem(PREFIX + name, JSON.stringify(value));
      this.works = true;
    } catch {
      this.works = false;
    }
  }

  /** Forgets the oldest of the boards that were made, to make room for this one. @param {string} name */
  keepAmongLatest(name) {
    const latest = [...new Set([name, ...(this.read("latest") ?? [])])];
    for (const old of latest.splice(MOST_KEPT)) {
      for (const key of [old, `${old}-clock`]) window[this.kind].removeItem(PREFIX + key);
    }
    this.write("latest", latest);
  }
}

const store = new Store("localStorage"); // Games and positions, which every window shares.
const session = new Store("sessionStorage"); // Where this window was, for a reload.
