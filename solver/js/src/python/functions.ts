// Keyword arguments, and the functions that wrap others.

import { keyOf, keyOfAll, type Value } from "./values.ts";
import { dict } from "./collections.ts";

export type Keywords = Record<string, Value>;
type Callable = (...given: Value[]) => Value;

/** Names a function's parameters. The last may be "**", for a dict of any other keywords. */
export function takes<F extends Callable>(names: string, work: F): F {
  (work as Value).parameters = names.split(" ");
  return work;
}

/** For a function of any number of arguments. `work` gets the keywords first. */
export function variadic(work: (keywords: Keywords, ...given: Value[]) => Value): Callable {
  return Object.assign((...given: Value[]) => work({}, ...given), { withKeywords: work });
}

/** Puts each keyword in its place. A place that is left undefined gets its default. */
export function call(callee: Value, given: Value[], keywords: Keywords): Value {
  if (callee.withKeywords) return callee.withKeywords(keywords, ...given);
  for (const name in keywords) {
    const place = callee.parameters.indexOf(name);
    const others = callee.parameters.indexOf("**");
    if (place >= 0) given[place] = keywords[name];
    else if (others >= 0) (given[others] ??= dict()).__setitem__(name, keywords[name]);
    else throw new Error(`noguess has a bug: it passed the unknown keyword ${name}.`);
  }
  return callee(...given);
}

export function bound(method: Value, owner: Value): Callable {
  const work = method.bind(owner);
  work.parameters = method.parameters;
  work.withKeywords = method.withKeywords?.bind(owner);
  return work;
}

export const partial = variadic((keywords, callee, ...first) => {
  return (...rest: Value[]) => call(callee, [...first, ...rest], keywords);
});

/** When it is full, it forgets its oldest answer. */
export function cache(work: Value, most = Infinity): Callable {
  const answers = new Map<unknown, Value>();
  const remembering = (...given: Value[]) => {
    const key = given.length === 1 ? keyOf(given[0]) : keyOfAll("(", given);
    if (!answers.has(key)) {
      if (answers.size >= most) answers.delete(answers.keys().next().value!);
      answers.set(key, work(...given));
    }
    return answers.get(key);
  };
  return Object.assign(remembering, { parameters: work.parameters });
}

export function contextmanager(work: Callable): Callable {
  return function (this: Value, ...given) {
    const steps: Generator = work.apply(this, given);
    const resume = () => steps.next();
    return { enter: resume, suppresses: (error: Error) => steps.throw(error), exit: resume };
  };
}
