// The page's worker. `noguess/views/assets/types.d.ts` describes its questions and answers.

import { start } from "../engine/loading.ts";
import { GaveUpError, NoGuessError } from "../errors.ts";
import { analyse, geometry, guess, position, why } from "./analysing.ts";
import { luck } from "./luck.ts";
import { make } from "./making.ts";
import { pasted } from "./pasting.ts";
import { screenshot } from "./screenshots/reading.ts";
import { chances, hint, prove } from "./solving.ts";

const CALLS: Calls = {
  ...{ make, luck, hint, chances, prove },
  ...{ position, pasted, screenshot, geometry, analyse, guess, why },
};

onmessage = async ({ data }: MessageEvent<{ call: keyof Calls; question: never }>) => {
  let reply: Reply;
  try {
    await start();
    reply = { answer: await CALLS[data.call](data.question) };
  } catch (error) {
    let { message } = error as Error;
    // The library goes on to advise a timeout or a method, of which the page has no choice.
    if (error instanceof GaveUpError) message = message.replace(/ Try .*/, "");
    if (error instanceof GaveUpError && data.call === "make") {
      message += " Try fewer mines, a smaller board or another difficulty.";
    }
    reply = { error: message, isRefusal: error instanceof NoGuessError };
  }
  postMessage(reply);
};

// If the engine cannot start, the first question is told why.
start().catch(() => undefined);
