// Sets and dicts. Each is a Map from `keyOf` its items.

import { KeyError } from "./classes.ts";
import { keyOf, keyOfAll, matching, repr, tupled, type Value } from "./values.ts";

export class PySet {
  private key?: string;

  constructor(
    readonly byKey = new Map<unknown, Value>(),
    readonly isFrozen = false,
  ) {}

  [Symbol.iterator]() {
    return this.byKey.values();
  }

  __len__() {
    return this.byKey.size;
  }

  __contains__(item: Value) {
    return this.byKey.has(keyOf(item));
  }

  __key__() {
    if (!this.isFrozen) this.key = undefined;
    return (this.key ??= keyOfAll("{", this, false));
  }

  add(item: Value) {
    this.byKey.set(keyOf(item), item);
  }

  remove(item: Value) {
    if (!this.byKey.delete(keyOf(item))) throw KeyError();
  }

  pop() {
    const [item] = this;
    this.remove(item);
    return item;
  }

  clear() {
    this.byKey.clear();
  }

  update(...others: Iterable<Value>[]) {
    for (const other of others) for (const item of other) this.add(item);
    return this;
  }

  difference_update(...others: Iterable<Value>[]) {
    for (const other of others) for (const item of other) this.byKey.delete(keyOf(item));
    return this;
  }

  copy() {
    const copy = new PySet(new Map(), this.isFrozen);
    this.byKey.forEach((item, key) => copy.byKey.set(key, item));
    return copy;
  }

  union(...others: Iterable<Value>[]) {
    return this.copy().update(...others);
  }

  difference(...others: Iterable<Value>[]) {
    return this.copy().difference_update(...others);
  }

  intersection(other: Iterable<Value>) {
    const isLarger = other instanceof PySet && other.byKey.size > this.byKey.size;
    const [few, many] = isLarger ? [this, other] : [other, this];
    const shared = new PySet(new Map(), this.isFrozen);
    for (const item of few) if (many.__contains__(item)) shared.add(item);
    return shared;
  }

  isdisjoint(other: Iterable<Value>) {
    return !this.intersection(other).byKey.size;
  }
}

export const set = (items: Iterable<Value> = []) => new PySet().update(items);
export const frozenset = (items: Iterable<Value> = []) => new PySet(new Map(), true).update(items);

export class Dict {
  private readonly keysByKey = new Map<unknown, Value>();
  private readonly byKey = new Map<unknown, Value>();

  constructor(private readonly makeDefault?: () => Value) {}

  [Symbol.iterator]() {
    return this.keysByKey.values();
  }

  __len__() {
    return this.byKey.size;
  }

  __contains__(key: Value) {
    return this.byKey.has(keyOf(key));
  }

  __getitem__(key: Value) {
    const value = this.byKey.get(keyOf(key));
    if (value !== undefined) return value;
    if (!this.makeDefault) throw KeyError();
    return this.setdefault(key, this.makeDefault());
  }

  __setitem__(key: Value, value: Value) {
    const place = keyOf(key);
    this.keysByKey.set(place, key);
    this.byKey.set(place, value ?? null);
  }

  __repr__() {
    return `{${this.items()
      .map((pair) => pair.map(repr).join(": "))
      .join(", ")}}`;
  }

  get(key: Value, otherwise: Value = null) {
    const value = this.byKey.get(keyOf(key));
    return value === undefined ? otherwise : value;
  }

  setdefault(key: Value, value: Value) {
    if (!this.__contains__(key)) this.__setitem__(key, value);
    return this.get(key);
  }

  pop(key: Value, otherwise?: Value) {
    const value = otherwise === undefined ? this.__getitem__(key) : this.get(key, otherwise);
    this.keysByKey.delete(keyOf(key));
    this.byKey.delete(keyOf(key));
    return value;
  }

  update(pairs: Dict | Iterable<Value>) {
    if (pairs instanceof Dict) {
      pairs.keysByKey.forEach((key, place) => this.keysByKey.set(place, key));
      pairs.byKey.forEach((value, place) => this.byKey.set(place, value));
    } else for (const pair of pairs) this.__setitem__(pair[0], pair[1]);
    return this;
  }

  clear() {
    this.keysByKey.clear();
    this.byKey.clear();
  }

  copy() {
    return new Dict().update(this);
  }

  keys() {
    return new PySet(this.keysByKey);
  }

  values() {
    return [...this.byKey.values()];
  }

  items(): Value[][] {
    const items: Value[][] = [];
    this.byKey.forEach((value, key) => items.push(tupled([this.keysByKey.get(key), value])));
    return items;
  }
}

export function dict(pairs: Dict | Iterable<Value> = []): Dict {
  return new Dict().update(pairs);
}
dict.fromkeys = (keys: Iterable<Value>, value: Value = null) =>
  dict(Array.from(keys, (key) => [key, value]));
matching(dict, (value) => value instanceof Dict);

export const defaultdict = (makeDefault: () => Value) => new Dict(makeDefault);
