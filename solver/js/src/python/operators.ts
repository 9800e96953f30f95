// Python's operators. An array of NumPy's applies them to each of its items, by `elementwise`.

import { Dict, PySet } from "./collections.ts";
import { isInt, isSequence, keyOf, tupled, type Value, whole } from "./values.ts";

type Operator = (left: Value, right: Value) => Value;

/** `onNumbers` must suit two numbers and two bigints alike. `onOthers` gets anything else. */
function arithmetic(onNumbers: Operator, onOthers?: Operator): Operator {
  const operator: Operator = (left, right) => {
    if (typeof left === "number" && typeof right === "number") {
      const result = onNumbers(left, right);
      if (Math.abs(result) <= Number.MAX_SAFE_INTEGER || !isInt(left) || !isInt(right))
        return result;
    }
    if (left.elementwise || right.elementwise)
      return (left.elementwise ? left : right).elementwise(operator, left, right);
    if (isSequence(left) || isSequence(right) || typeof left === "object")
      return onOthers!(left, right);
    if (typeof left === "boolean" || typeof right === "boolean")
      return operator(Number(left), Number(right));
    return whole(onNumbers(BigInt(left), BigInt(right)));
  };
  return operator;
}

/** JavaScript's own operators on bits keep only 32 of them. */
function bitwise(onNumbers: Operator, onCollections: Operator): Operator {
  const operator: Operator = (left, right) => {
    if (typeof left === "object" || typeof right === "object") {
      const array = left.elementwise ? left : right;
      return array.elementwise
        ? array.elementwise(operator, left, right)
        : onCollections(left, right);
    }
    if (typeof left === "boolean" && typeof right === "boolean")
      return Boolean(onNumbers(left, right));
    const isSmall = (value: Value) => typeof value !== "bigint" && Math.abs(value) < 2 ** 31;
    if (isSmall(left) && isSmall(right)) return onNumbers(left, right);
    return whole(onNumbers(BigInt(left), BigInt(right)));
  };
  return operator;
}

function comparison(onNumbers: Operator, onOthers: Operator): Operator {
  const operator: Operator = (left, right) => {
    if (typeof left === "number" && typeof right === "number") return onNumbers(left, right);
    const array = left?.elementwise ? left : right;
    if (!array?.elementwise) return onOthers(left, right);
    return array.elementwise(operator, left, right, true);
  };
  return operator;
}

function joined(left: Value, right: Value): Value {
  if (typeof left === "string") return left + right;
  return left.isTuple ? tupled(left.concat(right)) : left.concat(right);
}

function repeated(items: Value, times: Value): Value {
  if (!isSequence(items)) return repeated(times, items);
  const count = Math.max(0, times);
  if (typeof items === "string") return items.repeat(count);
  const all = [];
  for (let at = 0; at < count; at++) all.push(...items);
  return items.isTuple ? tupled(all) : all;
}

/** It has the sign of the divisor, as JavaScript's has not. */
const remainder: Operator = (left, right) =>
  ((left % right) + (left < 0 !== right < 0 ? right : right - right)) % right;

export const add = arithmetic((left, right) => left + right, joined);
export const sub = arithmetic(
  (left, right) => left - right,
  (left, right) => left.difference(right),
);
export const mul = arithmetic((left, right) => left * right, repeated);
export const mod = arithmetic(remainder);
export const floordiv = arithmetic((left, right) => (left - remainder(left, right)) / right);
export const pow = arithmetic((left, right) => left ** right);
export const neg = (value: Value): Value => sub(0, value);
export const lshift: Operator = (left, right) => mul(left, pow(2, right));
export const rshift: Operator = (left, right) => floordiv(left, pow(2, right));
export const divmod: Operator = (left, right) => tupled([floordiv(left, right), mod(left, right)]);

export const and = bitwise(
  (left, right) => left & right,
  (left, right) => left.intersection(right),
);
export const or = bitwise(
  (left, right) => left | right,
  (left, right) => left.copy().update(right),
);
export const invert = (value: Value): Value =>
  value.dtype?.kind === "b" ? eq(value, false) : sub(-1, value);

/** Below 0 if `left` is the lesser. It is NaN for two sets of which neither holds the other. */
export function compare(left: Value, right: Value): number {
  if (typeof left !== "object")
    return left < right ? -1 : left > right ? 1 : left >= right ? 0 : NaN;
  if (left instanceof PySet) {
    const shared = left.intersection(right).__len__();
    return [left, right].some((each) => each.__len__() === shared)
      ? left.__len__() - right.__len__()
      : NaN;
  }
  const [these, those] = Array.isArray(left) ? [left, right] : [[...left], [...right]];
  for (let at = 0; at < Math.min(these.length, those.length); at++) {
    const order = compare(these[at], those[at]);
    if (order !== 0) return order;
  }
  return these.length - those.length;
}

function ordering(test: Operator): Operator {
  return comparison(test, (left, right) => test(compare(left, right), 0));
}

function equality(test: Operator): Operator {
  return comparison(test, (left, right) => test(keyOf(left), keyOf(right)));
}

export const eq = equality((left, right) => left === right);
export const ne = equality((left, right) => left !== right);
export const lt = ordering((left, right) => left < right);
export const le = ordering((left, right) => left <= right);
export const gt = ordering((left, right) => left > right);
export const ge = ordering((left, right) => left >= right);

export function isIn(item: Value, items: Value): boolean {
  if (typeof items === "string") return items.includes(item);
  return items.__contains__
    ? items.__contains__(item)
    : [...items].map(keyOf).includes(keyOf(item));
}

export const notIn = (item: Value, items: Value): boolean => !isIn(item, items);

/** As in `left += right`, which changes a value that can be changed. */
export function inPlace(operator: Operator, left: Value, right: Value): Value {
  if (left instanceof Dict || (left instanceof PySet && !left.isFrozen)) {
    if (operator === or) return left.update(right);
    if (operator === sub) return (left as PySet).difference_update(right);
  }
  if (Array.isArray(left) && !(left as Value).isTuple)
    for (const item of [...right]) left.push(item);
  else if (left.elementwise) left.assign(operator(left, right));
  else return operator(left, right);
  return left;
}
