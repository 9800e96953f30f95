// The running module and its memory, which holds the arguments of one call and then the workspace.

import { GaveUpError, InputError } from "../errors.ts";
import type { Shape } from "../shape.ts";
import { BUG, GAVE_UP, NO, NO_ROOM, OK, PROBLEM } from "./interface.ts";
import { type Layout, readStruct, type Struct, writeStruct } from "./structs.ts";

/** What a call returns if it does not throw. */
export type Status = typeof OK | typeof NO | typeof GAVE_UP;

/** `noguess.h` describes each. */
type Exports = Record<`noguess_${string}`, (...values: number[]) => number> & {
  memory: WebAssembly.Memory;
  __heap_base: WebAssembly.Global;
};

const PAGE_BYTES = 1 << 16;
const ALIGNMENT = 64;
const STRUCT_BYTES = 2048; // Room for one call's structs, and for the gaps between its arrays.
const BYTES_A_CELL = 10; // The most that its arrays take: holes, a view, and a double.
// With only what a board needs, a tangle is settled case by case, up to fifty times more slowly.
// Memory that is never touched costs nothing.
const LEAST_WORKSPACE_BYTES = 1 << 24;
const MOST_WORKSPACE_BYTES = 1 << 28;
const GROWTH = 4;

let exported: Exports;
let engine = 0;
let [argumentBytes, workspaceBytes] = [0, LEAST_WORKSPACE_BYTES];
let [bottom, free] = [0, 0];
let [seconds, deadline] = [0, 0];

// Views of the whole memory. They are replaced whenever it grows.
export let bytes: Int8Array;
export let words: Int32Array;

export const imports = { env: { stop: () => +(performance.now() > deadline) } };

export function attach(instance: WebAssembly.Instance): void {
  exported = instance.exports as Exports;
  bottom = aligned(exported.__heap_base.value);
}

/** Forgets the last call's arguments, makes room for this shape, and sets the time for each call. */
export function prepare({ width, height, size }: Shape, timeout: number, moreBytes = 0): void {
  const forArguments = aligned(STRUCT_BYTES + BYTES_A_CELL * size + moreBytes);
  const forWorkspace = exported.noguess_workspace_size(width, height);
  if (forArguments > argumentBytes || forWorkspace > workspaceBytes) {
    open(Math.max(forArguments, argumentBytes), Math.max(forWorkspace, workspaceBytes));
  }
  free = bottom;
  seconds = timeout;
}

/** The address of so many zero bytes. */
export function allocate(count: number): number {
  const address = free;
  free += aligned(count);
  bytes.fill(0, address, free);
  return address;
}

/** The address of a copy, or NULL. */
export function put(array?: Int8Array | Uint8Array): number {
  if (!array) return 0;
  const address = allocate(array.length);
  bytes.set(array, address);
  return address;
}

/** The address of a new struct. It begins with its size, and other fields are zero by default. */
export function struct<Of extends Layout>(layout: Of, values: Partial<Struct<Of>> = {}): number {
  const address = allocate(layout.bytes);
  words[address / 4] = layout.bytes;
  writeStruct(words, address, layout, values);
  return address;
}

/** Calls a function that takes the engine first. If it needs more room, it gets it. */
export function attempt(name: `noguess_${string}`, ...values: number[]): Status {
  deadline = performance.now() + 1000 * seconds;
  for (;;) {
    const status = exported[name](engine, ...values);
    if (status === OK || status === NO) return status;
    if (status === BUG) throw new Error(message());
    const { code } = lastProblem();
    if (code === NO_ROOM && enlarge()) continue;
    if (code === NO_ROOM || status === GAVE_UP) return GAVE_UP;
    throw new InputError(message());
  }
}

/** The same, where giving up is an error. */
export function call(name: `noguess_${string}`, ...values: number[]): void {
  if (attempt(name, ...values) === GAVE_UP) throw gaveUp();
}

export function lastProblem(): Struct<typeof PROBLEM> {
  return readStruct(words, exported.noguess_last_problem(engine), PROBLEM);
}

/** Why the last call gave up, with `advice` if it was for lack of time. */
export function gaveUp(advice = "Try a longer timeout."): GaveUpError {
  return new GaveUpError(
    performance.now() > deadline
      ? `Gave up after ${seconds} s. ${advice}`
      : `Gave up: this needs more than ${Math.round(workspaceBytes / 2 ** 20)} MB of memory.`,
  );
}

function open(forArguments: number, forWorkspace: number): void {
  const { memory } = exported;
  const missing = bottom + forArguments + forWorkspace - memory.buffer.byteLength;
  if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
  [argumentBytes, workspaceBytes] = [forArguments, forWorkspace];
  [bytes, words] = [new Int8Array(memory.buffer), new Int32Array(memory.buffer)];
  engine = exported.noguess_open(bottom + argumentBytes, workspaceBytes);
  exported.noguess_set_stop(engine, exported.noguess_imported_stop(), 0);
}

function enlarge(): boolean {
  if (workspaceBytes >= MOST_WORKSPACE_BYTES) return false;
  try {
    open(argumentBytes, Math.min(GROWTH * workspaceBytes, MOST_WORKSPACE_BYTES));
    return true;
  } catch (error) {
    if (error instanceof RangeError) return false; // The host has no more memory to give.
    throw error;
  }
}

function message(): string {
  const address = exported.noguess_message(engine);
  return new TextDecoder().decode(bytes.subarray(address, bytes.indexOf(0, address)));
}

function aligned(count: number): number {
  return Math.ceil(count / ALIGNMENT) * ALIGNMENT;
}
