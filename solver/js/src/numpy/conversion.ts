// Lists and scalars as arrays, and the shape and type that several operands come to.

import * as py from "../python/index.ts";
import type { Value } from "../python/index.ts";
import { NDArray } from "./array.ts";
import { bool_, type DType, dtypeOf, float64, widest } from "./dtypes.ts";
import { product } from "./strides.ts";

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
