// Ties the game, the proof and the grid to the page. Text is only ever set as text.

const byId = (id) => document.getElementById(id);
const { puzzles, shapes, view: firstView } = JSON.parse(byId("data").textContent);
for (const puzzle of puzzles) puzzle.shape = shapes[puzzle.shape];
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const marking = (cells, mark) => cells.map((cell) => [cell, mark]);
const named = (cell) => `(${grid.name(cell)})`;
const listed = (cells) =>
  cells.length > 4 ? counted(cells.length, "cell") : new Intl.ListFormat("en-GB").format(cells.map(named));

const grid = new Grid(byId("board"), press, visit);
const sittings = []; // What the player has done with each puzzle.
let current, puzzle, sitting, view = firstView;

function choose(index) {
  current = index;
  puzzle = puzzles[index];
  sitting = sittings[index] ??= {
    game: new Game(puzzle), proof: new Proof(puzzle), hint: null, hints: 0, seconds: 0, page: 0,
  };
  byId("facts").replaceChildren(...puzzle.facts.map((fact) => element("span", "", fact)));
  byId("picker").value = index;
  byId("previous-puzzle").disabled = index === 0;
  byId("next-puzzle").disabled = index === puzzles.length - 1;
  byId("slider").max = lastPage();
  grid.build(puzzle);
  show(view);
}

function show(name) {
  document.body.dataset.view = view = name;
  byId("show-play").ariaPressed = view === "play";
  byId("show-proof").ariaPressed = view === "proof";
  resize();
  draw();
}

function resize() {
  const stage = byId("stage"), frame = 14; // The window's padding and border.
  byId("zoom").hidden = !grid.resize(stage.clientWidth - frame, stage.clientHeight - frame);
  byId("zoom").textContent = grid.fitted ? "Zoom in" : "Fit";
}

function draw() {
  const { faces, marks = [], focus = [], ...note } = view === "play" ? playScene() : proofScene();
  grid.draw(faces, new Map(marks));
  write(note);
  drawControls();
  grid.bringIntoView(focus);
}

function drawControls() {
  const { game, hint, page } = sitting, steps = puzzle.steps.length;
  byId("mines-left").textContent = game.won ? 0 : puzzle.mines - game.flags;
  Object.assign(byId("cleared"), { max: game.safeCells, value: game.opened });
  byId("hint").textContent = hint?.safe ? "Play it" : "Hint";
  byId("hint").disabled = game.over;
  byId("undo").disabled = !game.history.length;
  byId("restart").disabled = game.faces.every((face) => face === "H");
  byId("counter").textContent = page < steps ? `${page + 1} / ${steps}` : "End";
  byId("slider").value = page;
  byId("back").disabled = page === 0;
  byId("forward").disabled = page === lastPage();
  byId("picker").options[current].text = pickerLabel(current);
  drawClock();
}

