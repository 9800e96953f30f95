// What the user can do with a position in the editor.
/* exported setUpEditor, openEditor, openPosition, edit, pressInEditor, paint, typeFace, canSendGame, faceButtons, rubOut, askWhy, turnReasons, closeReasons, undoEdit, clearEditor, sendGame, useTool, tool */

const FACE_TOOLS = [..."HF012345678"];
const LONGEST_SIDE = 100;
const TYPING_MS = 120; // A best guess is not sought between edits that come this fast.

let tool = "why"; // Or the face that a press sets.
/** @type {Searches | undefined} A best guess can take a while, and must not hold up the next edit. */
let guesses;
let guessTimer = 0;
/** @type {Sketch | undefined} What Undo would have gone back to, when the mouse began its stroke. */
let beforeStroke;

function setUpEditor() {
  byId("palette").append(...faceButtons(useTool));
  const size = () => [numberField("columns"), numberField("rows")];
  for (const field of size()) {
    field.onchange = () => size().every((it) => it.reportValidity()) && edit(resized(draft.sketch, size()[0].valueAsNumber, size()[1].valueAsNumber));
  }
  const total = numberField("total");
  total.oninput = () => total.reportValidity() && edit({ ...draft.sketch, isGame: false, mines: total.value ? total.valueAsNumber : null });
  for (const field of [...size(), total]) field.onblur = () => awaited || drawEditor(draft, tool);
}

/** A button for each face that a cell can be given. @param {(face: Face) => void} chosen */
function faceButtons(chosen) {
  return FACE_TOOLS.map((face) => {
    const button = element("button", "face");
    button.dataset.face = face;
    button.title = button.ariaLabel = SPOKEN[face] ?? face;
    button.appendChild(element("i", "")).dataset.look = face === "0" ? "O" : face;
    button.onclick = () => chosen(face);
    return button;
  });
}

/** @param {string} name */
function useTool(name) {
  tool = name;
  draw();
}

/** The editor takes the game on show, unless it has the user's own work. */
function openEditor() {
  if ((draft.isBlank || draft.sketch.isGame) && canSendGame()) return sendGame();
  if (draft.isBlank) tool = "1";
  edit(draft.sketch);
}

function canSendGame() {
  const { game, puzzle: { shape: { kind, width } } } = progress;
  return (game.started || view === "proof") && kind !== "graph" && Math.max(width, game.faces.length / width) <= LONGEST_SIDE;
}

/** After a loss, it is the position before that move. A mark on paper is only a claim, and is left out. */
function sendGame() {
  const { game, puzzle: { paper } } = progress, seen = { ...progress.seen([]), paper: false };
  const faces = view === "proof" ? proofScene(progress).faces : [...game.faces];
  if (view !== "proof" && game.lost) for (const [cell, face] of game.history.at(-1) ?? []) faces[cell] = face;
  seen.faces = faces.join("").replace(paper && view !== "proof" ? /[*S]/g : /\*/g, "H");
  if (view !== "proof" && !game.over && seen.faces !== draft.sketch.faces) {
    progress.hints++;
    progress.save();
  }
  tool = "why";
  edit({ ...seen, isGame: true });
}

/** @param {Link} link */
function openPosition(link) {
  const failed = (/** @type {string} */ error) => {
    cancel();
    report(`The position in this link cannot be read. ${error}`);
  };
  const answered = (/** @type {Seen} */ seen) => edit(hashOf(link) === hashOf(draft.link) ? draft.sketch : seen, { how: "replaceState", isNew: true });
  wait("Opening the position", { call: "position", question: link, answered, failed });
}

/**
 * Shows a position in the editor, as a change that can be undone.
 * @param {Sketch} sketch
 * @param {{ amends?: boolean, how?: "pushState" | "replaceState", isNew?: boolean, undoes?: boolean }} options A new one is scrolled to its answer.
 */
