// What any value can be asked: whether it is true, what it equals, and how it is written.

/** The library's types are checked where it is written, in Python. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Value = any;

export const Ellipsis = Symbol("...");

/** Marks an array as a tuple. */
export function tupled(items: Value): Value {
  items.isTuple = true;
  return items;
}

/** An int in its usual form. */
export function whole(number: bigint): number | bigint {
  return Number.isSafeInteger(Number(number)) ? Number(number) : number;
}

export function isInt(value: Value): boolean {
  return Number.isSafeInteger(value) || typeof value === "bigint" || typeof value === "boolean";
}

/** Makes `isinstance(value, kind)` ask `test`. */
export function matching<Kind extends object>(kind: Kind, test: (value: Value) => boolean): Kind {
  return Object.defineProperty(kind, Symbol.hasInstance, { value: test, configurable: true });
}

export function isinstance(value: Value, ...kinds: Value[]): boolean {
  return kinds.some((kind) => value instanceof kind);
}

export function isSequence(value: Value): boolean {
  return Array.isArray(value) || typeof value === "string" || value instanceof Uint8Array;
}

export function len(value: Value): number {
  return isSequence(value) ? value.length : value.__len__();
}

export function bool(value: Value): boolean {
  if (typeof value !== "object" || value === null) return Boolean(value);
  if (value.__bool__) return value.__bool__();
  return isSequence(value) || value.__len__ ? len(value) > 0 : true;
}
matching(bool, (value) => typeof value === "boolean");

/**
 * A stand-in that is the same for equal values, since a Map tells objects apart by identity.
 * For a collection, that is its items in writing. `(1, (2, 3))` has the key "\0(1,\0(2,3))".
 */
export function keyOf(value: Value): unknown {
  if (typeof value !== "object")
    return typeof value === "boolean" ? Number(value) : (value ?? null);
  if (value === null) return null;
  if (isSequence(value)) return keyOfAll("(", value);
  return value.__key__ ? value.__key__() : value;
}

export function keyOfAll(kind: string, items: Iterable<Value>, isOrdered = true): string {
  const keys = [];
  for (const item of items) keys.push(writtenKey(item));
  return `\0${kind}${(isOrdered ? keys : keys.sort()).join()})`;
}

const serials = new WeakMap<object, string>();
let serial = 0;

function writtenKey(value: Value): unknown {
  if (typeof value === "number") return value;
  if (typeof value === "string") return JSON.stringify(value);
  const key: Value = keyOf(value);
  if (key !== Object(key)) return String(key);
  if (!serials.has(key)) serials.set(key, `#${serial++}`);
  return serials.get(key);
}

/** Messages quote what a JavaScript user gave, so None and the bools keep their names there. */
export function repr(value: Value): string {
  if (typeof value === "string") return `'${JSON.stringify(value).slice(1, -1)}'`;
  if (Array.isArray(value)) return `[${value.map(repr).join(", ")}]`;
  if (typeof value === "function") return "a function";
  if (typeof value === "symbol") return value.description ?? "a symbol";
  return value !== Object(value) ? String(value) : (value.__repr__?.() ?? "an object");
}

export function str(value: Value): string {
  return typeof value === "string" ? value : (value?.__str__?.() ?? repr(value));
}
matching(str, (value) => typeof value === "string");

export function format(value: Value, spec = ""): string {
  if (spec === "g") return String(Number(value.toPrecision(6)));
  assert(spec === "" || spec === ",");
  return spec ? String(value).replace(/\B(?=(\d{3})+$)/g, ",") : str(value);
}

export function assert(isTrue: boolean): asserts isTrue {
  if (!isTrue) throw new Error("noguess has a bug: one of its own checks failed.");
}
