// New boards, and the links that name a board or a position. `formats/page_link.py` reads those too.
/* exported make, setLink, followLink, copyLink, hashOf, askForBoard */

/** @param {Link} link @param {"pushState" | "replaceState"} how @param {Cell} [click] The first, if it was just made. */
function make(link, how, click) {
  const answered = (/** @type {Puzzle} */ puzzle) => {
    boards[data.puzzles.length] = progress = new Progress(puzzle);
    view = "play";
    if (click !== undefined) progress.game.open(click);
    if (!puzzle.awaitsClick) store.keepAmongLatest(puzzle.id);
    store.write(LAST_MADE, puzzle);
    progress.save();
    setLink(how);
    showBoard(click);
    if (how === "pushState") grid.focus();
  };
  const failed = (/** @type {string} */ error) => {
    cancel();
    chooser.open(link, error);
  };
  wait("Making a board", { call: "make", question: link, answered, failed });
}

/** The form begins with the board on show, so that Enter makes another like it. */
function askForBoard() {
  const { link, shape, mines, paper, start } = progress.puzzle, { width, x, kind } = shape;
  const size = mines === null || kind === "graph" ? "beginner" : `${width}x${x.length / width}/${mines}`;
  chooser.open(link ?? { size, shape: kind, puzzle: paper ? "paper" : start === null ? "game" : "" });
}

/** @param {Link} [link] */
function hashOf(link) {
  return link ? `#${new URLSearchParams(link)}`.replace(/%(2C|2F|7E)/g, decodeURIComponent) : "";
}

/** That of what is on show. A board that the page was given has none. */
function ownHash() {
  return hashOf(view === "analyse" ? draft.link : progress.puzzle.link);
}

/** @param {string} hash */
function addressOf(hash) {
  return location.href.split("#")[0] + hash;
}

/** Makes the address that of what is on show. @param {"pushState" | "replaceState"} how */
function setLink(how) {
  try {
    if (ownHash() !== location.hash) history[how](null, "", addressOf(ownHash()));
  } catch {
    // A page in a sandboxed frame has no address to change.
  }
}

/** A board that the page was given is named by its place, and spelt out for the command. @param {number} index */
function linkToGiven(index) {
  const { layout, shape: { width, kind }, start, givens, paper, mines } = boards[index].puzzle;
  /** @type {(has: (cell: Cell) => boolean) => string} Four cells to a digit. */
  const inHex = (has) => [...layout].map((_, cell) => Number(has(cell))).join("")
    .replace(/.{1,4}/g, (bits) => parseInt(bits.padEnd(4, "0"), 2).toString(16));
  const isGiven = new Set(givens), board = String(index + 1);
  if (kind === "graph") return /** @type {Link} */ ({ board });
  return {
    board,
    size: `${width}x${layout.length / width}`,
    ...(kind !== "grid" && { shape: kind }),
    ...(paper && { puzzle: "paper" }),
    ...(mines === null && { total: "hidden" }),
    ...(start === null ? { givens: inHex((cell) => isGiven.has(cell)) } : { start: nameOf(start, { width }) }),
    ...(layout.includes("~") && { holes: inHex((cell) => layout[cell] === "~") }),
    layout: inHex((cell) => layout[cell] === "*"),
  };
}

async function copyLink() {
  const { link, awaitsClick, shape } = progress.puzzle;
  let hash = ownHash() || hashOf(linkToGiven(boards.indexOf(progress))), words = "The link is copied.";
  if (view !== "analyse" && awaitsClick) {
    // The mines depend on the first click, so both players must now begin at the same cell.
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const fixed = { ...link, seed: String(seed), start: nameOf(middleOf(shape), shape) };
    make(fixed, "replaceState");
    hash = hashOf(fixed);
    words += " To give you both one board, the start is now fixed.";
  }
  try {
    await navigator.clipboard.writeText(addressOf(hash));
    announce(sentences(words, location.protocol === "file:" && "To share it, send this file too."));
  } catch {
    prompt("Copy this link:", addressOf(hash));
  }
}

function followLink() {
  const link = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (location.hash === ownHash()) return cancel();
  if (location.hash === hashOf(progress.puzzle.link)) return switchTo("play");
  if (!location.hash) return choose(store.read(data.id) ?? 0);
  if ("board" in link) return followLinkToGiven(link);
  if ("position" in link) openPosition(link);
  else make(link, "replaceState");
  document.body.classList.add("following");
}

/** @param {Link} link */
function followLinkToGiven(link) {
  const index = Number(link.board) - 1, own = boards[index] && !boards[index].puzzle.link && linkToGiven(index);
  if (own && Object.entries(link).every(([key, value]) => own[key] === value)) return choose(index, "replaceState");
  cancel();
  report("This link is to a board that came with another page. For a page that has it, run: noguess convert 'LINK' --output game.html");
}
