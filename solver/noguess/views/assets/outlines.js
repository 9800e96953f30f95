// The lines that are drawn around groups of cells.
/* exported outlineOf */

/**
 * A group's outline, or a thinner one if it has no letter and is only a clue's share of a sum.
 * @param {Outline} outline
 * @param {Shape} shape
 */
function outlineOf({ cells, letter, isShare, isGuess }, shape) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", shape.form === "round" ? ringsOf(cells, shape) : boundaryOf(cells, shape));
  path.classList.toggle("share", Boolean(isShare));
  path.classList.toggle("guess", Boolean(isGuess));
  if (letter) path.dataset.group = letter;
  return path;
}

/** A side is on the boundary when only one of the cells has it. @param {Cell[]} cells @param {Shape} shape */
function boundaryOf(cells, { x, y, corners }) {
  const sides = new Set();
  for (const cell of cells) {
    const points = corners.map(([across, down]) => `${x[cell] + across} ${y[cell] + down}`);
    points.forEach((point, at) => {
      const side = `M${[point, points.at(at - 1)].sort().join("L")}`;
      if (!sides.delete(side)) sides.add(side);
    });
  }
  return [...sides].join("");
}

/** @param {Cell[]} cells @param {Shape} shape */
function ringsOf(cells, { x, y }) {
  return cells.map((cell) => `M${x[cell]} ${y[cell] + 16}a16 16 0 1 0 32 0a16 16 0 1 0 -32 0`).join("");
}
