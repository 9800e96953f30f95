// Puts questions to the engine. It runs in a worker, so that no search can freeze the page.
/* exported Searches */

// A search cannot be interrupted, but its worker can be replaced. The new one is slow at first, so
// a search that is no longer wanted has this long to end by itself.
const GRACE_MS = 150;

class Searches {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Search<any> | null} The one that the worker has. */
  #running = null;
  /** @type {Search<any> | null} The latest. Only its answer is passed on. */
  #wanted = null;
  #grace = 0;
  #url;

  /** @param {string} script */
  constructor(script) {
    this.#url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    this.#start();
  }

  /** It takes the place of any earlier search. @template {keyof Calls} Call @param {Search<Call>} search */
  ask(search) {
    this.drop();
    this.#wanted = search;
    this.#sendNext();
  }

  drop() {
    this.#wanted = null;
    if (this.#running) this.#grace ||= setTimeout(() => this.#restart(), GRACE_MS);
  }

  #start() {
    try {
      const worker = (this.#worker = new Worker(this.#url));
      worker.onmessage = ({ data }) => worker === this.#worker && this.#finish(data);
      worker.onerror = ({ message }) => worker === this.#worker && this.#fail(message);
    } catch {
      this.#worker = null; // The next question is told.
    }
  }

  #restart() {
    this.#worker?.terminate();
    this.#start();
    this.#finish({});
  }

  #fail(error = "This browser would not start it.") {
    this.#worker?.terminate();
    this.#worker = null;
    this.#finish({ error });
  }

  #sendNext() {
    if (this.#running || !this.#wanted) return;
    const { call, question } = (this.#running = this.#wanted);
    if (!this.#worker) this.#start();
    if (this.#worker) this.#worker.postMessage({ call, question });
    else queueMicrotask(() => this.#fail());
  }

  /** @param {Reply} reply */
  #finish({ answer, error, isRefusal }) {
    const search = this.#running;
    clearTimeout(this.#grace);
    this.#grace = 0;
    this.#running = null;
    if (!search || search !== this.#wanted) return this.#sendNext();
    this.#wanted = null;
    if (error === undefined) search.answered(answer);
    else search.failed(isRefusal ? error : `The page's engine failed. ${error}`);
  }
}
