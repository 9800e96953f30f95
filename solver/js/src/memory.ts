// Where arrays live: in JavaScript, whose collector frees them, or in the WebAssembly module.
//
// A buffer moves into the module's memory when a kernel is given it, and comes back only when
// JavaScript next looks at it. So scratch space stays there from one call to the next. When that
// memory is crowded, every buffer is sent home, and places are handed out from the start again.

const ALIGNMENT = 64;
const PAGE_BYTES = 1 << 16;
const CROWDED = { buffers: 1000, bytes: 1 << 24 };

let memory: WebAssembly.Memory;
let [bottom, top] = [0, 0];
let placed: Bytes[] = [];

export function useMemory(given: WebAssembly.Memory, firstFree: number): void {
  memory = given;
  bottom = top = firstFree;
}

/** Call this between kernels' calls, since it changes addresses. */
export function tidy(): void {
  if (placed.length < CROWDED.buffers && top < CROWDED.bytes) return;
  for (const buffer of placed) buffer.giveUpPlace();
  [placed, top] = [[], bottom];
}

export class Bytes {
  private place?: number;
  private isAway = false;

  constructor(private readonly home: DataView) {}

  /** Its bytes, for JavaScript. */
  get data(): DataView {
    if (this.isAway) {
      const { buffer } = this.home;
      new Uint8Array(buffer).set(new Uint8Array(memory.buffer, this.place, buffer.byteLength));
      this.isAway = false;
    }
    return this.home;
  }

  /** Its address, for a kernel. */
  get address(): number {
    if (!this.isAway) {
      this.place ??= this.newPlace();
      new Uint8Array(memory.buffer).set(new Uint8Array(this.home.buffer), this.place);
      this.isAway = true;
    }
    return this.place!;
  }

  giveUpPlace(): void {
    void this.data;
    this.place = undefined;
  }

  private newPlace(): number {
    const place = Math.ceil(top / ALIGNMENT) * ALIGNMENT;
    const missing = place + this.home.byteLength - memory.buffer.byteLength;
    if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
    top = place + this.home.byteLength;
    placed.push(this);
    return place;
  }
}
