// Reads a list of the page's questions, and writes its worker's reply to each.
import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";

const replies = [];
globalThis.onmessage = null;
globalThis.postMessage = (reply) => replies.push(reply);
const script = new URL("../../solver/noguess/views/assets/engine.js", import.meta.url);
runInThisContext(readFileSync(script, "utf8"));

for (const [call, question] of JSON.parse(readFileSync(0, "utf8"))) {
  await onmessage({ data: { call, question } });
}
process.stdout.write(JSON.stringify(replies));
