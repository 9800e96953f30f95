// Subscripts, slices, ranges and unpacking.

import { ValueError } from "./classes.ts";
import { assert, isSequence, matching, tupled, type Value } from "./values.ts";

export class Range {
  constructor(
    readonly start: number,
    readonly stop: number,
    readonly step: number,
  ) {}

  *[Symbol.iterator]() {
    for (let at = 0, count = this.__len__(); at < count; at++) yield this.start + at * this.step;
  }

  __len__() {
    return Math.max(0, Math.ceil((this.stop - this.start) / this.step));
  }

  __getitem__(at: number | Slice) {
    const numberAt = (place: number) => this.start + place * this.step;
    if (!(at instanceof Slice)) return numberAt(placeIn(this.__len__(), at));
    const places = at.within(this.__len__());
    return new Range(numberAt(places.start), numberAt(places.stop), places.step * this.step);
  }
}

export function range(first: Value, stop?: Value, step = 1): Range {
  return stop === undefined ? new Range(0, first, 1) : new Range(first, Number(stop), step);
}
matching(range, (value) => value instanceof Range);

export class Slice {
  constructor(
    readonly start: Value,
    readonly stop: Value,
    readonly step: Value,
  ) {}

  /** The places that it picks from so many. */
  within(length: number): Range {
    const step = this.step ?? 1;
    const [least, most] = step > 0 ? [0, length] : [-1, length - 1];
    const end = (at: Value, otherwise: number) =>
      at === null ? otherwise : Math.max(least, Math.min(most, at < 0 ? at + length : at));
    return new Range(
      end(this.start, step > 0 ? least : most),
      end(this.stop, step > 0 ? most : least),
      step,
    );
  }
}

export function slice(first: Value, stop?: Value, step: Value = null): Slice {
  return stop === undefined ? new Slice(null, first, null) : new Slice(first, stop, step);
}
matching(slice, (value) => value instanceof Slice);

export function placeIn(length: number, at: number): number {
  assert(-length <= at && at < length);
  return at < 0 ? at + length : Number(at);
}

export function item(owner: Value, at: Value): Value {
  if (!isSequence(owner)) return owner.isTuple ? item([...owner], at) : owner.__getitem__(at);
  if (!(at instanceof Slice)) return owner[placeIn(owner.length, at)];
  const places = at.within(owner.length);
  const items =
    places.step === 1
      ? owner.slice(places.start, places.stop)
      : Array.from(places, (each) => owner[each]);
  return owner.isTuple ? tupled(items) : items;
}

/** The value comes first, since Python works it out first. */
export function setItem(value: Value, owner: Value, at: Value): void {
  if (!isSequence(owner)) owner.__setitem__(at, value);
  else if (at instanceof Slice) owner.set(value, at.within(owner.length).start);
  else owner[placeIn(owner.length, at)] = value;
}

/** The values for so many targets, of which the one at `star` takes a list of those left over. */
export function unpack(values: Value, count: number, star?: number): Value[] {
  const items = Array.isArray(values) && star === undefined ? values : [...values];
  if (star !== undefined && items.length >= count - 1) {
    items.splice(star, 0, items.splice(star, items.length - count + 1));
  }
  if (items.length !== count) throw ValueError();
  return items;
}

/** A comprehension: the list that `fill` adds to. */
export function gathered(fill: (made: Value[]) => void): Value[] {
  const made: Value[] = [];
  fill(made);
  return made;
}
