// The modules that `make js` writes.

/** The translated library. Its exports are those of the bundle in `noguess/javascript/build.py`. */
declare module "#library";

/** The WebAssembly module, gzipped and in base 64. */
declare module "#kernels" {
  const packed: string;
  export default packed;
}
