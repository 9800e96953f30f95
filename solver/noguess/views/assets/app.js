// Ties the player's progress, the engine and the drawing together.

const PATIENCE_MS = 200; // A search that takes longer says so, and can be cancelled.
const MOST_CELLS_SEARCHED = 10_000; // Beyond this a hint would take seconds, so it comes from the proof.

/** @type {PageData} */
const data = JSON.parse(byId("data").textContent);
const LAST_MADE = `${data.id}-made`; // A board can take long to make, so the one on show is kept.
const picker = /** @type {HTMLSelectElement} */ (byId("picker"));
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const searches = new Searches(byId("engine").textContent);
const boards = data.puzzles.map((puzzle) => new Progress({ ...puzzle, shape: data.shapes[puzzle.shape] }));
let progress = boards[store.read(data.id)] ?? boards[0];
let view = data.view;
/** @type {{ call: string, words: string, timer: number, isLong: boolean } | null} The search that is awaited. */
let awaited = null;
const grid = new Grid(byId("board"), progress.puzzle, press, visit);
const note = new Note(grid);
const chooser = new Chooser(data.choices, (link) => make(link, "pushState"));

// Drawing

/** @param {Cell} [cursor] Where it stays. Without it, the board is scrolled to the last move. */
function showPuzzle(cursor) {
  const { puzzle, game } = progress, { scrollLeft, scrollTop } = grid.window, hadFocus = grid.hasFocus;
  document.body.dataset.rules = puzzle.paper ? "paper" : "game";
  byId("name").textContent = puzzle.link ? "Minesweeper" : document.title;
  byId("facts").replaceChildren(...puzzle.facts.map((fact) => element("span", "", fact)));
  byId("key-start").hidden = puzzle.start === null;
  byId("key-undecided").hidden = puzzle.noGuess;
  drawPicker(boards, progress); // It can change the room that the board has.
  const lastMove = game.started ? game.history.at(-1)?.[0][0] : undefined;
  grid.build(puzzle, cursor ?? lastMove ?? puzzle.start ?? middleOf(puzzle.shape));
  resize();
  if (cursor === undefined) grid.centreOnCursor();
  else grid.window.scrollTo(scrollLeft, scrollTop);
  if (hadFocus) grid.focus();
  draw();
}

/** @param {Shape} shape */
function middleOf({ lines }) {
  const line = lines[lines.length >> 1];
  return line[line.length >> 1];
}

function resize() {
  const stage = byId("stage"), frame = 14; // The window's padding and border.
  byId("zoom").hidden = !grid.resize(stage.clientWidth - frame, stage.clientHeight - frame);
  byId("zoom").textContent = grid.fitted ? "Zoom in" : "Fit";
}

function draw() {
  if (view === "play" && progress.needsChances && !awaited) findChances();
  const scene = view === "play" ? playScene(progress) : proofScene(progress);
  document.body.dataset.view = view;
  note.show(awaited?.isLong ? { faces: scene.faces, heading: awaited.words, text: WHILE_BUSY, tone: "busy" } : scene);
  drawGauges(progress);
  drawButtons(progress, view);
  drawPicker(boards, progress);
}

/** Off the plain grid it is not obvious which cells a number counts, so they are shown. @param {Cell | null} cell */
function visit(cell) {
  const isClue = cell !== null && /^[1-9a-zO]/.test(grid.cells[cell].dataset.look ?? "");
  grid.pickOut(isClue && progress.puzzle.shape.kind !== "grid" ? progress.game.around(cell) : [], "near");
}

// Searches. One is awaited at a time, and whatever makes its answer useless stops the waiting.

/** @param {string} words What to say if it takes long. @param {Search} search */
function wait(words, { call, question, answered, failed }) {
  stopWaiting();
  const timer = setTimeout(() => {
    if (awaited) awaited.isLong = true;
    draw();
  }, PATIENCE_MS);
  awaited = { call, words, timer, isLong: false };
  byId("note").ariaBusy = "true";
  /** @type {<Reply>(act: (reply: Reply) => void) => (reply: Reply) => void} */
  const ending = (act) => (reply) => {
    stopWaiting();
    act(reply);
  };
  searches.ask({ call, question, answered: ending(answered), failed: ending(failed) });
}

function stopWaiting() {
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
  note.show({ faces: progress.game.faces, heading: "No answer", text, tone: "lost" });
}

function findChances() {
  const question = progress.seen([]), position = progress.openFaces;
  const answered = (/** @type {Chances} */ chances) => {
    progress.heat = { position, chances };
    draw();
  };
  wait("Counting layouts", { call: "chances", question, answered, failed: report });
}

