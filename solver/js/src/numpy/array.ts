// NumPy's array: a view of some bytes, with a stride for each axis.

import { Bytes } from "../memory.ts";
import * as py from "../python/index.ts";
import type { Value } from "../python/index.ts";
import { bool_, type DType, dtypeOf, float64, int64, widest } from "./dtypes.ts";

function product(lengths: number[]): number {
  let count = 1;
  for (let axis = 0; axis < lengths.length; axis++) count *= lengths[axis];
  return count;
}

function stridesOf(shape: number[], itemsize: number): number[] {
  const strides = shape.slice();
  for (let axis = shape.length - 1, step = itemsize; axis >= 0; step *= shape[axis--])
    strides[axis] = step;
  return strides;
}

/** Each sum of one offset and one step. */
function spread(offsets: number[], steps: number[]): number[] {
  const sums = [];
  for (const offset of offsets) for (const step of steps) sums.push(offset + step);
  return sums;
}

function stepsAlong(length: number, stride: number): number[] {
  const steps = [];
  for (let at = 0; at < length; at++) steps.push(at * stride);
  return steps;
}

export class NDArray {
  readonly size: number;
  readonly isContiguous: boolean;
  readonly strides: number[];

  constructor(
    readonly shape: number[],
    readonly dtype: DType,
    readonly buffer = new Bytes(new DataView(new ArrayBuffer(product(shape) * dtype.itemsize))),
    readonly offset = 0,
    strides?: number[],
  ) {
    const packed = stridesOf(shape, dtype.itemsize);
    this.size = product(shape);
    this.strides = strides ?? packed;
    this.isContiguous =
      !strides || shape.every((length, axis) => length < 2 || strides[axis] === packed[axis]);
    if (!this.size) this.offset = 0; // A slice of nothing may begin past the end.
  }

  static of(values: Value[], dtype: DType, shape = [values.length]): NDArray {
    const array = new NDArray(shape, dtype);
    const { data } = array;
    for (let at = 0; at < values.length; at++) dtype.write(data, at * dtype.itemsize, values[at]);
    return array;
  }

  private get data() {
    return this.buffer.data;
  }

  get ndim() {
    return this.shape.length;
  }

  /** `writeable` is not enforced. */
  get flags() {
    return {};
  }

  /** Those of a contiguous array, in place. */
  private get bytes() {
    return new Uint8Array(this.data.buffer, this.offset, this.size * this.dtype.itemsize);
  }

  private offsets(): number[] {
    return this.shape.reduce(
      (offsets, length, axis) => spread(offsets, stepsAlong(length, this.strides[axis])),
      [this.offset],
    );
  }

  /** Its items in reading order, repeated along any axes that it takes to fill `shape`. */
  values(shape = this.shape): Value[] {
    const { data, dtype } = this;
    if (this.size === product(shape) && this.isContiguous) {
      const values = [];
      for (let at = 0; at < this.size; at++)
        values.push(dtype.read(data, this.offset + at * dtype.itemsize));
      return values;
    }
    const strides = shape.map((length, axis) => {
      const own = axis - shape.length + this.ndim;
      py.assert(own < 0 || [1, length].includes(this.shape[own]));
      return this.shape[own] > 1 ? this.strides[own] : 0;
    });
    return new NDArray(shape, dtype, this.buffer, this.offset, strides)
      .offsets()
      .map((at) => dtype.read(data, at));
  }

  /**
   * What a subscript picks. Numbers and slices give a view. Arrays of places, or masks, give the
   * offsets of the items and their shape, with the arrays' own axes where the first of them stood.
   */
  private picked(subscript: Value): NDArray | { offsets: number[]; shape: number[] } {
    const [shape, strides, places]: [number[], number[], NDArray[]] = [[], [], []];
    let [offset, axis, placesAt] = [this.offset, 0, 0];
    const offsetOf = (at: number) => py.placeIn(this.shape[axis], at) * this.strides[axis];
    for (const key of subscript?.isTuple ? subscript : [subscript]) {
      if (key === null) {
        shape.push(1);
        strides.push(0);
      } else if (key instanceof py.Slice) {
        const range = key.within(this.shape[axis]);
        offset += range.start * this.strides[axis];
        shape.push(range.__len__());
        strides.push(range.step * this.strides[axis++]);
      } else if (typeof key === "number") {
        offset += offsetOf(key);
        axis++;
      } else if (key !== py.Ellipsis) {
        const given = asarray(key);
        placesAt = shape.length;
        for (const each of given.dtype === bool_ ? given.nonzero() : [given]) {
          places.push(NDArray.of(each.values().map(offsetOf), int64, each.shape));
          axis++;
        }
      }
    }
    shape.push(...this.shape.slice(axis));
    strides.push(...this.strides.slice(axis));
    if (!places.length) return new NDArray(shape, this.dtype, this.buffer, offset, strides);
    const together: NDArray = places.reduce((one, other) => py.add(one, other));
    const steps = shape.map((length, at) => stepsAlong(length, strides[at]));
    steps.splice(placesAt, 0, together.values());
    shape.splice(placesAt, 0, ...together.shape);
    return { offsets: steps.reduce(spread, [offset]), shape };
  }

