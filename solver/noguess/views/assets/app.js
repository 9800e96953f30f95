// Ties the player's progress, the scenes and the grid to the page. Text is only ever set as text.

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const picker = /** @type {HTMLSelectElement} */ (byId("picker"));
const slider = /** @type {HTMLInputElement} */ (byId("slider"));

/** @type {PageData} */
const data = JSON.parse(byId("data").textContent);
const pack = data.puzzles.map((puzzle) => new Progress({ ...puzzle, shape: data.shapes[puzzle.shape] }));
let progress = pack[store.read(data.id)] ?? pack[0];
let view = data.view;
const grid = new Grid(byId("board"), progress.puzzle, press, visit);

// Drawing

function showPuzzle() {
  const { puzzle, game } = progress;
  document.body.dataset.rules = puzzle.paper ? "paper" : "game";
  byId("facts").replaceChildren(...puzzle.facts.map((fact) => element("span", "", fact)));
  byId("key-start").hidden = puzzle.start === null;
  byId("key-undecided").hidden = puzzle.noGuess;
  slider.max = String(lastPage(puzzle));
  const lastMove = game.started ? game.history.at(-1)?.[0][0] : undefined;
  grid.build(puzzle, lastMove ?? puzzle.start ?? puzzle.shape.lines[0][0]);
  resize();
  grid.centreOnCursor();
  draw();
}

function resize() {
  const stage = byId("stage"), frame = 14; // The window's padding and border.
  byId("zoom").hidden = !grid.resize(stage.clientWidth - frame, stage.clientHeight - frame);
  byId("zoom").textContent = grid.fitted ? "Zoom in" : "Fit";
}

function draw() {
  const scene = view === "play" ? playScene(progress) : proofScene(progress);
  document.body.dataset.view = view;
  grid.draw(scene.faces, new Map(scene.marks));
  grid.pickOut(scene.faded ?? [], "faded");
  drawNote(scene);
  drawGauges();
  drawControls();
  grid.bringIntoView(scene.focus ?? []);
}

/** Nothing here may depend on a total that is not told. */
function drawGauges() {
  const { game, puzzle: { mines, paper } } = progress;
  const flags = game.cellsShowing(game.won ? "FH" : "F").length;
  byId("mines-left").textContent = String(mines === null ? flags : mines - flags);
  byId("mine-gauge").title = mines === null ? "Flags placed" : "Mines not yet flagged";
  const toDo = game.firstFaces.filter((face) => face === "H").length;
  const bar = paper || mines === null
    ? { max: toDo, value: game.won ? toDo : toDo - game.cellsShowing("H").length }
    : { max: toDo - mines, value: toDo - game.cellsShowing("HF*").length };
  Object.assign(byId("cleared"), bar);
  drawClock();
}

