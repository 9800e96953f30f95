// Calls the kernels in the WebAssembly module. `binding/blocks.py` defines the block of
// words that each takes.

import { tidy, useMemory } from "./memory.ts";
import { NDArray } from "./numpy/array.ts";
import { int64, uint64 } from "./numpy/dtypes.ts";
import { assert, tupled, type Value } from "./python/index.ts";

type Entry = (block: number) => number;
/** What a block holds. An array stands for its address, and so does a list of further words. */
type Word = number | bigint | NDArray | Word[];

const WORD_BYTES = 8;
const RESULTS = 4;
const MOST_WORDS = 1024;
const LAID = Symbol("laid");

let exported: Value;
let block: number;

export async function instantiate(code: BufferSource): Promise<void> {
  const { instance } = await WebAssembly.instantiate(code);
  exported = instance.exports;
  block = exported.__heap_base.value;
  useMemory(exported.memory, block + WORD_BYTES * (RESULTS + MOST_WORDS));
}

function wordsOf(values: Iterable<Value>, words: Word[] = []): Word[] {
  for (const value of values) {
    if (typeof value !== "object") words.push(typeof value === "boolean" ? Number(value) : value);
    else if (value instanceof NDArray) words.push(value, ...value.shape);
    else if (value.isTuple) words.push((value[LAID] ??= wordsOf(value, [tagOf(value)])));
    else words.push(Array.from({ length: value.frame.words }, (_, at) => wordOf(value.bits, at)));
  }
  return words;
}

function wordOf(bits: number | bigint, at: number): bigint {
  return BigInt(bits) >> BigInt(64 * at);
}

/** The CRC-32 of the record's class and frame. */
function tagOf(record: Value): number {
  let crc = -1;
  for (const letter of `${record.constructor.name} ${record.frame?.__str__() ?? ""}`) {
    crc ^= letter.charCodeAt(0);
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/** Returns the module's memory, in which the block begins with the results. */
function run(entry: Entry, words: Word[]): DataView {
  tidy();
  const numbers: (number | bigint)[] = [];
  const lay = (some: Word[]): number => {
    const first = numbers.length;
    numbers.length += some.length;
    some.forEach((word, at) => {
      assert(!(word instanceof NDArray) || word.isContiguous);
      if (word instanceof NDArray) word = word.buffer.address + word.offset;
      numbers[first + at] = Array.isArray(word) ? lay(word) : word;
    });
    return block + WORD_BYTES * (RESULTS + first);
  };
  lay(words);
  assert(numbers.length <= MOST_WORDS);
  const data = new DataView(exported.memory.buffer);
  numbers.forEach((number, at) => {
    const dtype = typeof number === "bigint" ? uint64 : int64;
    dtype.write(data, block + WORD_BYTES * (RESULTS + at), number);
  });
  assert(entry(block) === 0);
  return data;
}

/** An entry point, which `returns` some ints and bools. */
export function kernel(symbol: string, returns: string): (...given: Value[]) => Value {
  const resultKinds = returns.split(" ");
  return (...given) => {
    const data = run(exported[symbol], wordsOf(given));
    const results = resultKinds.map((kind, at) => {
      const word = int64.read(data, block + WORD_BYTES * at);
      return kind === "bool" ? word !== 0 : word;
    });
    return results.length > 1 ? tupled(results) : results[0];
  };
}
