// Calls the kernels in the WebAssembly module. `kernels/compiler/arguments.py` defines the block of
// words that each takes.
//
// A call copies its arrays into the module's memory, and back afterwards. That costs a few
// microseconds, and leaves their lifetimes to JavaScript's collector.

import { NDArray } from "./numpy/array.ts";
import { int64, uint64 } from "./numpy/dtypes.ts";
import { assert, sha256, tupled, type Value } from "./python/index.ts";

type Entry = (block: number) => number;

const WORD = 8;
const RESULTS = 4;
const BLOCK_BYTES = 4096;
const ALIGNMENT = 64;
const PAGE_BYTES = 1 << 16;

let entries: Record<string, Entry>;
let memory: WebAssembly.Memory;
let block: number;

export async function instantiate(code: BufferSource): Promise<void> {
  const { instance } = await WebAssembly.instantiate(code, { env: { sqrt: Math.sqrt } });
  const exported: Value = (entries = instance.exports as Record<string, Entry>);
  memory = exported.memory;
  block = aligned(exported.__heap_base.value);
}

function aligned(address: number): number {
  return Math.ceil(address / ALIGNMENT) * ALIGNMENT;
}

/** One call's words, and the place in memory of each buffer that they point into. */
class Call {
  private readonly words: (number | bigint)[] = Array(RESULTS).fill(0);
  private readonly addresses = new Map<ArrayBufferLike, number>();
  private end = block + BLOCK_BYTES;

  /** Adds a value to the block, and returns its kind in the words of `versions.py`. */
  add(value: Value): string {
    if (typeof value !== "object") {
      this.words.push(value);
      return typeof value === "boolean"
        ? "boolean"
        : typeof value === "bigint"
          ? "uint64"
          : "int64";
    }
    if (value instanceof NDArray) {
      assert(value.isContiguous);
      this.words.push(this.addressOf(value.data.buffer) + value.offset, ...value.shape);
      return `${value.dtype.label}[${value.ndim}]`;
    }
    if (value.isTuple) return `(${Array.from(value, (field) => this.add(field)).join()})`;
    const { frame, bits } = value; // It is a set of Cells.
    for (let word = 0; word < frame.words; word++)
      this.words.push(BigInt(bits) >> BigInt(64 * word));
    return `${frame.lattice}${frame.rows}x${frame.columns}`;
  }

  private addressOf(buffer: ArrayBufferLike): number {
    if (!this.addresses.has(buffer)) {
      this.addresses.set(buffer, this.end);
      this.end = aligned(this.end + buffer.byteLength);
    }
    return this.addresses.get(buffer)!;
  }

  run(entry: Entry): DataView {
    const missing = this.end - memory.buffer.byteLength;
    if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
    const [data, bytes] = [new DataView(memory.buffer), new Uint8Array(memory.buffer)];
    assert(WORD * this.words.length <= BLOCK_BYTES);
    this.words.forEach((word, at) =>
      (typeof word === "bigint" ? uint64 : int64).write(data, block + WORD * at, word),
    );
    this.addresses.forEach((address, buffer) => bytes.set(new Uint8Array(buffer), address));
    assert(entry(block) === 0);
    this.addresses.forEach((address, buffer) =>
      new Uint8Array(buffer).set(bytes.subarray(address, address + buffer.byteLength)),
    );
    return data;
  }
}

/** An entry point, which `returns` some ints and bools. Their kinds pick the arguments' version. */
export function kernel(name: string, returns: string): (...given: Value[]) => Value {
  const versions = new Map<string, Entry>();
  return (...given) => {
    const call = new Call();
    const kinds = given.map((value) => call.add(value)).join();
    if (!versions.has(kinds)) {
      const entry =
        entries[`${name}_${sha256(new TextEncoder().encode(kinds)).hexdigest().slice(0, 8)}`];
      if (!entry) throw new Error(`noguess has a bug: ${name} was not compiled for ${kinds}.`);
      versions.set(kinds, entry);
    }
    const data = call.run(versions.get(kinds)!);
    const results = returns.split(" ").map((kind, at) => {
      const word = int64.read(data, block + WORD * at);
      return kind === "bool" ? word !== 0 : word;
    });
    return results.length > 1 ? tupled(results) : results[0];
  };
}
