// What the library uses of Python's standard modules.

import { sha256 as digestOf } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

import { sorted, zip } from "./builtins.ts";
import { Dict } from "./collections.ts";
import { takes } from "./functions.ts";
import { compare } from "./operators.ts";
import { assert, isinstance, isSequence, len, tupled, type Value } from "./values.ts";

export const isnan = Number.isNaN;
export const isqrt = (number: number) => Math.floor(Math.sqrt(number));
export const dist = (one: number[], other: number[]) =>
  Math.sqrt((one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2);

export const monotonic = () => performance.now() / 1000;
export const urandom = (count: number) => crypto.getRandomValues(new Uint8Array(count));
export const sha256 = (bytes: Uint8Array) => ({
  digest: () => digestOf(bytes),
  hexdigest: () => bytesToHex(digestOf(bytes)),
});

// There is one thread, so there is nothing to lock.
export const getpid = () => 0;
export const RLock = () => ({});

export const suppress = (...kinds: Value[]) => ({
  suppresses: (error: Error) => isinstance(error, ...kinds),
});
export const length_hint = (items: Value) => (isSequence(items) || items.__len__ ? len(items) : 0);
export const pairwise = (items: Value[]) => zip(items, items.slice(1));

export function combinations(items: Iterable<Value>, size: number): Value[] {
  assert(size === 2);
  return [...items].flatMap((one, at, all) =>
    all.slice(at + 1).map((other) => tupled([one, other])),
  );
}

export function bisect_left(items: Value[], item: Value): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (compare(items[middle], item) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

// A sorted list is a heap, and these are short.
export const heappush = (heap: Value[], item: Value) =>
  heap.splice(bisect_left(heap, item), 0, item);
export const heappop = (heap: Value[]) => heap.shift();
export const nlargest = (count: number, items: Iterable<Value>) =>
  sorted(items, undefined, true).slice(0, count);

export function compile(pattern: string) {
  const source = pattern.replaceAll("(?P<", "(?<");
  const [anywhere, whole] = [new RegExp(source, "g"), new RegExp(`^(?:${source})$`)];
  const matchOf = (found: RegExpMatchArray | null) =>
    found && { __getitem__: (at: Value) => found[at] ?? found.groups?.[at] ?? null };
  return {
    fullmatch: (text: string) => matchOf(whole.exec(text)),
    finditer: (text: string) => Array.from(text.matchAll(anywhere), matchOf),
  };
}

export const fullmatch = (pattern: string, text: string) => compile(pattern).fullmatch(text);

/** A value of the library's as JSON would give it back. */
export function plain(value: Value): Value {
  if (typeof value === "number") return value + 0; // Never -0.
  if (Array.isArray(value)) return value.map(plain);
  if (!(value instanceof Dict)) return value ?? null;
  const record: Record<string, Value> = {};
  for (const [key, each] of value.items()) record[key] = plain(each);
  return record;
}

export const dumps = takes("value separators", (value: Value) => JSON.stringify(plain(value)));
