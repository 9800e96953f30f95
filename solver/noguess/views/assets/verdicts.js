// What to draw and what to say about the position in the editor.
/* exported editorScene, needsGuess */

/** Whether there is a guess to choose, and the chances to choose it by. @param {Analysis} analysis */
function needsGuess({ safe, chances }) {
  return !safe.length && Boolean(chances?.some((chance) => chance !== null && chance < 1));
}

/** Only a certainty is called 100%. @param {number} chance */
function percentOf(chance) {
  return chance < 1 && chance >= 0.9995 ? "over 99.9%" : `${Number((100 * chance).toPrecision(3))}%`;
}

/**
 * For the moment that a new analysis takes, the last one stays up, so that the board does not flicker.
 * @param {Draft} draft
 * @param {Shape} shape
 * @param {boolean} isPending Whether a new one is about to come.
 * @returns {Scene}
 */
function editorScene(draft, shape, isPending) {
  const { sketch: { doubts: doubted = [] }, analysis, reasons, isStale } = draft, faces = [...draft.sketch.faces];
  const warning = doubted.length ? `This rests on ${counted(doubted.length, "doubtful cell")}, ringed in dots.` : "";
  if (reasons) return { ...reasonsScene(reasons, faces, shape), doubted, warning };
  if (analysis && (isPending || !isStale)) {
    const scene = analysisScene(draft, analysis, shape);
    return { ...scene, doubted, warning: sentences(scene.warning, warning) };
  }
  return { faces, doubted, warning, heading: "Analyse", text: isPending ? "" : "The analysis was stopped. Choose a covered cell to go on with it." };
}

/** @param {Draft} draft @param {Analysis} analysis @param {Shape} shape @returns {Scene} */
function analysisScene({ sketch, guess, isBlank }, analysis, shape) {
  const faces = [...sketch.faces], { clash, chances } = analysis, covered = cellsShowing(faces, "HF");
  if (clash) return { faces, clashing: clash.cells, focus: clash.cells, tone: "lost", heading: "No layout fits", text: clash.text };
  if (isBlank && sketch.mines === null) {
    const text = "Paste or drop a screenshot of a game, or a grid as text. Or set the size, pick a tile and put it on the board.";
    return { faces, heading: "Enter a position", text };
  }

  const safe = analysis.safe.filter((cell) => "HF".includes(faces[cell])), mines = analysis.mines.filter((cell) => faces[cell] === "H");
  const wrong = safe.filter((cell) => faces[cell] === "F");
  const picture = { faces, marks: [...marking(safe, "safe"), ...marking(mines, "mine")], percents: percentsOf(covered, chances ?? []) };
  const lacks = sketch.mines === null ? "This is from the numbers alone. Enter the mine total to see the chances." : !chances && "There are too many layouts to count the chances.";
  const aside = sentences(lacks, "Choose a covered cell to see why.", shape.rule);
  if (safe.length) {
    const text = `${listed(safe, shape)} ${safe.length === 1 ? "is" : "are"} safe.`, warning = aboutMistakes(wrong, { paper: false, shape });
    return { ...picture, focus: safe.slice(0, 1), tone: "won", heading: "No guess needed", text, aside, warning, offer: "why" };
  }
  if (covered.length === analysis.mines.length) return { ...picture, tone: "won", heading: "Finished", text: "Every safe cell is open." };
  if (sketch.mines === null) {
    const text = "The numbers prove no cell safe, but the mine total might. Enter it to settle that, and to see the chances.";
    return { ...picture, heading: "No safe cell yet", text, aside: "Choose a covered cell to see why." };
  }
  const stuck = { ...picture, heading: "A guess is needed", aside }, none = "No cell can be proved safe.";
  if (!guess || typeof guess === "string") return { ...stuck, text: sentences(none, guess ?? (needsGuess(analysis) && "Looking for the best guess\u2026")) };
  const wins = guess.winChance === null ? "" : `, and wins ${percentOf(guess.winChance)} of the time`;
  const text = `${none} The best guess is ${listed([guess.cell], shape)}. It is ${percentOf(guess.safety)} safe${wins}. ${guess.reason}`;
  return { ...stuck, outlines: [{ cells: [guess.cell], isGuess: true }], text };
}

/** One step of a cell's proof, or one of two layouts that differ there. @param {Reasons & { page: number }} reasons @param {Face[]} faces @param {Shape} shape @returns {Scene} */
function reasonsScene({ cell, steps, layouts, page }, faces, shape) {
  const name = listed([cell], shape);
  if (steps.length) {
    for (const { safe, mines } of steps.slice(0, page)) {
      for (const other of safe) faces[other] = "S";
      for (const other of mines) faces[other] = "F";
    }
    const scene = stepScene(steps[page], faces), verdict = steps[steps.length - 1].safe.includes(cell) ? "is safe" : "is a mine";
    return { ...scene, outlines: [{ cells: [cell], isShare: true }, ...(scene.outlines ?? [])], heading: `${name} ${verdict}` };
  }
  const [shown, other] = [layouts[page], layouts[1 - page]].map((mines) => new Set(mines)), covered = cellsShowing(faces, "HF");
  const differing = covered.filter((it) => shown.has(it) !== other.has(it));
  return {
    faces: faces.map((face) => (face === "F" ? "H" : face)),
    marks: [...marking([...shown], "mine"), ...marking(differing.filter((it) => !shown.has(it)), "safe")],
    supposed: differing,
    faded: covered.filter((it) => shown.has(it) === other.has(it)),
    outlines: [{ cells: [cell], isShare: true }],
    focus: [cell],
    heading: `${name} could be either`,
    text: `This layout fits all that shows, and ${name} is ${shown.has(cell) ? "a mine" : "safe"} in it. So does the other, where it is ${shown.has(cell) ? "safe" : "a mine"}.`,
    aside: `They differ at ${counted(differing.length, "cell")}. The rest is faded.`,
  };
}
