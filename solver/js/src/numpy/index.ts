// As much of NumPy as the translated library uses, for the arguments that it passes.

import { Bytes } from "../memory.ts";
import * as py from "../python/index.ts";
import type { Value } from "../python/index.ts";
import { NDArray } from "./array.ts";
import { asarray, commonShape, commonType, valuesOf } from "./conversion.ts";
import { bool_, type DType, float64, int64, uint8 } from "./dtypes.ts";

export * from "./dtypes.ts";
export { asarray, NDArray as ndarray };

export const zeros = (shape: Value, dtype = float64) =>
  new NDArray(Array.isArray(shape) ? shape : [shape], dtype);
export const zeros_like = (like: NDArray) => zeros(like.shape, like.dtype);
export const full = (shape: Value, value: Value, dtype: DType) => zeros(shape, dtype).fill(value);
export const ones = (shape: Value, dtype: DType) => full(shape, 1, dtype);
export { zeros as empty, zeros_like as empty_like };

export const array = py.takes("given dtype ndmin", (given: Value, dtype?: DType, ndmin = 0) => {
  const made = asarray(given, dtype).copy();
  return made.reshape([...Array(Math.max(0, ndmin - made.ndim)).fill(1), ...made.shape]);
});

export const arange = py.takes(
  "first stop step dtype",
  (first: number, stop?: number, step?: number, dtype = int64) =>
    NDArray.of([...py.range(first, stop, step)], dtype),
);

export function frombuffer(bytes: Uint8Array, dtype: DType): NDArray {
  return new NDArray(
    [bytes.length / dtype.itemsize],
    dtype,
    new Bytes(new DataView(bytes.buffer)),
    bytes.byteOffset,
  );
}

export const ascontiguousarray = (given: NDArray) => (given.isContiguous ? given : given.copy());

export function concatenate(parts: NDArray[]): NDArray {
  const shape = [py.sum(parts.map(py.len)), ...parts[0].shape.slice(1)];
  return NDArray.of(
    parts.flatMap((part) => part.values()),
    commonType(parts),
    shape,
  );
}

export const stack = (parts: NDArray[]) => asarray(parts);
export const append = (given: NDArray, last: Value) =>
  concatenate([given.ravel(), asarray([last])]);
export const tile = (row: NDArray, [count]: number[]) => stack(Array(count).fill(row));

export function where(test: NDArray, ifTrue: Value, ifFalse: Value): NDArray {
  const shape = commonShape([test, ifTrue, ifFalse]);
  const [tests, these, those] = [test, ifTrue, ifFalse].map((each) => valuesOf(each, shape));
  return NDArray.of(
    tests.map((is, at) => (is ? these : those)[at]),
    commonType([ifTrue, ifFalse]),
    shape,
  );
}

export const nonzero = (given: NDArray) => given.nonzero();
export const flatnonzero = (given: Value) => asarray(given).ravel().nonzero()[0];
export const argwhere = (given: NDArray) => stack(given.nonzero()).T;
export const count_nonzero = py.takes("given axis", (given: NDArray, axis?: number) =>
  asarray(given, bool_).sum(axis),
);

function mapped(given: NDArray, work: (value: Value) => Value, dtype: DType): NDArray {
  return NDArray.of(
    given.values().map((value) => work(value)),
    dtype,
    given.shape,
  );
}

export const divmod = py.divmod;
export const minimum = (left: NDArray, right: Value) => left.elementwise(Math.min, left, right);
export const isin = (given: NDArray, items: Value[]) =>
  mapped(given, (value) => py.isIn(value, items), bool_);
export const bitwise_count = (given: NDArray) =>
  mapped(given, (word) => py.invoke(word, "bit_count"), uint8);

export function hypot(left: NDArray, right: NDArray): NDArray {
  return mapped(py.add(py.pow(left, 2), py.pow(right, 2)), Math.sqrt, float64);
}

export const cumsum = py.takes("items dtype", (items: number[], dtype: DType) => {
  let total = 0;
  return NDArray.of(
    items.map((item) => (total += item)),
    dtype,
  );
});

export function searchsorted(among: NDArray, wanted: NDArray): NDArray {
  const items = among.values();
  return mapped(wanted, (item) => py.bisect_left(items, item), int64);
}

/** The last row of keys decides first. */
export function lexsort(keys: NDArray): NDArray {
  const ranks = keys.T.tolist().map(py.reversed);
  return NDArray.of(
    py.sorted(ranks.keys(), (at) => ranks[at]),
    int64,
  );
}

export const argsort = py.takes("keys kind", (keys: NDArray) =>
  lexsort(keys.reshape(1, keys.size)),
);

export const packbits = py.takes(
  "given axis bitorder",
  (given: NDArray, _: null, order = "big") => {
    const bytes = new Uint8Array(Math.ceil(given.size / 8));
    given
      .values()
      .forEach((bit, at) => (bytes[at >> 3] |= bit << (order === "big" ? 7 - (at & 7) : at & 7)));
    return frombuffer(bytes, uint8);
  },
);

export const unpackbits = py.takes(
  "given axis count bitorder",
  (given: NDArray, axis?: number, count?: number, order = "big") => {
    const bytes = given.tobytes();
    const bits = new Uint8Array(count ?? 8 * bytes.length).map(
      (_, at) => (bytes[at >> 3] >> (order === "big" ? 7 - (at & 7) : at & 7)) & 1,
    );
    return frombuffer(bits, uint8).reshape(
      axis ? [given.shape[0], 8 * given.shape[1]] : bits.length,
    );
  },
);
