// Ties the boards, the editor, the engine and the drawing together.
/* exported boards, choose, chooser, data, draft, draw, grid, isInDialog, LAST_MADE, middleOf, nextUnsolved, note, progress, sceneOnShow, searches, showBoard, switchTo, turnTo, view */

/** @type {PageData} */
const data = JSON.parse(byId("data").textContent);
const LAST_MADE = `${data.id}-made`; // A board can take long to make, so the one on show is kept.
const searches = new Searches(byId("engine").textContent);
const boards = data.puzzles.map((puzzle) => new Progress({ ...puzzle, shape: data.shapes[puzzle.shape] }));
const draft = new Draft(`${data.id}-position`, data.position ?? { faces: "H".repeat(81), width: 9, kind: "grid", mines: null });
let progress = boards[store.read(data.id)] ?? boards[0];
/** @type {View} The others may need the engine, so the page gets to them through `switchTo`. */
let view = "play";
const grid = new Grid(byId("board"), progress.puzzle, {
  press(cell, toFlag) {
    const isFlagging = toFlag || byId("flagging").ariaPressed === "true";
    whenFree(() => (view === "analyse" ? pressInEditor(cell, toFlag) : press(cell, isFlagging)));
  },
  stroke: (cells) => view === "analyse" && whenFree(() => paint(cells)),
  /** Off the plain grid it is not obvious which cells a number counts, so they are shown. */
  visit(cell) {
    const { shape } = grid.drawn, isClue = cell !== null && /^[1-9a-zO]/.test(grid.cells[cell].dataset.look ?? "");
    grid.pickOut(isClue && shape.kind !== "grid" ? neighboursOf(cell, shape) : [], "near");
  },
});
const note = new Note(grid);
const chooser = new Chooser(data.choices, (link) => make(link, "pushState"));

// Drawing

/** Draws the puzzle or the position. @param {Cell} [cursor] If given, the board stays where it is. Otherwise a new one is scrolled to the last move. */
function showBoard(cursor) {
  const { puzzle, game } = progress, drawn = (view === "analyse" && draft.drawn) || puzzle;
  if (drawn === grid.drawn && grid.cells.length) return draw();
  const { scrollLeft, scrollTop } = grid.window, hadFocus = grid.hasFocus, was = grid.drawn.shape;
  const isAlike = was.width === drawn.shape.width && was.x.length === drawn.shape.x.length && grid.cells.length > 0;
  // A game and its copy in the editor are looked at in the same place.
  if (isAlike && draft.sketch.isGame && [drawn, grid.drawn].includes(draft.drawn ?? puzzle) && drawn.shape.lines.flat().includes(grid.cursor)) cursor ??= grid.cursor;
  document.body.dataset.view = view;
  drawPicker(boards, progress); // These can change the room that the board has.
  const lastMove = game.started ? game.history.at(-1)?.[0][0] : undefined;
  const usual = drawn === puzzle ? lastMove ?? puzzle.start ?? middleOf(puzzle.shape) : drawn.shape.lines[0][0];
  grid.build(drawn, cursor ?? usual);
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
  byId("zoom").textContent = grid.fitted ? "Zoom" : "Fit";
}

function sceneOnShow() {
  if (view === "analyse") return editorScene(draft, grid.drawn.shape, Boolean(awaited));
  return view === "play" ? playScene(progress, nextUnsolved() >= 0) : proofScene(progress);
}

/** It never scrolls. Only what the user asks to be shown does, through `note.reveal`. */
function draw() {
  if (view === "play" && progress.needsChances && !awaited) findChances();
  const scene = sceneOnShow(), { faces, wrong, warning } = scene;
  document.body.dataset.view = view;
  document.body.classList.toggle("making", awaited?.call === "make" && awaited.isLong);
  note.show(awaited?.isLong ? { faces, wrong, warning, heading: awaited.words, text: WHILE_BUSY, tone: "busy" } : scene);
  drawNames(progress, view === "analyse" ? draft : null);
  drawGauges(progress);
  drawButtons(progress, view);
  drawPicker(boards, progress);
  if (view === "analyse") drawEditor(draft, tool);
}

function isInDialog() {
  return document.querySelector("dialog[open]") !== null;
}

// Going from one board or view to another

