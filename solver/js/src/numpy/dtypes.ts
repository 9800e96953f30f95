// The types of an array's items. Called, each makes a scalar, which is a plain value here.

import type { Value } from "../python/index.ts";

export interface DType {
  (value: Value): Value;
  readonly label: string;
  readonly kind: string;
  readonly itemsize: number;
  /** For a record: where each of its int64 fields begins. */
  readonly fields?: Record<string, number>;
  read(data: DataView, at: number): Value;
  write(data: DataView, at: number, value: Value): void;
}

function dtype(label: string, itemsize: number, read: DType["read"], write: DType["write"]): DType {
  const scalar = (value: Value) => (label === "uint64" ? BigInt(value) : value);
  return Object.assign(scalar, { label, kind: label[0], itemsize, read, write });
}

export const bool_ = dtype(
  "bool",
  1,
  (data, at) => data.getUint8(at) !== 0,
  (data, at, value) => data.setUint8(at, value ? 1 : 0),
);
export const int8 = dtype(
  "int8",
  1,
  (data, at) => data.getInt8(at),
  (data, at, value) => data.setInt8(at, value),
);
export const uint8 = dtype("uint8", 1, (data, at) => data.getUint8(at), int8.write);
export const int32 = dtype(
  "int32",
  4,
  (data, at) => data.getInt32(at, true),
  (data, at, value) => data.setInt32(at, value, true),
);
export const uint32 = dtype("uint32", 4, (data, at) => data.getUint32(at, true), int32.write);
export const float64 = dtype(
  "float64",
  8,
  (data, at) => data.getFloat64(at, true),
  (data, at, value) => data.setFloat64(at, value, true),
);
export const uint64 = dtype(
  "uint64",
  8,
  (data, at) => data.getBigUint64(at, true),
  (data, at, value) => data.setBigUint64(at, BigInt(value), true),
);

/** These hold counts, which fit in a number. A bigint for each would be far slower. */
export const int64 = dtype(
  "int64",
  8,
  (data, at) => data.getUint32(at, true) + 2 ** 32 * data.getInt32(at + 4, true),
  (data, at, value) => {
    data.setInt32(at, value, true);
    data.setInt32(at + 4, Math.floor(value / 2 ** 32), true);
  },
);
export const intp = int64;

export function record(itemsize: number, fields: Record<string, number>): DType {
  return Object.assign(dtype("record", itemsize, int64.read, int64.write), { fields });
}

const NARROWEST_FIRST = [bool_, uint8, int8, uint32, int32, int64, uint64, float64];

export function widest(dtypes: DType[]): DType {
  return NARROWEST_FIRST[Math.max(0, ...dtypes.map((each) => NARROWEST_FIRST.indexOf(each)))];
}

export function dtypeOf(value: Value): DType {
  return typeof value === "boolean" ? bool_ : Number.isInteger(value) ? int64 : float64;
}
