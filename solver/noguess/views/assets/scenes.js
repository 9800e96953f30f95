// What to draw and what to say, for a game in progress and for each page of its proof.
/* exported aboutMistakes, percentsOf, playScene, proofScene, partPicture, pageLabel, lastPage, WHILE_BUSY */

const MOST_LISTED = 6;
const WHILE_BUSY = "This is taking a while. The engine gives up after a minute.";
/** @type {Record<string, string>} */
const LUCK_RULES = {
  kind: "Luck is kind: when no cell can be proved safe, a guess is always safe.",
  cruel: "Luck is cruel: a guess is safe when no cell can be proved safe, and a mine at any other time.",
};

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Cells as a sentence names them: "(0,1), (0,2) and (1,2)". @param {Cell[]} cells @param {Shape} shape */
function listed(cells, shape) {
  const names = cells.slice(0, MOST_LISTED).map((cell) => `(${nameOf(cell, shape)})`);
  if (cells.length > MOST_LISTED) names.push(counted(cells.length - MOST_LISTED, "other cell"));
  return new Intl.ListFormat("en-GB").format(names);
}

/** @param {Cell[]} cells @param {Mark} mark @returns {[Cell, Mark][]} */
function marking(cells, mark) {
  return cells.map((cell) => [cell, mark]);
}

/** @param {(string | false | 0 | undefined)[]} parts */
function sentences(...parts) {
  return parts.filter(Boolean).join(" ");
}

/** @param {Face[]} faces @param {Face} rest What the covered cells become. */
function finished(faces, rest) {
  return faces.map((face) => (face === "H" ? rest : face));
}

/** Only a proof may say 0 or 100, so such cells have their marks in place of a number. @param {Cell[]} cells @param {Chances} chances @returns {[Cell, number][]} */
function percentsOf(cells, chances) {
  return cells.filter((cell) => chances[cell] && chances[cell] < 1).map((cell) => [cell, Math.round(100 * Number(chances[cell]))]);
}

/** A player may have opened some of the cells by now. @param {Finding} finding @param {Face[]} faces */
function marksOf({ clues, safe, mines }, faces) {
  const covered = (/** @type {Cell[]} */ cells, /** @type {string} */ shown) => cells.filter((cell) => shown.includes(faces[cell]));
  return [...marking(clues, "clue"), ...marking(covered(safe, "HF"), "safe"), ...marking(covered(mines, "HFS"), "mine")];
}

/** @param {Step} step @param {Face[]} faces */
function stepScene(step, faces) {
  const marks = marksOf(step, faces), tags = [step.pattern ?? "", step.total ? "mine total" : ""].filter(Boolean);
  const groups = new Map(step.parts.flatMap(({ group, diagram }) => (group && diagram ? [[group, diagram.cells]] : [])));
  const outlines = [...groups].map(([letter, cells]) => ({ letter, cells }));
  return { faces, marks, outlines, focus: marks.map(([cell]) => cell), text: step.parts, tags };
}

/** @param {Diagram} diagram @param {Face[]} faces @param {Shape} shape @returns {Picture} */
function partPicture(diagram, faces, shape) {
  const { clues, cells, supposed } = diagram;
  const groups = Object.entries(diagram.groups).map(([letter, cells]) => ({ letter, cells }));
  // Where clues are added up, each has a line around its own share of the cells.
  const shares = (clues.length > 1 ? clues : []).map((clue) => neighboursOf(clue, shape).filter((cell) => cells.includes(cell)));
  const outlines = [...shares.map((share) => ({ cells: share, isShare: true })), ...groups];
  return { faces, marks: marksOf(diagram, faces), outlines, supposed, focus: [...clues, ...cells] };
}

// Play

/** Whatever else it shows, it warns of the marks that are known to be wrong. @param {Progress} progress @param {boolean} hasNext Whether the pack has a board left. @returns {Scene} */
function playScene(progress, hasNext) {
  const { game, puzzle, heat } = progress;
  if (game.won) return { ...wonScene(progress), offer: hasNext ? "next" : "new" };
  const inTheHeat = progress.isHeatOn && !progress.needsChances ? game.cellsShowing("F").filter((cell) => heat?.chances[cell] === 0) : [];
  const cells = [...new Set([...progress.wrongMarks, ...inTheHeat])];
  const wrong = cells.flatMap((cell) => marking([cell], game.isFlagged(cell) ? "safe" : "mine"));
  return { ...sceneInPlay(progress), wrong, warning: aboutMistakes(cells, puzzle) };
}

