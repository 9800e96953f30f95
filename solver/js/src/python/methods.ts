// The methods of str, bytes, list and int, which JavaScript's own values do not have.

import { bound } from "./functions.ts";
import { assert, keyOf, tupled, type Value } from "./values.ts";

type Methods = Record<string, (self: Value, ...given: Value[]) => Value>;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

function splitAt(text: string, at: number, separator: string): Value {
  return tupled([text.slice(0, at), separator, text.slice(at + separator.length)]);
}

const OF_STR: Methods = {
  count: (text, part) => text.split(part).length - 1,
  encode: (text) => encoder.encode(text),
  isascii: (text) => !/[^\0-\x7f]/.test(text),
  isdecimal: (text) => /^\d+$/.test(text),
  join: (text, parts) => [...parts].join(text),
  lower: (text) => text.toLowerCase(),
  upper: (text) => text.toUpperCase(),
  replace: (text, old, other) => text.split(old).join(other),
  split: (text, separator) => (separator ? text.split(separator) : (text.match(/\S+/g) ?? [])),
  format: (text, value) => OF_STR.replace(text, "{}", value),
  partition: (text, separator) =>
    text.includes(separator)
      ? splitAt(text, text.indexOf(separator), separator)
      : tupled([text, "", ""]),
  rpartition: (text, separator) =>
    text.includes(separator)
      ? splitAt(text, text.lastIndexOf(separator), separator)
      : tupled(["", "", text]),
  lstrip(text, characters) {
    let at = 0;
    while (at < text.length && characters.includes(text[at])) at++;
    return text.slice(at);
  },
  strip(text, characters) {
    const turned = (each: string) => [...OF_STR.lstrip(each, characters)].reverse().join("");
    return characters ? turned(turned(text)) : text.trim();
  },
};

const OF_LIST: Methods = {
  append: (items, item) => void items.push(item),
  clear: (items) => void (items.length = 0),
  copy: (items) => items.slice(),
  count: (items, item) => [...items].filter((each) => keyOf(each) === keyOf(item)).length,
  pop: (items) => items.pop(),
  index(items, item) {
    const place = items.map(keyOf).indexOf(keyOf(item));
    assert(place >= 0);
    return place;
  },
};

const OF_BYTES: Methods = {
  copy: OF_LIST.copy,
  count: OF_LIST.count,
  decode: (bytes) => decoder.decode(bytes),
  replace: (...given) =>
    encoder.encode(OF_STR.replace(...(given.map((each) => decoder.decode(each)) as [string]))),
  translate: (bytes, _, deleted) => bytes.filter((byte: number) => !deleted.includes(byte)),
};

const BITS_IN_DIGIT = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

const OF_NUMBER: Methods = {
  bit_count(number) {
    let count = 0;
    for (const digit of number.toString(16)) count += BITS_IN_DIGIT[parseInt(digit, 16)];
    return count;
  },
  bit_length: (number) => (number ? number.toString(2).length : 0),
  is_integer: Number.isInteger,
};

function methodsOf(value: Value): Methods | undefined {
  if (typeof value === "string") return OF_STR;
  if (typeof value !== "object") return typeof value === "function" ? undefined : OF_NUMBER;
  return Array.isArray(value) ? OF_LIST : value instanceof Uint8Array ? OF_BYTES : undefined;
}

export function invoke(owner: Value, name: string, ...given: Value[]): Value {
  const methods = methodsOf(owner);
  return methods ? methods[name](owner, ...given) : owner[name](...given);
}

export function getattr(owner: Value, name: string, otherwise?: Value): Value {
  if (methodsOf(owner)?.[name]) return (...given: Value[]) => invoke(owner, name, ...given);
  const value = owner[name];
  return typeof value === "function"
    ? bound(value, owner)
    : value === undefined
      ? otherwise
      : value;
}
