// The page's worker. `noguess/javascript/page_calls.py` does its work, one question at a time.

import { chances, hint, make, NoGuessError, prove, rehearse } from "#library";
import { ask } from "./boundary.ts";
import { start } from "./loading.ts";

const CALLS = { chances, hint, make, prove };
const IDLE_MS = 300;

const rehearsal = rehearse();
let timer = 0;

/** Each piece is short, so a question that comes meanwhile hardly waits. */
function rehearseAfter(delay: number): void {
  clearTimeout(timer);
  timer = setTimeout(() => rehearsal.next().done || rehearseAfter(0), delay);
}

onmessage = async ({ data }: MessageEvent<{ call: keyof typeof CALLS; question: unknown }>) => {
  try {
    await start();
    postMessage({ answer: ask(CALLS[data.call], data.question) });
    rehearseAfter(IDLE_MS);
  } catch (error) {
    postMessage({ error: (error as Error).message, isRefusal: error instanceof NoGuessError });
  }
};

// If the engine cannot start, the first question is told why.
start().then(
  () => rehearseAfter(IDLE_MS),
  () => undefined,
);
