// Python's built-in functions. Most of those that it makes lazy give a list here.

import { bytesToHex } from "@noble/hashes/utils.js";

import { TypeError } from "./classes.ts";
import { Dict } from "./collections.ts";
import { takes, variadic } from "./functions.ts";
import { add, compare } from "./operators.ts";
import { assert, bool, isInt, isSequence, matching, tupled, type Value, whole } from "./values.ts";

type Items = Iterable<Value>;
type Work = (...given: Value[]) => Value;

export function int(value: Value): Value {
  return typeof value === "number" ? Math.trunc(value) : whole(BigInt(value));
}
int.from_bytes = (bytes: Uint8Array, order = "big") =>
  whole(BigInt(`0x0${bytesToHex(order === "big" ? bytes : bytes.slice().reverse())}`));
matching(int, isInt);

export const float = matching(
  (value: Value) => Number(value),
  (value) => typeof value === "number" && !Number.isInteger(value),
);
export const list = matching(
  (items: Items = []) => [...items],
  (value) => Array.isArray(value) && !(value as Value).isTuple,
);
export const tuple = matching(
  (items: Items = []) => tupled([...items]),
  (value) => value?.isTuple === true,
);
export const bytes = matching(
  (items: Value) => items.tobytes?.() ?? Uint8Array.from(items),
  (value) => value instanceof Uint8Array,
);
export const bytearray = bytes;

export const Integral = int;
export const Real = matching({}, (value) => isInt(value) || typeof value === "number");
export const Mapping = Dict;
export const Sequence = matching({}, isSequence);
export const Iterable = matching({}, (value) => value?.[Symbol.iterator] !== undefined);
export const Collection = Iterable;
export const Hashable = matching({}, (value) => !(value instanceof list || value instanceof Dict));

export const abs = (number: Value) => (number < 0 ? -number : number);
export const callable = (value: Value) => typeof value === "function";
export const chr = String.fromCodePoint;
export const ord = (text: string) => text.codePointAt(0);

/** `operator.index` */
export function index(value: Value): Value {
  if (!isInt(value)) throw new TypeError();
  return int(value);
}

export const map = (work: Work, items: Items) => [...items].map((item) => work(item));
export const filter = (test: Work | null, items: Items) =>
  [...items].filter((item) => bool(test ? test(item) : item));
export const iter = (items: Items) => items[Symbol.iterator]();
export const reversed = (items: Items) => [...items].reverse();
export const sum = (items: Items) => [...items].reduce((total, item) => add(total, item), 0);

export function* enumerate(items: Items, count = 0) {
  for (const item of items) yield tupled([count++, item]);
}

export const zip = variadic(({ strict }, ...all: Items[]) => {
  const lists = all.map((items) => [...items]);
  const length = Math.min(...lists.map((items) => items.length));
  assert(!strict || lists.every((items) => items.length === length));
  return Array.from({ length }, (_, at) => tupled(lists.map((items) => items[at])));
});

export function any(items: Items): boolean {
  for (const item of items) if (bool(item)) return true;
  return false;
}

export function all(items: Items): boolean {
  for (const item of items) if (!bool(item)) return false;
  return true;
}

export function next(items: Items, otherwise?: Value): Value {
  const { done, value } = items[Symbol.iterator]().next();
  assert(!done || otherwise !== undefined);
  return done ? otherwise : value;
}

export const sorted = takes("items key reverse", (items: Items, key?: Work, reverse = false) => {
  const ranked = [...items].map((item) => [key ? key(item) : item, item]);
  ranked.sort((one, other) => compare(one[0], other[0]) * (reverse ? -1 : 1));
  return ranked.map((pair) => pair[1]);
});

function extreme(sign: number): Work {
  return variadic(({ key, default: otherwise }, ...given) => {
    let [best, bestRank] = [otherwise, undefined];
    for (const item of given.length > 1 ? given : given[0]) {
      const rank = key ? key(item) : item;
      if (bestRank === undefined || sign * compare(rank, bestRank) > 0)
        [best, bestRank] = [item, rank];
    }
    assert(best !== undefined);
    return best;
  });
}

export const min = extreme(-1);
export const max = extreme(1);