/** The place in the pack of the next board that is not solved, or else -1. */
function nextUnsolved() {
  if (!progress.game.won) return -1;
  const here = boards.indexOf(progress), order = [...boards.keys()].map((at) => (here + 1 + at) % boards.length);
  return order.find((at) => !boards[at].puzzle.link && !boards[at].game.won && data.puzzles.length > 1) ?? -1;
}

/** It opens in Play, so that moving on from one proof does not give away the next. @param {number} index @param {"pushState" | "replaceState"} how */
function choose(index, how = "pushState") {
  stopWaiting();
  progress = boards[index];
  view = "play";
  if (index < data.puzzles.length) store.write(data.id, index);
  store.write(LAST_MADE, index < data.puzzles.length ? null : { ...progress.puzzle, proof: undefined });
  chooser.close();
  setLink(how);
  showBoard();
}

/** @param {View} name */
function switchTo(name) {
  const { puzzle } = progress, { layout, start, givens, paper, shape: { width, kind } } = puzzle;
  if (name === "analyse") return view === name ? undefined : openEditor();
  stopWaiting();
  if (name === "play" || puzzle.proof) {
    view = name;
    setLink("pushState");
    return name === "play" ? showBoard() : turnTo(progress.page);
  }
  const answered = (/** @type {ProofData} */ proof) => {
    puzzle.proof = proof;
    switchTo(name);
  };
  wait("Writing the proof", { call: "prove", question: { layout, start, givens, paper, width, kind }, answered, failed: report });
}

/** @param {number} page */
function turnTo(page) {
  progress.page = Math.min(Math.max(page, 0), lastPage(progress.proof.data));
  showBoard();
  note.reveal();
}

// Reloading

/** @returns {Place} */
function placeNow() {
  const { puzzle: { id }, page, showsHeat } = progress, { scrollLeft, scrollTop } = grid.window, { reasons } = draft;
  const flagging = byId("flagging").ariaPressed === "true", asked = reasons && { cell: reasons.cell, page: reasons.page };
  return { id, view, page, showsHeat, flagging, tool, asked, fitted: grid.fitted, cursor: grid.cursor, scroll: [scrollLeft, scrollTop] };
}

/** The page opens where it was left, unless its address asks for something else. */
function resume() {
  /** @type {Place | null} */
  const place = session.read(data.id), last = store.read(LAST_MADE);
  if (last) boards.push(new Progress(last));
  const named = location.hash ? boards.find(({ puzzle }) => hashOf(puzzle.link) === location.hash) : undefined;
  const left = boards.find(({ puzzle }) => puzzle.id === place?.id);
  progress = named ?? left ?? (last && data.view !== "proof" ? boards[boards.length - 1] : progress);
  if (place) [byId("flagging").ariaPressed, grid.fitted, tool] = [String(place.flagging), place.fitted, place.tool];
  const kept = progress === left ? place : null;
  if (kept) Object.assign(progress, { page: kept.page, showsHeat: kept.showsHeat });
  showBoard();

  const wanted = kept?.view ?? (progress.puzzle.link && data.view === "proof" ? "play" : data.view);
  const given = location.hash ? undefined : data.position; // Any edits of it are one Undo away.
  const isEditor = location.hash ? location.hash === hashOf(draft.link) : Boolean(given) || wanted === "analyse";
  if (location.hash && !named && !isEditor) return followLink();
  if (isEditor) edit(given ?? draft.sketch, { how: "replaceState", isNew: Boolean(given) });
  else setLink("replaceState");
  if (!isEditor && wanted === "proof") switchTo(wanted);
  document.body.classList.toggle("following", isEditor && Boolean(awaited));

  const restore = () => {
    if (kept?.view === view && grid.cells[kept.cursor]?.isConnected) grid.moveCursor(kept.cursor);
    if (kept?.view === view) grid.window.scrollTo(...kept.scroll);
    const asked = given ? data.asked : kept?.asked;
    if (view === "analyse" && asked) askWhy(asked.cell, asked.page);
  };
  if (awaited && awaited.call !== "chances") awaited.moves.push(restore);
  else restore();
}

setUpEditor();
listen(new Importer());
keepTime();
resume();
addEventListener("hashchange", followLink);
addEventListener("storage", takeOtherWindowsMoves);
for (const name of ["pagehide", "visibilitychange"]) addEventListener(name, () => session.write(data.id, placeNow()));
new ResizeObserver(resize).observe(byId("stage"));
