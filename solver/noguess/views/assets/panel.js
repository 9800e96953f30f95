// The gauges and the buttons: what each says, and which can be pressed.
/* exported drawGauges, drawButtons, drawPicker, drawNames, drawEditor */

/** @param {Progress} progress @param {Draft | null} draft If it is the editor that is on show. */
function drawNames({ puzzle }, draft) {
  const { faces = "", width = 1, kind = "grid", mines = null } = draft?.sketch ?? {};
  const size = `${width}x${faces.length / width}${kind === "grid" ? "" : ` ${kind}`}`;
  const facts = draft ? [size, mines === null ? "total unknown" : counted(mines, "mine")] : puzzle.facts;
  document.body.dataset.rules = puzzle.paper && !draft ? "paper" : "game";
  byId("name").textContent = draft ? "Position" : puzzle.link ? "Minesweeper" : document.title;
  byId("facts").replaceChildren(...facts.map((fact) => element("span", "", fact)));
  byId("key-start").hidden = puzzle.start === null || Boolean(draft);
  byId("key-undecided").hidden = puzzle.noGuess;
}

/** Nothing here may depend on a total that is not told. @param {Progress} progress */
function drawGauges({ game, puzzle: { mines, paper }, seconds: time }) {
  const seconds = Math.round(time), flags = game.cellsShowing(game.won && !paper ? "FH" : "F").length;
  byId("mines-left").textContent = String(mines === null ? flags : mines - flags);
  byId("mine-gauge").title = mines === null ? "Flags placed" : "Mines not yet flagged";
  const toDo = game.firstFaces.filter((face) => face === "H").length;
  const bar = paper || mines === null
    ? { max: toDo, value: game.won ? toDo : toDo - game.cellsShowing("H").length }
    : { max: toDo - mines, value: toDo - game.cellsShowing("HF*").length };
  Object.assign(byId("cleared"), bar);
  byId("clock").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {Progress} progress @param {View} view */
function drawButtons(progress, view) {
  const { game, puzzle, page } = progress, { proof } = puzzle;
  const enabled = {
    "show-proof": !puzzle.awaitsClick && Boolean(proof || puzzle.noGuess), // Luck deals as play goes on.
    hint: !game.over,
    heat: game.started && !game.over,
    undo: game.history.length > 0,
    restart: game.touched,
    back: page > 0,
    hardest: Boolean(proof?.steps.length),
    forward: proof && page < lastPage(proof),
  };
  for (const [id, isEnabled] of Object.entries(enabled)) byId(id).toggleAttribute("disabled", !isEnabled);
  for (const name of ["play", "proof", "analyse"]) byId(`show-${name}`).ariaPressed = String(view === name);
  byId("hint").textContent = progress.hint?.step ? "Play it" : "Hint";
  byId("heat").hidden = !progress.hasChances;
  byId("heat").ariaPressed = String(progress.showsHeat);
  byId("stuck").hidden = puzzle.noGuess;
  if (!proof) return;
  byId("counter").textContent = pageLabel(page, proof);
  Object.assign(byId("slider"), { max: lastPage(proof), value: page });
}

/** @param {Draft} draft @param {string} tool */
function drawEditor({ sketch: { faces, width, mines }, history, reasons }, tool) {
  for (const [id, value] of Object.entries({ columns: width, rows: faces.length / width, total: mines ?? "" })) {
    if (byId(id) !== document.activeElement) numberField(id).value = String(value); // Not while it is typed in.
  }
  for (const button of byId("palette").querySelectorAll("button")) button.ariaPressed = String(button.dataset.face === tool);
  byId("why").ariaPressed = String(tool === "why");
  byId("undo-edit").toggleAttribute("disabled", !history.length);
  byId("send-game").toggleAttribute("disabled", !canSendGame());
  byId("palette").hidden = Boolean(reasons);
  byId("reasons").hidden = !reasons;
  if (!reasons) return;
  const { steps, layouts, page } = reasons, count = steps.length + layouts.length;
  byId("reason-counter").textContent = `${steps.length ? "Step" : "Layout"} ${page + 1} of ${count}`;
  byId("previous-reason").toggleAttribute("disabled", page === 0);
  byId("next-reason").toggleAttribute("disabled", page === count - 1);
}

/** The boards that the page was given, and after them any that it made. @param {Progress[]} boards @param {Progress} chosen */
function drawPicker(boards, chosen) {
  const picker = /** @type {HTMLSelectElement} */ (byId("picker")), index = boards.indexOf(chosen);
  const given = boards.filter(({ puzzle }) => !puzzle.link).length;
  if (picker.length !== boards.length) picker.replaceChildren(...boards.map((_, at) => new Option("", String(at))));
  boards.forEach(({ game, puzzle }, at) => {
    if (at !== index && picker.options[at].text) return;
    const name = puzzle.link ? "Your board" : `${at + 1} of ${given}`;
    picker.options[at].text = name + (game.won ? " \u2713" : game.touched ? " (begun)" : "");
  });
  picker.selectedIndex = index;
  byId("pack").hidden = given <= 1; // On a phone it would cost the board a row.
  byId("given-board").hidden = given !== 1 || index === 0;
  byId("previous-puzzle").toggleAttribute("disabled", index === 0);
  byId("next-puzzle").toggleAttribute("disabled", index === boards.length - 1);
}