  private offsetOf(at: number): number {
    return this.offset + py.placeIn(this.size, at) * this.strides[0];
  }

  __getitem__(subscript: Value): Value {
    const { data, dtype } = this;
    if (typeof subscript === "number" && this.ndim === 1) {
      return dtype.read(data, this.offsetOf(subscript));
    }
    if (typeof subscript === "string") {
      return new NDArray(
        this.shape,
        int64,
        this.buffer,
        this.offset + dtype.fields![subscript],
        this.strides,
      );
    }
    const picked = this.picked(subscript);
    if (picked instanceof NDArray) return picked.ndim ? picked : dtype.read(data, picked.offset);
    return NDArray.of(
      picked.offsets.map((at) => dtype.read(data, at)),
      dtype,
      picked.shape,
    );
  }

  __setitem__(subscript: Value, value: Value): void {
    if (typeof subscript === "number" && this.ndim === 1) {
      return this.dtype.write(this.data, this.offsetOf(subscript), value);
    }
    const picked =
      typeof subscript === "string" ? this.__getitem__(subscript) : this.picked(subscript);
    if (picked instanceof NDArray) picked.assign(value);
    else this.write(picked.offsets, valuesOf(value, picked.shape));
  }

  private write(offsets: number[], values: Value[]): void {
    const { data, dtype } = this;
    for (let at = 0; at < offsets.length; at++) dtype.write(data, offsets[at], values[at]);
  }

  assign(value: Value): void {
    const isAlike = value.dtype === this.dtype && value.size === this.size && value.isContiguous;
    if (isAlike && this.isContiguous) this.bytes.set(value.bytes);
    else if (value === 0 && this.isContiguous) this.bytes.fill(0);
    else this.write(this.offsets(), valuesOf(value, this.shape));
  }

  fill(value: Value): NDArray {
    this.assign(value);
    return this;
  }

  elementwise(
    work: (left: Value, right: Value) => Value,
    left: Value,
    right: Value,
    isTest = false,
  ) {
    const shape = commonShape([left, right]);
    const [these, those] = [valuesOf(left, shape), valuesOf(right, shape)];
    for (let at = 0; at < these.length; at++) these[at] = work(these[at], those[at]);
    return NDArray.of(these, isTest ? bool_ : commonType([left, right]), shape);
  }

  __len__() {
    return this.shape[0];
  }

  *[Symbol.iterator]() {
    for (let at = 0; at < this.shape[0]; at++) yield this.__getitem__(at);
  }

  item(at: number) {
    return (this.ndim === 1 ? this : this.ravel()).__getitem__(at);
  }

  tolist(): Value[] {
    return this.ndim === 1 ? this.values() : Array.from(this, (row) => row.tolist());
  }

  tobytes(): Uint8Array {
    return this.isContiguous ? this.bytes.slice() : this.copy().bytes;
  }

  astype(dtype: DType) {
    return new NDArray(this.shape, dtype).fill(this);
  }

  copy() {
    return this.astype(this.dtype);
  }

  /** A view, if the array is contiguous. */
  reshape(...given: Value[]): NDArray {
    if (!this.isContiguous) return this.copy().reshape(...given);
    const lengths: number[] = Array.isArray(given[0]) ? given[0] : given;
    const shape = lengths.map((length) => (length < 0 ? this.size / -product(lengths) : length));
    py.assert(product(shape) === this.size);
    return new NDArray(shape, this.dtype, this.buffer, this.offset);
  }

  ravel() {
    return this.reshape(this.size);
  }

  flatten() {
    return this.copy().ravel();
  }

  get flat() {
    return this.ravel();
  }

  get T() {
    return new NDArray(
      [...this.shape].reverse(),
      this.dtype,
      this.buffer,
      this.offset,
      [...this.strides].reverse(),
    );
  }