/** @param {Progress} progress @returns {Scene} */
function wonScene({ game, puzzle: { paper, luck }, hints, usedHeat, forcedGuesses }) {
  const aids = [hints && counted(hints, "hint"), usedHeat && "the heat map"].filter(Boolean);
  const help = aids.length ? `with ${aids.join(" and ")}` : "without a hint";
  const text = `You ${paper ? "solved the puzzle" : "cleared the board"} ${help}.`;
  const aside = luck && `${forcedGuesses || "No"} ${forcedGuesses === 1 ? "guess was" : "guesses were"} forced on you.`;
  return { faces: finished(game.faces, paper ? "S" : "F"), tone: "won", heading: "Solved!", text, aside };
}

/** @param {Progress} progress @returns {Scene} */
function sceneInPlay(progress) {
  const { game, puzzle, hint, heat } = progress, { faces } = game, { shape, start, noGuess, luck } = puzzle;
  const rules = sentences(luck && LUCK_RULES[luck], shape.rule), offer = noGuess || luck ? undefined : "stuck";
  if (puzzle.awaitsClick) {
    const text = `Open any cell. The mines are placed after that${noGuess ? ", so that no guess is ever needed" : ""}.`;
    return { faces, heading: "Start anywhere", text, aside: rules };
  }
  if (start !== null && !game.started) {
    const promise = noGuess ? "From there, no guess is ever needed." : !luck && "This board needs a guess later on.";
    const text = sentences(`Open the marked cell, ${listed([start], shape)}.`, promise);
    return { faces, marks: [[start, "start"]], focus: [start], heading: "Start here", text, aside: rules, offer };
  }
  if (hint?.step) return hintScene(progress, hint, hint.step);
  if (hint) {
    const why = luck ? "So luck is with you: open any cell that could be safe." : offer && `${puzzle.paper ? "There is more than one solution" : "This board needs a guess"}.`;
    return { faces, heading: "No hint", text: sentences(hint.text, why), offer };
  }
  if (game.lost) { // The other mines stay hidden, so that the game is still worth an undo.
    const hit = game.cellsShowing("*");
    const text = `${listed(hit, shape)} ${hit.length === 1 ? "was a mine" : "were mines"}. Undo takes the move back.`;
    return { faces, marks: marking(hit, "mine"), tone: "lost", heading: "Boom", text, aside: luck && LUCK_RULES[luck] };
  }
  if (game instanceof PaperGame && !faces.includes("H")) {
    const unmet = game.unmetClues;
    const fault = unmet.length ? `The flags do not fit ${listed(unmet, shape)}.` : "The flags do not fit the total.";
    return { faces, marks: marking(unmet, "clue"), tone: "lost", heading: "Not yet", text: fault };
  }
  if (progress.isHeatOn && heat) return { ...heatScene(game, heat.chances), aside: luck && LUCK_RULES[luck] };
  return { faces, heading: "Your move", text: whatIsLeft(game), aside: rules, offer };
}

/** @param {Game} game @param {Chances} chances @returns {Scene} */
function heatScene(game, chances) {
  const { faces, puzzle } = game, chanceOf = (/** @type {Cell} */ cell) => chances[cell] ?? NaN;
  const covered = game.cellsShowing("HF"), percents = percentsOf(covered, chances), inDoubt = percents.map(([cell]) => cell);
  const safe = covered.filter((cell) => chanceOf(cell) === 0), mines = game.cellsShowing("H").filter((cell) => chanceOf(cell) === 1);
  const least = inDoubt.reduce((low, cell) => Math.min(low, chanceOf(cell)), 1);
  const safest = inDoubt.filter((cell) => chanceOf(cell) < least * (1 + 1e-9));
  const advice = safe.length
    ? `${counted(safe.length, "cell")} can be proved safe.`
    : safest.length && `No cell is safe. The least risk is at ${listed(safest, puzzle.shape)}.`;
  const text = sentences("Each covered cell shows its chance of a mine, in percent.", advice);
  return { faces, marks: [...marking(safe, "safe"), ...marking(mines, "mine")], percents, heading: "Heat map", text };
}

