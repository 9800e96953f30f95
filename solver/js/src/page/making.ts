// The board that a link asks for, described as `views/page_data.py` describes a page's own.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { numbersInPlay } from "../board.ts";
import { brief, codeOf, DEFAULT_SECONDS } from "../checks.ts";
import * as engine from "../engine/calls.ts";
import { InputError } from "../errors.ts";
import { makeOne } from "../generating.ts";
import { chooseSeed, fromText, readRequest } from "../request.ts";
import { textOf } from "../rows.ts";
import { geometryOf } from "./geometry.ts";

const LINK_KEYS = ["size", "shape", "difficulty", "puzzle", "seed", "start"];

/** If the board waits for a first click, it has no layout yet. */
export function make(asked: Link): Puzzle {
  for (const key in asked) codeOf(key, "link option", LINK_KEYS);
  const size = asked.size ?? "beginner";
  const seed = chooseSeed(asked.seed && fromText(asked.seed));
  const awaitsClick = !("start" in asked || "puzzle" in asked);
  const start = "start" in asked ? readCell(asked.start) : awaitsClick ? "each" : undefined;
  const request = readRequest(size, { ...asked, start });
  const run = { seed, firstIndex: 0, seconds: DEFAULT_SECONDS };
  if (awaitsClick) engine.check(request);
  const board = awaitsClick ? undefined : makeOne(request, run);

  const { shape } = request;
  const { mines } = request.fields;
  const layout = board ? textOf(shape, numbersInPlay(board), "*S") : "?".repeat(shape.size);
  const kind = shape.kind === "grid" ? "" : ` ${shape.kind}`;
  const title = `${shape}${kind}, ${mines.toLocaleString("en")} mine${mines === 1 ? "" : "s"}`;
  const facts = [title, asked.difficulty, board?.paper && "on paper", "no-guess", `seed ${seed}`];
  const stated: Link = { ...asked, size, seed: `${seed}` };
  const keys = LINK_KEYS.filter((key) => key in stated);
  const link = Object.fromEntries(keys.map((key) => [key, stated[key]]));
  // Games are saved under this name, so it must never change.
  const id = bytesToHex(sha256(utf8ToBytes([...Object.values(link), layout].join(" "))));
  return {
    id: id.slice(0, 24),
    facts: facts.filter((fact) => typeof fact === "string"),
    shape: geometryOf(shape),
    layout,
    mines,
    start: board?.start ?? null,
    givens: board?.given ?? [],
    paper: board?.paper ?? false,
    noGuess: true,
    link,
    ...(awaitsClick && { awaitsClick }),
  };
}

function readCell(text: string): number[] {
  const found = /^[([]? ?(-?\d{1,18}) ?, ?(-?\d{1,18}) ?[)\]]?$/.exec(text.trim());
  if (found) return [+found[1], +found[2]];
  throw new InputError(`Cannot read the start ${brief(text)}. Write ROW,COL, as in 3,4.`);
}
