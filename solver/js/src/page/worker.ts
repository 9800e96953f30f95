// The page's worker. `noguess/views/assets/types.d.ts` describes its questions and answers.

import { start } from "../engine/loading.ts";
import { NoGuessError } from "../errors.ts";
import { make } from "./making.ts";
import { chances, hint, prove } from "./solving.ts";

const CALLS = { chances, hint, make, prove };

onmessage = async ({ data }: MessageEvent<{ call: Search["call"]; question: never }>) => {
  let reply: Reply;
  try {
    await start();
    reply = { answer: CALLS[data.call](data.question) };
  } catch (error) {
    reply = { error: (error as Error).message, isRefusal: error instanceof NoGuessError };
  }
  postMessage(reply);
};

// If the engine cannot start, the first question is told why.
start().catch(() => undefined);