function drawClock() {
  const { seconds } = sitting;
  byId("clock").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function pickerLabel(index) {
  return `${index + 1} of ${puzzles.length}${sittings[index]?.game.won ? " \u2713" : ""}`;
}

// Writes the note beside the board.
function write({ heading, text, tags = [], aside = "", tone = "" }) {
  grid.pickOut([], "pointed");
  byId("note").dataset.tone = tone;
  byId("heading").textContent = heading;
  byId("tags").replaceChildren(...tags.map((tag) => element("span", "tag", tag)));
  byId("sentence").replaceChildren(...withCells(text));
  byId("aside").replaceChildren(...withCells(aside));
  byId("note").scrollTop = 0;
}

// Pointing at a cell's name points at the cell.
function withCells(text) {
  return text.split(/\((\d+,\d+)\)/).map((part, at) => {
    if (at % 2 === 0) return part;
    const [row, column] = part.split(",").map(Number), cell = row * puzzle.shape.width + column;
    const name = element("span", `name ${grid.cells[cell].dataset.look.slice(2)}`, part);
    name.onpointerenter = () => grid.pickOut([cell], "pointed");
    name.onpointerleave = () => grid.pickOut([], "pointed");
    return name;
  });
}

// Scenes: the faces and marks to draw, the cells to scroll to, and the note.

function stepScene(step, faces) {
  const covered = (cell) => "HF".includes(faces[cell]);
  const marks = [
    ...marking(step.clues, "clue"),
    ...marking(step.safe.filter(covered), "safe"),
    ...marking(step.mines, "mine"),
  ];
  const tags = [step.pattern, step.total && "mine total"].filter(Boolean);
  return { faces, marks, focus: marks.map(([cell]) => cell), text: step.text, tags };
}

function playScene() {
  const { game, hint, hints } = sitting, { faces } = game;
  if (game.won) {
    const help = hints ? `with ${counted(hints, "hint")}` : "without a hint";
    const flagged = faces.map((face) => (face === "H" ? "F" : face));
    return { faces: flagged, tone: "won", heading: "Solved!", text: `You cleared the board ${help}.` };
  }
  if (game.lost) { // The other mines stay hidden, so that the game is still worth an undo.
    const hit = [...faces.keys()].filter((cell) => faces[cell] === "*");
    const text = `${named(hit[0])} was a mine. Undo takes the move back.`;
    return { faces, marks: marking(hit, "mine"), tone: "lost", heading: "Boom", text };
  }
  if (!game.started) {
    const promise = puzzle.noGuess ? "From there, no guess is ever needed." : "This board needs a guess later on.";
    const text = `Open the marked cell, ${named(puzzle.start)}. ${promise}`;
    const marks = [[puzzle.start, "start"]];
    return { faces, marks, focus: [puzzle.start], heading: "Start here", text, aside: puzzle.shape.rule };
  }
  if (hint?.safe) {
    const wrong = hint.safe.filter((cell) => game.isFlagged(cell));
    const ahead = [...new Set(hint.ahead)];
    const aside = [
      wrong.length && `Your flag is wrong at ${listed(wrong)}.`,
      ahead.length && `This counts ${listed(ahead)} as covered. You are ahead of it, and it still holds.`,
    ].filter(Boolean).join(" ");
    return { ...stepScene(hint, faces), heading: "Hint", aside };
  }
  if (hint) {
    const text = "The proof has no more steps: this board needs a guess. The end of the proof shows why.";
    return { faces, heading: "No hint", text };
  }
  const promise = puzzle.noGuess ? "There is always a cell that can be proved safe. " : "";
  const text = `${counted(game.safeCells - game.opened, "safe cell")} to go. ${promise}Ask for a hint if you are stuck.`;
  return { faces, heading: "Your move", text, aside: puzzle.shape.rule };
}

// The proof's pages are its steps, its ending, and any layouts that show why a guess is needed.
function lastPage() {
  return puzzle.steps.length + puzzle.layouts.length;
}

function proofScene() {
  const { page, proof } = sitting, { steps, layouts } = puzzle;
  const faces = proof.facesBefore(page);
  if (page < steps.length) {
    const scene = stepScene(steps[page], faces);
    const aside = page ? "" : `The start, ${named(puzzle.start)}, is open. ${puzzle.shape.rule}`;
    return { ...scene, marks: [[puzzle.start, "start"], ...scene.marks], heading: `Step ${page + 1}`, aside };
  }
  const covered = [...faces.keys()].filter((cell) => faces[cell] === "H");
  if (puzzle.noGuess) {
    const text = `Every safe cell is open, after ${counted(steps.length, "step")} and no guess.`;
    const flagged = faces.map((face) => (face === "H" ? "F" : face));
    return { faces: flagged, marks: [[puzzle.start, "start"]], tone: "won", heading: "Proved", text };
  }
  if (page === steps.length) {
    const text = `None of the ${counted(covered.length, "marked cell")} can be proved safe. ` +
      `The next ${counted(layouts.length, "layout")} look the same to a player, and between them put a mine on each.`;
    return { faces, marks: marking(covered, "undecided"), focus: covered, tone: "lost", heading: "A guess is needed", text };
  }
  const number = page - steps.length, mines = new Set(layouts[number - 1]);
  return {
    faces,
    marks: marking(covered.filter((cell) => mines.has(cell)), "mine"),
    focus: covered,
    heading: `Layout ${number} of ${layouts.length}`,
    text: "These mines fit every open number and the mine total.",
  };
}

// What the player can do.

function press(cell, secondary) {
  const { game } = sitting;
  if (view !== "play" || game.over) return;
  if (!game.started) return cell === puzzle.start ? moved(game.settle([cell], [])) : nudge();
  if (game.isOpen(cell)) return moved(game.chord(cell));
  const flagging = byId("flagging").ariaPressed === "true";
  moved(secondary === flagging ? game.open(cell) : game.toggleFlag(cell));
}

// Off the plain grid it is not obvious which cells a number counts, so they are shown.
function visit(cell) {
  const helps = cell !== null && puzzle.shape.kind !== "grid" && /^[1-9a-z]/.test(grid.cells[cell].dataset.look);
  grid.pickOut(helps ? sitting.game.around(cell) : [], "near");
}

function nudge() {
  grid.bringIntoView([puzzle.start]);
  grid.cells[puzzle.start].animate({ scale: [1, 1.35, 1], zIndex: [1, 1, 1] }, 350);
}

// A hint stays up until all that it proves has been played.
function moved(cells) {
  const { game, hint } = sitting;
  if (!cells.length) return;
  const played = hint?.safe?.every((cell) => game.isOpen(cell)) && hint.mines.every((cell) => game.isFlagged(cell));
  const follows = hint?.safe && cells.some((cell) => hint.safe.includes(cell) || hint.mines.includes(cell));
  if (played || !follows) sitting.hint = null;
  draw();
}

// The first press shows a step, and the second plays it.
function hint() {
  const { game, proof, hint } = sitting;
  if (game.over) return;
  if (!game.started) return moved(game.settle([puzzle.start], []));
  if (hint?.safe) return moved(game.settle(hint.safe, hint.mines));
  sitting.hint = proof.hint(game, grid.cursor) ?? {};
  if (sitting.hint.safe) {
    sitting.hints++;
    grid.moveCursor([...sitting.hint.safe, ...sitting.hint.mines][0]);
  }
  draw();
}

function takeBack(move) {
  sitting.hint = null;
  sitting.game[move]();
  draw();
}

function turnTo(page) {
  sitting.page = Math.min(Math.max(page, 0), lastPage());
  draw();
}

function key(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const command = event.ctrlKey || event.metaKey;
  if (event.altKey || (command && key !== "z") || event.target.matches("select, input")) return;
  const { page } = sitting;
  const pages = { ArrowLeft: page - 1, ArrowRight: page + 1, Home: 0, End: lastPage() };
  if (view === "proof") {
    if (!(key in pages)) return;
    turnTo(pages[key]);
  } else if (key === "h") hint();
  else if (key === "u" || key === "z") takeBack("undo");
  else if (!grid.key(key, event.target.matches(".cell"))) return;
  event.preventDefault();
}

const clicks = {
  "show-play": () => show("play"),
  "show-proof": () => show("proof"),
  "previous-puzzle": () => choose(current - 1),
  "next-puzzle": () => choose(current + 1),
  hint,
  undo: () => takeBack("undo"),
  restart: () => {
    Object.assign(sitting, { hints: 0, seconds: 0 });
    takeBack("restart");
  },
  flagging: ({ currentTarget: button }) => (button.ariaPressed = button.ariaPressed !== "true"),
  back: () => turnTo(sitting.page - 1),
  forward: () => turnTo(sitting.page + 1),
  zoom: () => {
    grid.fitted = !grid.fitted;
    resize();
    grid.bringIntoView([grid.cursor]);
  },
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
byId("slider").addEventListener("input", ({ target }) => turnTo(Number(target.value)));
byId("picker").addEventListener("change", ({ target }) => choose(Number(target.value)));
document.addEventListener("keydown", key);

setInterval(() => {
  const { game } = sitting;
  if (view === "play" && game.started && !game.over && !document.hidden) sitting.seconds++;
  drawClock();
}, 1000);

byId("picker").append(...puzzles.map((_, index) => new Option(pickerLabel(index), index)));
byId("pack").hidden = puzzles.length === 1;
choose(0);
new ResizeObserver(resize).observe(byId("stage"));
