// Reads and writes the structs of `noguess.h`, by the layouts in `interface.ts`.

export interface Field {
  offset: number;
  /** Whether it is an int64_t. An int32_t or a pointer is one word. */
  isLong: boolean;
  /** Above 1 for an array. */
  count: number;
}

export interface Layout {
  bytes: number;
  fields: Record<string, Field>;
}

export type Struct<Of extends Layout> = {
  -readonly [Name in keyof Of["fields"]]: Of["fields"][Name]["count"] extends 1 ? number : number[];
};

const WORD = 2 ** 32;

/** A field's value, or one item of an array. */
export function readItem(words: Int32Array, address: number, field: Field, place = 0): number {
  const at = (address + field.offset) / 4 + (field.isLong ? 2 * place : place);
  return field.isLong ? (words[at] >>> 0) + words[at + 1] * WORD : words[at];
}

export function readStruct<Of extends Layout>(words: Int32Array, address: number, layout: Of) {
  const struct: Record<string, number | number[]> = {};
  for (const [name, field] of Object.entries(layout.fields)) {
    const item = (place: number) => readItem(words, address, field, place);
    struct[name] = field.count === 1 ? item(0) : [...Array(field.count).keys()].map(item);
  }
  return struct as Struct<Of>;
}

export function writeStruct<Of extends Layout>(
  words: Int32Array,
  address: number,
  layout: Of,
  values: Partial<Struct<Of>>,
): void {
  for (const name in values) {
    const { offset, isLong } = layout.fields[name];
    const value = values[name] as number | number[];
    let at = (address + offset) / 4;
    for (const item of typeof value === "number" ? [value] : value) {
      words[at++] = item;
      if (isLong) words[at++] = Math.floor(item / WORD);
    }
  }
}
