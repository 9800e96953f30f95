// What each key and each button does.
/* exported listen */

/** @param {() => void} move */
function asMove(move) {
  return () => whenFree(move);
}

function showWhereItSticks() {
  if (progress.puzzle.noGuess) return;
  progress.page = progress.proof.steps.length + 1;
  switchTo("proof");
}

/** @type {Record<View | "all", Record<string, () => void>>} */
const KEYS = {
  all: { n: askForBoard, Escape: () => awaited && cancel(), ",": () => note.turn(-1), ".": () => note.turn(1) },
  play: { h: asMove(hint), c: asMove(toggleHeat), u: asMove(undo), z: asMove(undo) },
  proof: {
    ArrowLeft: () => turnTo(progress.page - 1),
    ArrowRight: () => turnTo(progress.page + 1),
    Home: () => turnTo(0),
    End: () => turnTo(Infinity),
    h: () => turnTo(progress.proof.hardest + 1),
    s: showWhereItSticks,
  },
  analyse: {
    ...Object.fromEntries(FACE_TOOLS.map((face) => [face.toLowerCase(), asMove(() => typeFace(face))])),
    Backspace: asMove(rubOut),
    w: asMove(() => askWhy(grid.cursor)),
    "[": () => turnReasons(-1),
    "]": () => turnReasons(1),
    u: asMove(undoEdit),
    z: asMove(undoEdit),
    Escape: () => (awaited ? cancel() : closeReasons()),
  },
};

/** After a shortcut the board has the focus, or Space would press whichever button was last used. @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key, { target } = event;
  const command = event.ctrlKey || event.metaKey, action = KEYS[view][key] ?? KEYS.all[key];
  const isInField = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  if (isInDialog() || isInField || event.altKey || (command && key !== "z")) return;
  if (view !== "proof" && (key in KEYS[view] || key in KEYS.all)) grid.focus();
  if (action) action();
  else if (view === "proof" || !grid.key(key)) return;
  event.preventDefault();
}

/** @param {string} id */
function toggle(id) {
  byId(id).ariaPressed = String(byId(id).ariaPressed !== "true");
}

/** @param {Importer} importer */
function listen(importer) {
  const picker = /** @type {HTMLSelectElement} */ (byId("picker")), slider = numberField("slider");
  /** @type {Record<Offer, () => void>} */
  const offers = { next: () => choose(nextUnsolved()), new: askForBoard, stuck: showWhereItSticks, why: asMove(() => askWhy()) };
  /** @type {Record<string, (event: MouseEvent) => void>} */
  const clicks = {
    new: askForBoard,
    "copy-link": copyLink,
    "given-board": () => choose(0),
    "show-play": () => switchTo("play"),
    "show-proof": () => switchTo("proof"),
    "show-analyse": () => switchTo("analyse"),
    "previous-puzzle": () => choose(picker.selectedIndex - 1),
    "next-puzzle": () => choose(picker.selectedIndex + 1),
    cancel,
    offer: () => offers[/** @type {Offer} */ (byId("offer").dataset.offer)](),
    "show-guide": () => toggle("show-guide"),
    zoom: () => {
      grid.fitted = !grid.fitted;
      resize();
      grid.centreOnCursor();
    },

    hint: ({ detail }) => {
      if (detail) grid.focus(); // It was clicked. From the keyboard, it stays to be pressed again.
      KEYS.play.h();
    },
    heat: KEYS.play.c,
    flagging: () => toggle("flagging"),
    undo: KEYS.play.u,
    restart: asMove(restart),

    back: KEYS.proof.ArrowLeft,
    hardest: KEYS.proof.h,
    stuck: KEYS.proof.s,
    forward: KEYS.proof.ArrowRight,

    why: () => useTool("why"),
    "undo-edit": KEYS.analyse.u,
    import: () => importer.open(),
    "send-game": asMove(sendGame),
    clear: asMove(clearEditor),
    "previous-reason": KEYS.analyse["["],
    "next-reason": KEYS.analyse["]"],
    "close-reasons": closeReasons,
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
  slider.addEventListener("input", () => turnTo(slider.valueAsNumber));
  picker.addEventListener("change", () => choose(picker.selectedIndex));
  document.addEventListener("keydown", onKey);
}