function findHint() {
  const { game, puzzle } = progress;
  const fromProof = () => showHint(progress.proof.hint(game, grid.cursor));
  if (puzzle.shape.kind === "graph" || game.faces.length > MOST_CELLS_SEARCHED) return fromProof();
  const mistakes = progress.mistakes;
  wait("Looking for a hint", {
    call: "hint",
    question: progress.seen(mistakes),
    answered: (/** @type {Hint} */ found) => showHint({ ...found, wrong: [...mistakes, ...found.wrong] }),
    failed: puzzle.proof ? fromProof : report,
  });
}

/** @param {Hint} found */
function showHint(found) {
  const { step } = (progress.hint = found);
  if (step) {
    progress.hints++;
    // The cursor follows the hint, but never onto a mine, where Space would lose the game.
    grid.moveCursor(step.safe.find((cell) => !progress.game.isOpen(cell)) ?? step.clues[0] ?? grid.cursor);
  }
  saveAndDraw();
}

// New boards, and their links

/** @param {Link} link @param {"pushState" | "replaceState"} how @param {Cell} [click] The first, if it was just made. */
function make(link, how, click) {
  const answered = (/** @type {Puzzle} */ puzzle) => {
    boards[data.puzzles.length] = progress = new Progress(puzzle);
    view = "play";
    if (click !== undefined) progress.game.open(click);
    if (!puzzle.awaitsClick) store.keepAmongLatest(puzzle.id);
    store.write(LAST_MADE, puzzle);
    progress.save();
    setLink(how);
    showPuzzle(click);
    if (how === "pushState") grid.focus();
  };
  const failed = (/** @type {string} */ error) => {
    cancel();
    chooser.open(link, error);
  };
  wait("Making a board", { call: "make", question: link, answered, failed });
}

/** A board that the page was given has none. @param {Puzzle} puzzle */
function hashOf({ link }) {
  return link ? `#${new URLSearchParams(link)}`.replace(/%2[CF]/g, decodeURIComponent) : "";
}

/** Makes the address that of the board on show. @param {"pushState" | "replaceState"} how */
function setLink(how) {
  const hash = hashOf(progress.puzzle);
  try {
    if (hash !== location.hash) history[how](null, "", location.href.split("#")[0] + hash);
  } catch {
    // A page in a sandboxed frame has no address to change.
  }
}

function followLink() {
  chooser.close();
  if (location.hash === hashOf(progress.puzzle)) return cancel();
  if (!location.hash) return choose(store.read(data.id) ?? 0);
  make(Object.fromEntries(new URLSearchParams(location.hash.slice(1))), "replaceState");
  document.body.classList.add("following");
}

/** The page opens on the board that it was left on, unless its address asks for another. */
function resume() {
  const last = store.read(LAST_MADE);
  if (!last || (location.hash ? location.hash !== hashOf(last) : view === "proof")) return;
  boards.push((progress = new Progress(last)));
  view = "play";
  setLink("replaceState");
}

/** The form begins with the board on show, so that Enter makes another like it. */
function askForBoard() {
  const { link, shape, mines, paper, start } = progress.puzzle, { width, x, kind } = shape;
  const size = mines === null || kind === "graph" ? "beginner" : `${width}x${x.length / width}/${mines}`;
  chooser.open(link ?? { size, shape: kind, puzzle: paper ? "paper" : start === null ? "game" : "" });
}

// What the player can do

/** It opens in Play, so that moving on from one proof does not give away the next. @param {number} index */
function choose(index) {
  stopWaiting();
  progress = boards[index];
  view = "play";
  if (!progress.puzzle.link) store.write(data.id, index);
  store.write(LAST_MADE, progress.puzzle.link ? { ...progress.puzzle, proof: undefined } : null);
  chooser.close();
  setLink("pushState");
  showPuzzle();
}

/** @param {View} name */
function switchTo(name) {
  const { puzzle } = progress, { layout, start, givens, paper, shape: { width, kind } } = puzzle;
  stopWaiting();
  if (name === "play" || puzzle.proof) {
    view = name;
    return draw();
  }
  const answered = (/** @type {ProofData} */ proof) => {
    puzzle.proof = proof;
    switchTo(name);
  };
  wait("Writing the proof", { call: "prove", question: { layout, start, givens, paper, width, kind }, answered, failed: report });
}

/** @param {Cell} cell @param {boolean} toFlag */
function press(cell, toFlag) {
  const { game, puzzle: { start, awaitsClick, link, shape } } = progress;
  if (view !== "play" || game.over) return;
  if (awaitsClick) return awaited ? undefined : make({ ...link, start: nameOf(cell, shape) }, "replaceState", cell);
  if (start !== null && !game.started) return cell === start ? moved(game.open(cell)) : nudge(start);
  if (game.isNumber(cell)) return moved(progress.chord(cell));
  moved(toFlag || byId("flagging").ariaPressed === "true" ? game.toggleFlag(cell) : game.open(cell));
}