function drawClock() {
  const { seconds } = progress;
  byId("clock").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function drawControls() {
  const { game, puzzle, page } = progress, index = pack.indexOf(progress);
  const enabled = {
    "previous-puzzle": index > 0,
    "next-puzzle": index < pack.length - 1,
    hint: !game.over,
    undo: game.history.length > 0,
    restart: game.touched,
    back: page > 0,
    hardest: puzzle.steps.length > 0,
    forward: page < lastPage(puzzle),
  };
  for (const [id, isEnabled] of Object.entries(enabled)) byId(id).toggleAttribute("disabled", !isEnabled);
  for (const name of ["play", "proof"]) byId(`show-${name}`).ariaPressed = String(view === name);
  byId("hint").textContent = progress.hintedStep ? "Play it" : "Hint";
  byId("counter").textContent = pageLabel(progress);
  slider.value = String(page);
  picker.selectedIndex = index;
  picker.options[index].text = pickerLabel(index);
}

/** @param {number} index */
function pickerLabel(index) {
  const { game } = pack[index];
  return `${index + 1} of ${pack.length}${game.won ? " \u2713" : game.touched ? " (begun)" : ""}`;
}

/** @param {Scene} scene */
function drawNote({ heading, text, tags = [], aside = "", tone }) {
  grid.pickOut([], "pointed");
  grid.pickOut([], "near");
  byId("note").dataset.tone = tone ?? "";
  byId("heading").textContent = heading;
  byId("tags").replaceChildren(...tags.map((tag) => element("span", "tag", tag)));
  const parts = typeof text === "string" ? [{ text }] : text;
  grid.letter(parts);
  byId("sentence").replaceChildren(...parts.flatMap((part) => [" ", lineOf(part)]).slice(1));
  byId("aside").replaceChildren(...withCellLinks(aside));
  byId("unsaved").hidden = store.works;
  byId("note").scrollTop = 0;
}

/** Pointing at a part of an argument outlines its cells. @param {Part} part */
function lineOf({ text, cells = [] }) {
  const line = element("span", "part");
  line.append(...withCellLinks(text));
  line.onpointerenter = () => grid.pickOut(cells, "near");
  line.onpointerleave = ({ pointerType }) => pointerType === "touch" || grid.pickOut([], "near");
  return line;
}

/** Pointing at a cell's name rings the cell, and a click or a tap scrolls to it. @param {string} text */
function withCellLinks(text) {
  return text.split(/(\(\d+,\d+\))/).map((part, at) => {
    if (at % 2 === 0) return part;
    const [row, column] = part.slice(1, -1).split(",").map(Number), cell = row * progress.puzzle.shape.width + column;
    const name = element("span", `name ${grid.cells[cell].dataset.look?.slice(2)}`, part);
    name.onpointerenter = () => grid.pickOut([cell], "pointed");
    name.onpointerleave = ({ pointerType }) => pointerType === "touch" || grid.pickOut([], "pointed");
    name.onclick = () => {
      grid.pickOut([cell], "pointed");
      grid.bringIntoView([cell]);
    };
    return name;
  });
}

/** Off the plain grid it is not obvious which cells a number counts, so they are shown. @param {Cell | null} cell */
function visit(cell) {
  const isClue = cell !== null && /^[1-9a-zO]/.test(grid.cells[cell].dataset.look ?? "");
  grid.pickOut(isClue && progress.puzzle.shape.kind !== "grid" ? progress.game.around(cell) : [], "near");
}

// What the player can do

/** It opens in Play, so that moving on from one proof does not give away the next. @param {number} index */
function choose(index) {
  progress = pack[index];
  view = "play";
  store.write(data.id, index);
  showPuzzle();
}

/** @param {View} name */
function switchTo(name) {
  view = name;
  draw();
}

/** @param {Cell} cell @param {boolean} toFlag */
function press(cell, toFlag) {
  const { game, puzzle: { start } } = progress;
  if (view !== "play" || game.over) return;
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
  const { game, hintedStep: step } = progress;
  if (!cells.length) return;
  const follows = step && !game.lost && cells.some((cell) => step.safe.includes(cell) || step.mines.includes(cell));
  const isPlayed = step?.safe.every((cell) => game.isOpen(cell)) && step.mines.every((cell) => game.isFlagged(cell));
  if (isPlayed || !follows) progress.hint = null;
  saveAndDraw();
}

function saveAndDraw() {
  progress.save();
  draw();
}

/** The first press shows a step, and the second plays it. */
function hint() {
  const { game, proof, puzzle: { start }, hintedStep: shown } = progress;
  if (game.over) return;
  if (start !== null && !game.started) return moved(game.open(start));
  if (shown) return moved(game.settle(shown.safe, shown.mines));
  progress.hint = proof.hint(game, grid.cursor) ?? "none";
  const step = progress.hintedStep;
  if (step) {
    progress.hints++;
    // The cursor follows the hint, but never onto a mine, where Space would lose the game.
    grid.moveCursor(step.safe.find((cell) => !game.isOpen(cell)) ?? step.clues[0] ?? grid.cursor);
  }
  saveAndDraw();
}

function undo() {
  progress.undo();
  saveAndDraw();
}

/** @param {number} page */
function turnTo(page) {
  progress.page = Math.min(Math.max(page, 0), lastPage(progress.puzzle));
  draw();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const command = event.ctrlKey || event.metaKey;
  if (event.altKey || (command && key !== "z") || event.target === picker || event.target === slider) return;
  if (view === "proof") {
    /** @type {Record<string, number>} */
    const pages = { ArrowLeft: progress.page - 1, ArrowRight: progress.page + 1, Home: 0, End: Infinity };
    if (key === "h") turnTo(progress.proof.hardest + 1);
    else if (key in pages) turnTo(pages[key]);
    else return;
  } else if (key === "h") hint();
  else if (key === "u" || key === "z") undo();
  else if (!grid.key(key)) return;
  event.preventDefault();
}

/** @param {string} id */
function toggle(id) {
  byId(id).ariaPressed = String(byId(id).ariaPressed !== "true");
}

const clicks = {
  "show-play": () => switchTo("play"),
  "show-proof": () => switchTo("proof"),
  "previous-puzzle": () => choose(picker.selectedIndex - 1),
  "next-puzzle": () => choose(picker.selectedIndex + 1),
  hint,
  undo,
  restart: () => {
    progress.restart();
    saveAndDraw();
  },
  flagging: () => toggle("flagging"),
  "show-guide": () => toggle("show-guide"),
  back: () => turnTo(progress.page - 1),
  hardest: () => turnTo(progress.proof.hardest + 1),
  forward: () => turnTo(progress.page + 1),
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

// Another tab has the same puzzle. Take its moves, or the next save here would wipe them out.
addEventListener("storage", ({ key }) => {
  const changed = pack.find(({ puzzle }) => key === store.prefix + puzzle.id);
  changed?.load();
  if (changed === progress) draw();
});

setInterval(() => {
  const { game } = progress;
  if (view !== "play" || document.hidden || !game.touched || game.over) return;
  progress.seconds++;
  progress.save();
  drawClock();
}, 1000);

picker.append(...pack.map((_, index) => new Option(pickerLabel(index), String(index))));
byId("pack").hidden = pack.length === 1;
document.body.dataset.view = view;
showPuzzle();
new ResizeObserver(resize).observe(byId("stage"));