function edit(sketch, options = {}) {
  const { faces, width, kind } = sketch, outline = String([width, kind, faces.replace(/[^~]/g, "H")]);
  if (outline !== draft.drawn?.outline) {
    const answered = (/** @type {Shape} */ shape) => {
      Object.assign(draft, { drawn: { shape, paper: false, outline }, analysis: null });
      edit(sketch, options);
    };
    return wait("Opening the position", { call: "geometry", question: sketch, answered, failed: report });
  }
  const { amends = false, how = view === "analyse" ? "replaceState" : "pushState", isNew = false, undoes = false } = options;
  if (view !== "analyse" || isNew) draft.analysis = null;
  if (undoes) draft.history.pop();
  draft.change(sketch, amends || undoes);
  view = "analyse";
  setLink(how);
  analyse();
  if (isNew) awaited?.moves.push(note.revealLater());
  showBoard();
}

function analyse() {
  const { sketch } = draft, later = (guesses ??= new Searches(byId("engine").textContent));
  const guessed = (/** @type {Guess | string} */ guess) => {
    draft.guess = guess;
    if (view === "analyse") draw();
  };
  const answered = (/** @type {Analysis} */ analysis) => {
    Object.assign(draft, { analysis, isStale: false });
    if (needsGuess(analysis)) guessTimer = setTimeout(() => later.ask({ call: "guess", question: sketch, answered: guessed, failed: guessed }), TYPING_MS);
    draw();
  };
  clearTimeout(guessTimer);
  later.drop();
  wait("Analysing", { call: "analyse", question: sketch, answered, failed: report });
}

/** @param {Cell} cell @param {boolean} toFlag */
function pressInEditor(cell, toFlag) {
  if (toFlag) setFace(cell, draft.sketch.faces[cell] === "F" ? "H" : "F");
  else if (tool === "why" || draft.reasons) askWhy(cell);
  else setFace(cell, tool);
}

/** A stroke of the mouse is one change. @param {Cell[]} cells Those that it has been over. */
function paint(cells) {
  if (tool === "why" || draft.reasons) return;
  if (cells.length === 2) beforeStroke = draft.history.at(-1);
  const amends = draft.history.at(-1) !== beforeStroke;
  edit(cells.reduce((sketch, cell) => withFace(sketch, cell, tool), draft.sketch), { amends });
}

/** @param {Cell} cell @param {Face} face */
function setFace(cell, face) {
  edit(withFace(draft.sketch, cell, face));
}

/** The cursor moves on, so that a grid can be typed row by row. @param {Face} face */
function typeFace(face) {
  setFace(grid.cursor, face);
  grid.advance(1);
}

function rubOut() {
  grid.advance(-1);
  setFace(grid.cursor, "H");
}

function undoEdit() {
  const last = draft.history.at(-1);
  if (last) edit(last, { undoes: true });
}

function clearEditor() {
  const { faces, width } = draft.sketch;
  tool = "1";
  edit({ faces: "H".repeat(faces.length), width, kind: "grid", mines: null });
}

/** @param {Cell} [cell] Without it, the safe cell that is easiest to prove. @param {number} page */
function askWhy(cell, page = 0) {
  const { sketch, analysis, isStale } = draft, reveal = note.revealLater();
  if (cell !== undefined && !"HF".includes(sketch.faces[cell])) {
    return announce("That cell is open. To change it, first pick a tile from the row of tiles.");
  }
  if (isStale) {
    if (awaited?.call !== "analyse") analyse();
    return void awaited?.moves.push(() => askWhy(cell, page));
  }
  if (analysis?.clash) return note.pulse();
  const answered = (/** @type {Reasons} */ reasons) => {
    draft.reasons = { ...reasons, page: Math.min(page, reasons.steps.length + reasons.layouts.length - 1) };
    draw();
    if (cell === undefined) reveal(); // Not after a tap, or the board would move under the finger.
  };
  wait("Looking for the reason", { call: "why", question: { ...sketch, cell }, answered, failed: report });
}

/** @param {1 | -1} by */
function turnReasons(by) {
  const { reasons } = draft;
  if (!reasons) return;
  reasons.page = Math.min(Math.max(reasons.page + by, 0), reasons.steps.length + reasons.layouts.length - 1);
  draw();
  note.reveal();
}

function closeReasons() {
  draft.reasons = null;
  draw();
}
