// Starts the WebAssembly module. It is inside the script, so no bundler or server need know of it.

import { instantiate } from "./kernels.ts";

let started: Promise<void> | undefined;

export function start(): Promise<void> {
  return (started ??= instantiate(bytesOf(KERNELS)));
}

/** The text begins with the character for each byte. */
function bytesOf(text: string): BufferSource {
  const [byteOf, bytes] = [new Uint8Array(512), new Uint8Array(text.length - 256)];
  for (let byte = 0; byte < 256; byte++) byteOf[text.charCodeAt(byte)] = byte;
  for (let at = 0; at < bytes.length; at++) bytes[at] = byteOf[text.charCodeAt(256 + at)];
  return bytes;
}