/** @param {Cell} cell */
function nudge(cell) {
  grid.bringIntoView([cell]);
  grid.cells[cell].animate({ scale: [1, 1.35, 1], zIndex: [1, 1, 1] }, 350);
}

/** A hint stays up for as long as the player is playing what it proves. @param {Cell[]} cells */
function moved(cells) {
  const { game } = progress, step = progress.hint?.step;
  if (!cells.length) return;
  const follows = step && !game.lost && cells.some((cell) => step.safe.includes(cell) || step.mines.includes(cell));
  const isPlayed = step?.safe.every((cell) => game.isOpen(cell)) && step.mines.every((cell) => game.isFlagged(cell));
  if (isPlayed || !follows) progress.hint = null;
  saveAndDraw();
}

function saveAndDraw() {
  stopWaiting();
  setLink("replaceState"); // In case it was a link's board that was awaited.
  progress.save();
  draw();
}

/** The first press shows a step, and the second plays it. */
function hint() {
  const { game, puzzle: { start } } = progress, shown = progress.hint?.step;
  if (game.over) return;
  if (!game.started) return press(start ?? grid.cursor, false);
  if (shown) return moved(game.settle(shown.safe, shown.mines));
  if (awaited?.call !== "hint") findHint();
}

function toggleHeat() {
  if (!progress.hasChances || !progress.game.started || progress.game.over) return;
  progress.showsHeat = !progress.showsHeat;
  progress.usedHeat = true;
  progress.hint = null;
  saveAndDraw();
}

function undo() {
  progress.undo();
  saveAndDraw();
}

/** @param {number} page */
function turnTo(page) {
  progress.page = Math.min(Math.max(page, 0), lastPage(progress.proof.data));
  draw();
}

/** @type {Record<View | "both", Record<string, () => void>>} */
const KEYS = {
  both: { n: askForBoard, Escape: () => awaited && cancel(), ",": () => note.turn(-1), ".": () => note.turn(1) },
  play: { h: hint, c: toggleHeat, u: undo, z: undo },
  proof: {
    ArrowLeft: () => turnTo(progress.page - 1),
    ArrowRight: () => turnTo(progress.page + 1),
    Home: () => turnTo(0),
    End: () => turnTo(Infinity),
    h: () => turnTo(progress.proof.hardest + 1),
  },
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const command = event.ctrlKey || event.metaKey, action = KEYS[view][key] ?? KEYS.both[key];
  if (chooser.isOpen || event.altKey || (command && key !== "z") || event.target === picker || event.target === slider) return;
  if (action) action();
  else if (view !== "play" || !grid.key(key)) return;
  event.preventDefault();
}

/** @param {string} id */
function toggle(id) {
  byId(id).ariaPressed = String(byId(id).ariaPressed !== "true");
}

const clicks = {
  new: askForBoard,
  "given-board": () => choose(0),
  "show-play": () => switchTo("play"),
  "show-proof": () => switchTo("proof"),
  "previous-puzzle": () => choose(picker.selectedIndex - 1),
  "next-puzzle": () => choose(picker.selectedIndex + 1),
  hint,
  heat: toggleHeat,
  undo,
  cancel,
  restart: () => {
    progress.restart();
    saveAndDraw();
  },
  flagging: () => toggle("flagging"),
  "show-guide": () => toggle("show-guide"),
  back: KEYS.proof.ArrowLeft,
  hardest: KEYS.proof.h,
  forward: KEYS.proof.ArrowRight,
  zoom: () => {
    grid.fitted = !grid.fitted;
    resize();
    grid.centreOnCursor();
  },
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
slider.addEventListener("input", () => turnTo(slider.valueAsNumber));
picker.addEventListener("change", () => choose(picker.selectedIndex));
document.addEventListener("keydown", onKey);
addEventListener("hashchange", followLink);

// Another tab has the same puzzle. Take its moves, or the next save here would wipe them out.
addEventListener("storage", ({ key }) => {
  const changed = boards.find(({ puzzle }) => key === store.prefix + puzzle.id);
  changed?.load();
  if (changed !== progress) return;
  stopWaiting();
  draw();
});

setInterval(() => {
  const { game } = progress;
  if (view !== "play" || document.hidden || chooser.isOpen || !game.touched || game.over) return;
  progress.seconds++;
  progress.save();
  drawGauges(progress);
}, 1000);

resume();
document.body.dataset.view = view;
showPuzzle();
followLink();
new ResizeObserver(resize).observe(byId("stage"));
