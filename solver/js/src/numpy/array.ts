// NumPy's array: a view of some bytes, with a stride for each axis.

import { Bytes } from "../memory.ts";
import * as py from "../python/index.ts";
import type { Value } from "../python/index.ts";
import { commonShape, commonType, valuesOf } from "./conversion.ts";
import { bool_, type DType, int64 } from "./dtypes.ts";
import { offsetsIn, product, stepsAlong, stridesOf } from "./strides.ts";
import { pick } from "./subscripts.ts";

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
    const values: Value[] = offsetsIn(shape, strides, this.offset);
    for (let at = 0; at < values.length; at++) values[at] = dtype.read(data, values[at]);
    return values;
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
    const picked = pick(this, subscript);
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
      typeof subscript === "string" ? this.__getitem__(subscript) : pick(this, subscript);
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
    else this.write(offsetsIn(this.shape, this.strides, this.offset), valuesOf(value, this.shape));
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
