// What the player can do in a game.
/* exported press, hint, toggleHeat, undo, restart, findChances, keepTime, takeOtherWindowsMoves */

const MOST_CELLS_SEARCHED = 10_000; // Beyond this a hint would take seconds, so it comes from the proof.

/** @param {Cell} cell @param {boolean} toFlag */
function press(cell, toFlag) {
  const { game, puzzle: { start, awaitsClick, link, shape } } = progress;
  if (view !== "play" || game.over) return;
  if (awaitsClick) return make({ ...link, start: nameOf(cell, shape) }, "replaceState", cell);
  if (start !== null && !game.started) return cell === start ? moved(game.open(cell)) : nudge(start);
  if (game.isNumber(cell)) return progress.puzzle.luck ? tryLuck(game.chorded(cell)) : moved(progress.chord(cell));
  if (toFlag) return moved(game.toggleFlag(cell));
  if (progress.puzzle.luck && !game.isFlagged(cell)) return tryLuck([cell]);
  moved(game.open(cell));
}

/** The start may be out of sight, so the note that names it is pointed out too. @param {Cell} cell */
function nudge(cell) {
  grid.cells[cell].animate({ scale: [1, 1.35, 1], zIndex: [1, 1, 1] }, 350);
  note.pulse();
}

/** @param {Cell[]} cells */
function tryLuck(cells) {
  if (!cells.length) return;
  wait("Drawing your luck", {
    call: "luck",
    question: { ...progress.seen([]), layout: progress.game.layout, cells, link: progress.puzzle.link ?? {} },
    answered: (draw) => moved(progress.playOn(draw)),
    failed: report,
  });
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

function findHint() {
  const { game, puzzle } = progress, reveal = note.revealLater();
  const show = (/** @type {Hint} */ found) => {
    showHint(found);
    reveal();
  };
  const fromProof = () => show(progress.proof.hint(game, grid.cursor));
  if (puzzle.shape.kind === "graph" || game.faces.length > MOST_CELLS_SEARCHED) return fromProof();
  const mistakes = progress.mistakes;
  wait("Looking for a hint", {
    call: "hint",
    question: progress.seen(mistakes),
    answered: (found) => show({ ...found, wrong: [...mistakes, ...found.wrong] }),
    failed: puzzle.proof ? fromProof : report,
  });
}

/** @param {Hint} found */
function showHint(found) {
  const { step, wrong } = (progress.hint = found);
  progress.disprove([...wrong, ...(step?.safe ?? [])]);
  if (step) {
    progress.hints++;
    // The cursor follows the hint, but never onto a mine, where Space would lose the game.
    grid.moveCursor(step.safe.find((cell) => !progress.game.isOpen(cell)) ?? step.clues[0] ?? grid.cursor);
  }
  saveAndDraw();
}

function toggleHeat() {
  if (!progress.hasChances || !progress.game.started || progress.game.over) return;
  progress.showsHeat = !progress.showsHeat;
  progress.usedHeat = true;
  progress.hint = null;
  saveAndDraw();
}

function findChances() {
  const question = progress.seen([]), position = progress.openFaces;
  const answered = (/** @type {Chances} */ chances) => {
    progress.heat = { position, chances };
    draw();
  };
  wait("Counting layouts", { call: "chances", question, answered, failed: report });
}

function undo() {
  progress.undo();
  saveAndDraw();
}

function restart() {
  progress.restart();
  saveAndDraw();
  note.reveal();
}

function keepTime() {
  let last = Date.now();
  setInterval(() => {
    const { game } = progress, since = Math.max(last, Date.now() - 2000); // Not while the device slept.
    last = Date.now();
    if (view !== "play" || document.hidden || isInDialog() || !game.touched || game.over) return;
    progress.countTime(since);
    drawGauges(progress);
  }, 1000);
}

/** Another window has the same puzzle. The next save here would wipe out its moves. @param {StorageEvent} event */
function takeOtherWindowsMoves({ key }) {
  const changed = boards.find(({ puzzle }) => key?.startsWith(PREFIX + puzzle.id));
  const hasMoved = key?.endsWith("-clock") ? changed?.loadClock() : changed?.load();
  if (changed !== progress || view !== "play") return;
  if (!hasMoved) return drawGauges(progress);
  if (awaited && ["hint", "chances", "luck"].includes(awaited.call)) stopWaiting();
  draw();
}
