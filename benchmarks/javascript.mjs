// Times the npm package for `javascript.py`. Each line that it reads names some work, in JSON.
// An argument names another `noguess.js` to time in its place.
import { createInterface } from "node:readline";

const began = performance.now();
const { load } = await import(process.argv[2] ?? "../solver/js/noguess.js");
const noguess = await load();
noguess.generate("expert");
console.log((performance.now() - began) / 1000);

let seed = 0;
const WORK = {
  bulk(count, spec, options) {
    for (let left = count; left > 0; left -= 1000) {
      noguess.generate_many(spec, Math.min(left, 1000), { ...options, seed: seed++ });
    }
  },
  single(count) {
    for (let made = 0; made < count; made++) noguess.generate("expert", { seed: seed++ });
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...given] = JSON.parse(line);
  const asked = performance.now();
  WORK[name](...given);
  console.log((performance.now() - asked) / 1000);
}
