// What `make js` puts in.

/** The translated library. Its exports are those of the bundle in `noguess/javascript/build.py`. */
declare module "#library";

/** The WebAssembly module, as `_as_text` writes it. */
declare const KERNELS: string;
