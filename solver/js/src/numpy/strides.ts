// Where an array's items lie. A stride is the bytes from one item to the next along an axis.

export function product(lengths: number[]): number {
  let count = 1;
  for (let axis = 0; axis < lengths.length; axis++) count *= lengths[axis];
  return count;
}

/** Those of an array with no gaps. */
export function stridesOf(shape: number[], itemsize: number): number[] {
  const strides = shape.slice();
  for (let axis = shape.length - 1, step = itemsize; axis >= 0; step *= shape[axis--]) {
    strides[axis] = step;
  }
  return strides;
}

export function stepsAlong(length: number, stride: number): number[] {
  const steps = [];
  for (let at = 0; at < length; at++) steps.push(at * stride);
  return steps;
}

/** Each sum of one offset and one step. It counts, since `of` is slow in code that is still cold. */
export function spread(offsets: number[], steps: number[]): number[] {
  const sums = [];
  for (let at = 0; at < offsets.length; at++) {
    for (let step = 0; step < steps.length; step++) sums.push(offsets[at] + steps[step]);
  }
  return sums;
}

/** The offset of every item, in reading order. */
export function offsetsIn(shape: number[], strides: number[], first: number): number[] {
  return shape.map((length, axis) => stepsAlong(length, strides[axis])).reduce(spread, [first]);
}
