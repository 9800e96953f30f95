// As much of Python as the translated library uses, under Python's own names.
//
// None is null. An int is a number or, if it is too large for one, a bigint. A list is an array,
// a tuple is an array with a mark on it, and bytes are a Uint8Array. Sets keep their order of
// insertion, as dicts do, so the library must not depend on Python's own order.

export * from "./builtins.ts";
export * from "./classes.ts";
export * from "./collections.ts";
export * from "./functions.ts";
export * from "./methods.ts";
export * from "./modules.ts";
export * from "./operators.ts";
export * from "./sequences.ts";
export * from "./values.ts";
