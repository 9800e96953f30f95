// A user's values, checked. Callers in plain JavaScript may pass anything.

import { InputError } from "./errors.ts";

/** An object's keys, of which nothing is known yet. */
export type Fields = Readonly<Record<string, unknown>>;

export const DEFAULT_SECONDS = 60;
const LONGEST_QUOTE = 60;

/** Null and undefined both leave an option or a key unset. */
export function isSet(value: unknown): value is NonNullable<unknown> {
  return value !== undefined && value !== null;
}

/** A Map, say, is not: its keys would not show what it holds. */
export function isFields(value: unknown): value is Fields {
  return kindOf(value) === "Object";
}

/** The items of an array or a typed array. */
export function itemsOf(value: unknown): unknown[] | undefined {
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  return isList ? Array.from(value as ArrayLike<unknown>) : undefined;
}

/** A value as a message may quote it: short, and with control characters escaped. */
export function brief(value: unknown): string {
  let text = Object(value) === value ? `a ${kindOf(value)}` : String(value);
  if (typeof value === "string" || Array.isArray(value) || isFields(value)) {
    try {
      text = JSON.stringify(value) ?? text;
    } catch {
      text = `this ${kindOf(value).toLowerCase()}`; // It holds a cycle or a BigInt.
    }
  }
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE - 3)}...` : text;
}

/** A misspelt option is refused. */
export function optionsIn(options: unknown, names: readonly string[]): Fields {
  if (!isSet(options)) return {};
  if (!isFields(options)) {
    throw new InputError(`The options must be an object, not ${brief(options)}.`);
  }
  for (const name in options) if (options[name] !== undefined) codeOf(name, "option", names);
  return options;
}

/** The place of a word among the choices. One that is empty is no choice: it keeps a code free. */
export function codeOf(value: unknown, noun: string, choices: readonly string[]): number {
  const code = value ? choices.indexOf(value as string) : -1;
  if (code >= 0) return code;
  const words = choices.filter(Boolean).join(", ");
  throw new InputError(`There is no ${noun} ${brief(value)}. Choose from: ${words}.`);
}

export function isWhole(value: unknown): value is number | bigint {
  return Number.isInteger(value) || typeof value === "bigint";
}

export function wholeNumber(value: unknown, noun: string, most = Number.MAX_SAFE_INTEGER): number {
  if (isWhole(value) && value >= 0 && value <= most) return Number(value);
  throw new InputError(
    `The ${noun} must be a whole number from 0 to ${most}, not ${brief(value)}.`,
  );
}

export function trueOrFalse(value: unknown, name: string, otherwise = false): boolean {
  if (!isSet(value)) return otherwise;
  if (typeof value === "boolean") return value;
  throw new InputError(`${name} must be true or false, not ${brief(value)}.`);
}

/** Here null is not unset: it means no limit. */
export function secondsIn({ timeout = DEFAULT_SECONDS }: Fields): number {
  if (timeout === null) return Infinity;
  if ((typeof timeout === "number" || isWhole(timeout)) && timeout > 0) return Number(timeout);
  throw new InputError(`The timeout must be a number of seconds above 0, not ${brief(timeout)}.`);
}

function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}
