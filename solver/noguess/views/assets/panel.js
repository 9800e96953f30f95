// The gauges and the buttons: what each says, and which can be pressed.
/* exported drawGauges, drawButtons, drawPicker */

/** Nothing here may depend on a total that is not told. @param {Progress} progress */
function drawGauges({ game, puzzle: { mines, paper }, seconds }) {
  const flags = game.cellsShowing(game.won ? "FH" : "F").length;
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
    "show-proof": !puzzle.awaitsClick,
    hint: !game.over,
    heat: game.started && !game.over,
    undo: game.history.length > 0,
    restart: game.touched,
    back: page > 0,
    hardest: Boolean(proof?.steps.length),
    forward: proof && page < lastPage(proof),
  };
  for (const [id, isEnabled] of Object.entries(enabled)) byId(id).toggleAttribute("disabled", !isEnabled);
  for (const name of ["play", "proof"]) byId(`show-${name}`).ariaPressed = String(view === name);
  byId("hint").textContent = progress.hint?.step ? "Play it" : "Hint";
  byId("heat").hidden = !progress.hasChances;
  byId("heat").ariaPressed = String(progress.showsHeat);
  byId("new").classList.toggle("main", game.won);
  if (!proof) return;
  byId("counter").textContent = pageLabel(page, proof);
  Object.assign(byId("slider"), { max: lastPage(proof), value: page });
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
  byId("pack").hidden = given === 1; // On a phone it would cost the board a row.
  byId("given-board").hidden = given > 1 || index === 0;
  byId("previous-puzzle").toggleAttribute("disabled", index === 0);
  byId("next-puzzle").toggleAttribute("disabled", index === boards.length - 1);
}