  view(dtype: DType): NDArray {
    py.assert(this.isContiguous);
    const last = (this.shape.at(-1)! * this.dtype.itemsize) / dtype.itemsize;
    return new NDArray([...this.shape.slice(0, -1), last], dtype, this.buffer, this.offset);
  }

  nonzero(): NDArray[] {
    const places: number[] = [];
    this.values().forEach((value, at) => value && places.push(at));
    const steps = stridesOf(this.shape, 1);
    const along = (axis: number) =>
      places.map((at) => Math.floor(at / steps[axis]) % this.shape[axis]);
    return py.tupled(this.shape.map((_, axis) => NDArray.of(along(axis), int64)));
  }

  /** Of all the items or, if an axis is given, of each row of a table. */
  private reduced(work: (values: Value[]) => Value, axis: Value, dtype: DType): Value {
    const values = this.values();
    if (axis === undefined) return work(values);
    py.assert(axis === 1 && this.ndim === 2);
    const [height, width] = this.shape;
    return NDArray.of(
      stepsAlong(height, width).map((at) => work(values.slice(at, at + width))),
      dtype,
    );
  }

  sum(axis?: number, dtype = int64) {
    return this.reduced((values) => values.reduce((one, other) => one + other, 0), axis, dtype);
  }

  any(axis?: number) {
    return this.reduced((values) => values.some(Boolean), axis, bool_);
  }

  all() {
    return this.values().every(Boolean);
  }

  max(initial?: number) {
    return py.max(this.values().concat(initial ?? []));
  }

  min() {
    return py.min(this.values());
  }

  argmax() {
    return this.values().indexOf(this.max());
  }

  argmin() {
    return this.values().indexOf(this.min());
  }

  /** Along the last axis. */
  sort() {
    for (const row of this.ndim > 1 ? this : [this]) row.assign(py.sorted(row.values()));
  }
}
py.takes("axis dtype", NDArray.prototype.sum);
py.takes("axis", NDArray.prototype.any);
py.takes("axis", NDArray.prototype.sort);
py.takes("initial", NDArray.prototype.max);

/** From a scalar, an array, or lists of either. What is not a number becomes NaN. */
export function asarray(given: Value, dtype?: DType): NDArray {
  if (given instanceof NDArray)
    return !dtype || dtype === given.dtype ? given : given.astype(dtype);
  const isList = (value: Value) => Array.isArray(value) || value instanceof NDArray;
  const [shape, dtypes]: [number[], DType[]] = [[], []];
  let values = [given];
  while (values.some(isList)) {
    const length = isList(values[0]) ? py.len(values[0]) : -1;
    if (!values.every((each) => isList(each) && py.len(each) === length)) throw py.ValueError();
    shape.push(length);
    if (values[0].dtype) dtypes.push(values[0].dtype);
    const inner = [];
    for (const each of values) for (const item of each.values()) inner.push(item);
    if (values[0].ndim > 1) shape.push(...values[0].shape.slice(1));
    values = inner;
  }
  values = values.map((value) => (typeof value === "number" || py.isInt(value) ? value : NaN));
  dtype ??= dtypes[0] ?? (values.length ? widest([...new Set(values.map(dtypeOf))]) : float64);
  return NDArray.of(dtype === float64 ? values.map(Number) : values, dtype, shape);
}

export function valuesOf(value: Value, shape: number[]): Value[] {
  return typeof value === "object"
    ? asarray(value).values(shape)
    : Array(product(shape)).fill(value);
}

/** The shape that these arrays and scalars are broadcast to. */
export function commonShape(operands: Value[]): number[] {
  const shapes: number[][] = operands.map((each) => [...(each.shape ?? [])].reverse());
  const lengthAt = (axis: number) =>
    shapes.map((shape) => shape[axis] ?? 1).find((length) => length !== 1) ?? 1;
  return Array.from({ length: Math.max(...shapes.map(py.len)) }, (_, axis) =>
    lengthAt(axis),
  ).reverse();
}

/** As in NumPy, a whole number takes the type of an array of whole numbers. */
export function commonType(operands: Value[]): DType {
  const ofArrays = widest(operands.flatMap((each) => each.dtype ?? []));
  const ofScalars = widest(operands.filter((each) => !each.dtype).map(dtypeOf));
  return ofArrays === bool_ || ofScalars === float64 ? ofScalars : ofArrays;
}
