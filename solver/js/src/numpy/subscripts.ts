import * as py from "../python/index.ts";
import type { Value } from "../python/index.ts";
import { NDArray } from "./array.ts";
import { asarray } from "./conversion.ts";
import { bool_, int64 } from "./dtypes.ts";
import { spread, stepsAlong } from "./strides.ts";

/**
 * What a subscript picks. Numbers and slices give a view. Arrays of places, or masks, give the
 * offsets of the items and their shape, with the arrays' own axes where the first of them stood.
 */
export function pick(
  array: NDArray,
  subscript: Value,
): NDArray | { offsets: number[]; shape: number[] } {
  const [shape, strides, places]: [number[], number[], NDArray[]] = [[], [], []];
  let [offset, axis, placesAt] = [array.offset, 0, 0];
  const offsetOf = (at: number) => py.placeIn(array.shape[axis], at) * array.strides[axis];
  for (const key of subscript?.isTuple ? subscript : [subscript]) {
    if (key === null) {
      shape.push(1);
      strides.push(0);
    } else if (key instanceof py.Slice) {
      const range = key.within(array.shape[axis]);
      offset += range.start * array.strides[axis];
      shape.push(range.__len__());
      strides.push(range.step * array.strides[axis++]);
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
  shape.push(...array.shape.slice(axis));
  strides.push(...array.strides.slice(axis));
  if (!places.length) return new NDArray(shape, array.dtype, array.buffer, offset, strides);
  const together: NDArray = places.reduce((one, other) => py.add(one, other));
  const steps = shape.map((length, at) => stepsAlong(length, strides[at]));
  steps.splice(placesAt, 0, together.values());
  shape.splice(placesAt, 0, ...together.shape);
  return { offsets: steps.reduce(spread, [offset]), shape };
}