/** A count of the safe cells would give the total away, so it needs one that is told. @param {Game} game */
function whatIsLeft(game) {
  const { paper, mines, noGuess, luck } = game.puzzle;
  const left = paper
    ? "Flag every mine. Mark safe cells too, if that helps. No more numbers will show."
    : mines === null
      ? "Open every safe cell."
      : `${counted(game.cellsShowing("HF").length - mines, "safe cell")} to go.`;
  const promise = paper ? "There is one solution." : "There is always a cell that can be proved safe.";
  const caution = paper ? "There is more than one solution." : !luck && "This board needs a guess.";
  return sentences(left, noGuess ? promise : caution, "Ask for a hint if you are stuck.");
}

/** @param {Cell[]} cells @param {Drawn} drawn */
function aboutMistakes(cells, { paper, shape }) {
  const yours = `Your ${paper ? "mark" : "flag"}${cells.length === 1 ? " is" : "s are"}`;
  return cells.length ? `${yours} wrong at ${listed(cells, shape)}.` : "";
}

/** @param {Progress} progress @param {Hint} hint @param {Step} step @returns {Scene} */
function hintScene({ game, puzzle, wrongMarks: wrong }, hint, step) {
  // A step of the proof was worded for the proof's own position, so its counts may not be the player's.
  const uncounted = (hint.uncounted ?? []).filter((cell) => !wrong.includes(cell));
  const flagged = uncounted.filter((cell) => game.isFlagged(cell)), open = uncounted.filter((cell) => game.isOpen(cell));
  const aside = sentences(
    flagged.length && `Its counts leave out your flag${flagged.length === 1 ? "" : "s"} at ${listed(flagged, puzzle.shape)}.`,
    open.length && `It counts ${listed(open, puzzle.shape)} as undecided. You are ahead of it, and it still holds.`,
  );
  const scene = stepScene(step, game.faces), faded = uncounted.filter((cell) => !step.mines.includes(cell));
  return { ...scene, faded, heading: "Hint", aside };
}

// The proof. Page 0 is the beginning, and page n is step n. Then come the ending and, if a guess is
// needed, the layouts that show why.

/** @param {ProofData} proof */
function lastPage({ steps, layouts }) {
  return steps.length + 1 + layouts.length;
}

/** @param {number} page @param {ProofData} proof */
function pageLabel(page, { steps }) {
  if (page === 0) return "Start";
  if (page <= steps.length) return `${page} / ${steps.length}`;
  return page === steps.length + 1 ? "End" : `Layout ${page - steps.length - 1}`;
}

/** @param {Progress} progress @returns {Scene} */
function proofScene({ page, proof, puzzle }) {
  const { steps, layouts, conclusion } = proof.data, { shape } = puzzle, faces = proof.facesBefore(Math.max(page - 1, 0));
  const starts = puzzle.start === null ? [] : [puzzle.start], start = marking(starts, "start");
  if (page === 0) {
    const text = sentences(
      starts.length ? `The start, ${listed(starts, shape)}, is open.` : `Play begins from ${counted(puzzle.givens.length, "given")}.`,
      puzzle.noGuess ? `It takes ${counted(steps.length, "step")}, and no guess.` : `After ${counted(steps.length, "step")}, it needs a guess.`,
    );
    return { faces, marks: start, focus: starts, heading: "The beginning", text, aside: shape.rule };
  }
  if (page <= steps.length) {
    const scene = stepScene(steps[page - 1], faces);
    return { ...scene, marks: [...start, ...scene.marks], heading: `Step ${page}` };
  }
  if (puzzle.noGuess) return { faces: finished(faces, "F"), marks: start, tone: "won", heading: "Proved", text: conclusion };

  const covered = proof.game.cellsShowing("H"), number = page - steps.length - 1;
  const left = puzzle.mines === null ? null : puzzle.mines - proof.game.cellsShowing("F").length;
  const tags = left === null ? [] : [`${counted(left, "mine")} left`];
  if (number === 0) {
    const where = left !== null && `${counted(left, "mine")} ${left === 1 ? "is" : "are"} left among ${counted(covered.length, "undecided cell")}.`;
    const marks = marking(covered, "undecided"), aside = "Next shows each layout.";
    return { faces, marks, focus: covered, tone: "lost", heading: "Stuck", tags, text: sentences(where, conclusion), aside };
  }
  return {
    faces,
    marks: marking(layouts[number - 1], "mine"),
    focus: covered,
    heading: `Layout ${number} of ${layouts.length}`,
    tags,
    text: `These mines fit every open number${puzzle.mines === null ? "" : " and the mine total"}.`,
  };
}
