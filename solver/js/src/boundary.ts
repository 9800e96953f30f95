// Where a user's values become the library's.

import { dict, plain, type Value, whole } from "./python/index.ts";

/** Nothing that the library reads lies deeper, and a user's own keys may hold cycles. */
const DEEPEST = 4;

export function given(value: Value, depth = DEEPEST): Value {
  if (typeof value === "bigint") return whole(value);
  if (typeof value !== "object" || value === null) return value ?? null;
  if (!depth) return null;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return Array.from(value as Value[], (item) => given(item, depth - 1));
  }
  const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (kind !== "Object") return Symbol(`a ${kind}`); // Its keys would not show what it holds.
  const stated = Object.entries(value).filter(([, item]) => item !== undefined);
  return dict(stated.map(([key, item]) => [key, given(item, depth - 1)]));
}

/** The answer of one of the library's calls to a user's values. */
export function ask(call: (...values: Value[]) => Value, ...values: unknown[]): Value {
  return plain(call(...values.map((value) => given(value))));
}
