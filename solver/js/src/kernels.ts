// Calls the kernels in the WebAssembly module. `kernels/compiler/arguments.py` defines the block of
// words that each takes.

import { tidy, useMemory } from "./memory.ts";
import { NDArray } from "./numpy/array.ts";
import { int64, uint64 } from "./numpy/dtypes.ts";
import { assert, sha256, tupled, type Value } from "./python/index.ts";

type Entry = (block: number) => number;
/** What a block holds. An array stands for its address. */
type Word = number | bigint | NDArray;

const WORD_BYTES = 8;
const RESULTS = 4;
const MOST_WORDS = 1024;
const LAID = Symbol("laid");

let exported: Value;
let block: number;

export async function instantiate(code: BufferSource): Promise<void> {
  const { instance } = await WebAssembly.instantiate(code, { env: { sqrt: Math.sqrt } });
  exported = instance.exports;
  block = exported.__heap_base.value;
  useMemory(exported.memory, block + WORD_BYTES * (RESULTS + MOST_WORDS));
}

/** Adds the values' words to `words`, and returns their kinds as `versions.py` writes them. */
function layAll(values: Iterable<Value>, words: Word[]): string {
  const kinds = [];
  for (const value of values) kinds.push(lay(value, words));
  return kinds.join();
}

function lay(value: Value, words: Word[]): string {
  if (typeof value !== "object") {
    words.push(typeof value === "boolean" ? Number(value) : value);
    return typeof value === "number" ? "int64" : typeof value === "bigint" ? "uint64" : "boolean";
  }
  if (value instanceof NDArray) {
    assert(value.isContiguous);
    words.push(value, ...value.shape);
    return `${value.dtype.label}[${value.ndim}]`;
  }
  if (value.isTuple) {
    if (!value[LAID]) {
      const own: Word[] = [];
      value[LAID] = { kind: `(${layAll(value, own)})`, own };
    }
    words.push(...value[LAID].own);
    return value[LAID].kind;
  }
  const { frame, bits } = value; // It is a set of Cells.
  for (let word = 0; word < frame.words; word++) words.push(BigInt(bits) >> BigInt(64 * word));
  return `${frame.lattice}${frame.rows}x${frame.columns}`;
}

/** Returns the module's memory, in which the block begins with the results. */
function run(entry: Entry, words: Word[]): DataView {
  assert(words.length <= MOST_WORDS);
  tidy();
  const numbers = words.map((it) => (it instanceof NDArray ? it.buffer.address + it.offset : it));
  const data = new DataView(exported.memory.buffer);
  numbers.forEach((number, at) => {
    const dtype = typeof number === "bigint" ? uint64 : int64;
    dtype.write(data, block + WORD_BYTES * (RESULTS + at), number);
  });
  assert(entry(block) === 0);
  return data;
}

/** An entry point, which `returns` some ints and bools. The arguments' kinds pick its version. */
export function kernel(name: string, returns: string): (...given: Value[]) => Value {
  const versions = new Map<string, Entry>();
  const resultKinds = returns.split(" ");
  return (...given) => {
    const words: Word[] = [];
    const kinds = layAll(given, words);
    if (!versions.has(kinds)) {
      const digest = sha256(new TextEncoder().encode(kinds)).hexdigest();
      const entry = exported[`${name}_${digest.slice(0, 8)}`];
      if (!entry) throw new Error(`noguess has a bug: ${name} was not compiled for ${kinds}.`);
      versions.set(kinds, entry);
    }
    const data = run(versions.get(kinds)!, words);
    const results = resultKinds.map((kind, at) => {
      const word = int64.read(data, block + WORD_BYTES * at);
      return kind === "bool" ? word !== 0 : word;
    });
    return results.length > 1 ? tupled(results) : results[0];
  };
}
