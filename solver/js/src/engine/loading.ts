// Starts the WebAssembly module. It is inside the script, so no bundler or server need know of it.

import { brief } from "../checks.ts";
import { InputError } from "../errors.ts";
import { RELEASE } from "./interface.ts";
import { attach, imports } from "./workspace.ts";

// `make js` puts in the module, deflated and in base 64, and its length before that.
declare const PACKED_MODULE: string;
declare const MODULE_BYTES: number;

let started: Promise<void> | undefined;

export function start(module?: WebAssembly.Module): Promise<void> {
  return (started ??= instantiate(module).catch((error) => {
    started = undefined; // A host that forbids compiling may yet take a compiled module.
    throw error;
  }));
}

export async function wasm(): Promise<Uint8Array<ArrayBuffer>> {
  const text = atob(PACKED_MODULE);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  return inflated(packed);
}

/** A `Response` would gather the chunks for us, but Node takes 20 ms to load that class. */
async function inflated(packed: BufferSource): Promise<Uint8Array<ArrayBuffer>> {
  const { readable, writable } = new DecompressionStream("deflate");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  void writer.write(packed).then(() => writer.close());
  const whole = new Uint8Array(MODULE_BYTES);
  for (let at = 0; at < whole.length; ) {
    const chunk = (await reader.read()).value!;
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}

async function instantiate(given?: WebAssembly.Module): Promise<void> {
  const module = given ?? (await WebAssembly.compile(await wasm()));
  if (!(module instanceof WebAssembly.Module)) {
    throw new InputError(`load takes a WebAssembly.Module or nothing, not ${brief(module)}.`);
  }
  if (!WebAssembly.Module.customSections(module, `noguess ${RELEASE}`).length) {
    throw new InputError(
      `This is not the module of noguess ${RELEASE}. Save it again from wasm().`,
    );
  }
  attach(await WebAssembly.instantiate(module, imports));
}
