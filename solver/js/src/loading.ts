// Starts the WebAssembly module. It is inside the script, so no bundler or server need know of it.

import gzipped from "#kernels";
import { instantiate } from "./kernels.ts";

let started: Promise<void> | undefined;

export function start(): Promise<void> {
  return (started ??= unzipped().then(instantiate));
}

async function unzipped(): Promise<ArrayBuffer> {
  const text = atob(gzipped);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}
