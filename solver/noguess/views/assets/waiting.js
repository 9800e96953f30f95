// One search is awaited at a time, and whatever makes its answer useless stops the waiting.
/* exported wait, stopWaiting, cancel, report, whenFree, awaited */

const PATIENCE_MS = 200; // A search that takes longer says so, and can be cancelled.

/** @type {{ call: keyof Calls, words: string, timer: number, isLong: boolean, moves: (() => void)[] } | null} */
let awaited = null;

/**
 * @template {keyof Calls} Call
 * @param {string} words What to say if it takes long.
 * @param {Search<Call>} search
 */
function wait(words, { call, question, answered, failed }) {
  stopWaiting();
  const timer = setTimeout(() => {
    own.isLong = true;
    draw();
  }, PATIENCE_MS);
  /** @type {NonNullable<typeof awaited>} */
  const own = (awaited = { call, words, timer, isLong: false, moves: [] });
  byId("note").ariaBusy = "true";
  /** @type {<Reply>(act: (reply: Reply) => void, moves?: (() => void)[]) => (reply: Reply) => void} */
  const ending = (act, moves = []) => (reply) => {
    own.isLong = false;
    stopWaiting();
    act(reply);
    moves.forEach(whenFree);
  };
  searches.ask({ call, question, answered: ending(answered, own.moves), failed: ending(failed) });
}

function stopWaiting() {
  if (awaited?.call === "make" && awaited.isLong) announce("The new board was cancelled.");
  clearTimeout(awaited?.timer);
  awaited = null;
  byId("note").ariaBusy = "false";
  document.body.classList.remove("following");
  searches.drop();
}

function cancel() {
  stopWaiting();
  progress.showsHeat &&= !progress.needsChances;
  setLink("replaceState");
  draw();
}

/** @param {string} text */
function report(text) {
  progress.showsHeat = false;
  draw();
  const { faces, wrong, warning } = sceneOnShow();
  note.show({ faces, wrong, warning, heading: "No answer", text, tone: "lost" });
}

/**
 * A move waits its turn behind one whose luck is being drawn. None is made on a board that is about
 * to be replaced, since that would cancel the new one.
 * @param {() => void} move
 */
function whenFree(move) {
  if (awaited?.call === "luck") awaited.moves.push(move);
  else if (awaited?.call !== "make") move();
  else if (awaited.isLong) note.pulse();
}
