// The board that a link asks for, described as `views/page_data.py` describes a page's own.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { numbersInPlay } from "../board.ts";
import { brief, codeOf, DEFAULT_SECONDS } from "../checks.ts";
import * as engine from "../engine/calls.ts";
import { LUCKS, PLAIN, UNVERIFIED } from "../engine/interface.ts";
import { InputError } from "../errors.ts";
import { makeOne } from "../generating.ts";
import { chooseSeed, fromText, readRequest, type Request } from "../request.ts";
import { textOf } from "../rows.ts";
import { geometryOf } from "./geometry.ts";

const LINK_KEYS = ["size", "shape", "difficulty", "puzzle", "luck", "seed", "start"];

/**
 * With no seed and no start, a game waits for its first click, and has no layout yet. A seed names
 * one board, so with no start it has the usual one. `formats/page_link.py` reads links in the same way.
 */
export function make(asked: Link): Puzzle {
  for (const key in asked) codeOf(key, "link option", LINK_KEYS);
  const size = asked.size ?? "beginner";
  const seed = chooseSeed(asked.seed && fromText(asked.seed));
  const awaitsClick = !["seed", "start", "puzzle"].some((key) => key in asked);
  const start = "start" in asked ? readCell(asked.start) : undefined;
  const request = readRequest(size, { ...asked, start });
  const luck = codeOf(asked.luck ?? "plain", "luck", LUCKS) === PLAIN ? undefined : asked.luck;
  if (luck && asked.puzzle === "paper") {
    throw new InputError("Luck decides what a click finds, and on paper no cell is opened.");
  }
  const noGuess = !luck || "difficulty" in asked || "puzzle" in asked;
  if (!noGuess) request.fields.method = UNVERIFIED;
  check(request, awaitsClick);
  const run = { seed, firstIndex: 0, seconds: DEFAULT_SECONDS };
  const board = awaitsClick ? undefined : makeOne(request, run);

  const { shape } = request;
  const { mines } = request.fields;
  const layout = board ? textOf(shape, numbersInPlay(board), "*S") : "?".repeat(shape.size);
  const kind = shape.kind === "grid" ? "" : ` ${shape.kind}`;
  const title = `${shape}${kind}, ${mines.toLocaleString("en")} mine${mines === 1 ? "" : "s"}`;
  const facts = [title, asked.difficulty, board?.paper && "on paper", noGuess && "no-guess"];
  facts.push(luck && `${luck} luck`, board && `seed ${seed}`);
  const stated: Link = { ...asked, size, ...(board && { seed: `${seed}` }) };
  if (board?.start !== undefined) stated.start ??= `${shape.cell(board.start)}`;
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
    noGuess,
    link,
    ...(luck && { luck }),
    ...(awaitsClick && { awaitsClick }),
  };
}

/**
 * With no start, the request is checked at the centre. No cell has less room round it, so whatever
 * passes here can be begun anywhere.
 */
function check(request: Request, awaitsClick: boolean): void {
  try {
    engine.check(request);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message = error.message.replace(/ (With the first click only|Try another start).*/, ""); // The page has neither choice.
    throw new InputError(
      awaitsClick ? message.replace(/start at \d+,\d+/, "first click") : message,
    );
  }
}

function readCell(text: string): number[] {
  const found = /^[([]? ?(-?\d{1,18}) ?, ?(-?\d{1,18}) ?[)\]]?$/.exec(text.trim());
  if (found) return [+found[1], +found[2]];
  throw new InputError(`Cannot read the start ${brief(text)}. Write ROW,COL, as in 3,4.`);
}
