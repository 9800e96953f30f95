// Classes, which Python calls as it does any function, with dataclasses and named tuples.

import { bound, variadic } from "./functions.ts";
import { dict } from "./collections.ts";
import { keyOfAll, matching, type Value } from "./values.ts";

interface Fields {
  names: string;
  defaults: Record<string, () => Value>;
  /** The fields that make two instances equal. With none, an instance equals only itself. */
  compared?: string;
  isTuple?: boolean;
}

const KEY = Symbol("key");

export function defineClass(name: string, bases: Value[], fields?: Fields): Value {
  const isError = bases[0] === Error || bases[0]?.prototype instanceof Error;
  const Class: Value = function (...given: Value[]) {
    const self = isError
      ? Reflect.construct(Error, given, new.target ?? Class)
      : Object.create(Class.prototype);
    self.__init__?.(...given);
    return self;
  };
  Object.defineProperty(Class, "name", { value: name });
  if (bases.length) {
    Object.setPrototypeOf(Class, bases[0]);
    Object.setPrototypeOf(Class.prototype, bases[0].prototype);
  }
  // A prototype has only one parent, so any other base is told to count this class as its own.
  for (const base of bases.slice(1)) {
    const wasInstance = base[Symbol.hasInstance].bind(base);
    matching(base, (value) => wasInstance(value) || value instanceof Class);
  }
  if (isError) Class.prototype.name = name;
  if (fields) addFields(Class, fields);
  return Class;
}

function addFields(Class: Value, { names, defaults, compared, isTuple }: Fields): void {
  const fields = (Class.parameters = names.split(" "));
  const valuesOf = (self: Value, some = fields) => some.map((field) => self[field]);
  const methods = Class.prototype;
  methods.__init__ = function (...given: Value[]) {
    for (let at = 0; at < fields.length; at++) {
      this[fields[at]] = given[at] === undefined ? defaults[fields[at]]() : given[at];
    }
    this.__post_init__?.();
  };
  if (compared || isTuple) {
    methods.__key__ = function () {
      return (this[KEY] ??= keyOfAll(
        isTuple ? "(" : Class.name,
        valuesOf(this, compared?.split(" ")),
      ));
    };
  }
  if (isTuple) {
    methods.isTuple = true;
    methods[Symbol.iterator] = function () {
      return valuesOf(this).values();
    };
    methods._replace = Object.assign(() => undefined, {
      withKeywords(this: Value, changes: Value) {
        return replaced(changes, this);
      },
    });
  }
}

export function addMembers(Class: Value, members: Record<string, Value>): void {
  for (const [name, member] of Object.entries(members)) {
    if (member?.install) member.install(Class, name);
    else Class.prototype[name] = member;
  }
  if (members.__init__) Class.parameters = members.__init__.parameters;
  if (members.__iter__) {
    Class.prototype[Symbol.iterator] = function () {
      return this.__iter__()[Symbol.iterator]();
    };
  }
}

export function property(get: () => Value, set?: (value: Value) => void): Value {
  return {
    install: (Class: Value, name: string) =>
      Object.defineProperty(Class.prototype, name, { get, set }),
  };
}

export function cached_property(work: () => Value): Value {
  const key = Symbol("cached");
  return property(function (this: Value) {
    if (!(key in this)) this[key] = work.call(this);
    return this[key];
  });
}

export function classmethod(work: Value): Value {
  return { install: (Class: Value, name: string) => (Class[name] = work) };
}

/** `super()` */
export function inherited(Class: Value, self: Value): Value {
  return new Proxy(Object.getPrototypeOf(Class.prototype), {
    get: (methods, name) => bound(methods[name], self),
  });
}

/** A constant. Its fields were checked when Python made it. */
export function restored(Class: Value, values: Value[]): Value {
  const self = Object.create(Class.prototype);
  values.forEach((value, at) => (self[Class.parameters[at]] = value));
  return self;
}

function replaced(changes: Value, self: Value): Value {
  const Class = self.constructor;
  return Class(...Class.parameters.map((name: string) => (name in changes ? changes : self)[name]));
}

export const replace = variadic(replaced);
export const copy = (self: Value): Value =>
  Object.assign(Object.create(Object.getPrototypeOf(self)), self);
export const vars = (self: Value): Value => dict(Object.entries(self));
export const object = {
  __setattr__: (self: Value, name: string, value: Value) => (self[name] = value),
};

/** `raise` takes a class as well as an instance. */
export const raised = (error: Value): Error => (typeof error === "function" ? error() : error);

export const Exception = defineClass("Exception", [Error]);
export const ValueError = defineClass("ValueError", [Exception]);
export const KeyError = defineClass("KeyError", [Exception]);
export const OverflowError = defineClass("OverflowError", [Exception]);
export const RuntimeError = defineClass("RuntimeError", [Exception]);
// These two come from JavaScript itself: on iterating over a number, and when memory runs out.
export const { TypeError, RangeError: MemoryError } = globalThis;
