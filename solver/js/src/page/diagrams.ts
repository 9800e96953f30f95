// What is drawn for one part of an argument. It is the twin of `views/parts.py`.

import type { Shape } from "../shape.ts";
import { cellsOf, outside, sorted } from "../wording/cells.ts";
import { named, safeOrMines } from "../wording/phrases.ts";
import type { Passage } from "../wording/sentences.ts";

/** A part's cells, the groups that it recalls, and what is decided by then. */
export function diagramOf(parts: Passage[], place: number, shape: Shape): Diagram {
  const part = parts[place];
  const premises = part.restsOn.map((at) => parts[at]);
  // A clue that breaks is shown inside the case that breaks it.
  const inside = part.clues.length || part.usesTotal ? [part, ...premises] : [part];
  const [{ supposing }] = inside.sort((a, b) => b.supposing.length - a.supposing.length);
  const isOwnCase = supposing === part.supposing;

  const deciding = parts
    .slice(0, isOwnCase ? place + 1 : place)
    .filter((each) => each.supposing.every((it, at) => `${it}` === `${supposing[at]}`))
    .filter((each) => each.most === 0 || each.least === each.cells.length);
  const isMine = new Map(deciding.flatMap((it) => it.cells.map((cell) => [cell, it.most > 0])));

  const recalled = premises.filter((each) => each.group);
  const isMadeOfThem = recalled.some((each) => !outside(each.cells, [part]).length);
  let outlined = part.group ? [part] : recalled;
  if (isOwnCase && !isMadeOfThem) outlined = [...recalled, part];

  const ifs = supposing.map(([cell, mine]) => `${named(shape, [cell])} is ${safeOrMines(1, mine)}`);
  return {
    title: `Part ${place + 1}${ifs.length ? `, if ${ifs.join(" and ")}` : ""}`,
    clues: [...part.clues],
    cells: [...part.cells],
    safe: sorted(isMine.keys()).filter((cell) => !isMine.get(cell)),
    mines: sorted(isMine.keys()).filter((cell) => isMine.get(cell)),
    supposed: [...cellsOf(deciding.filter((each) => each.supposing.length))],
    groups: Object.fromEntries(outlined.map((each) => [each.group ?? "", [...each.cells]])),
  };
}
