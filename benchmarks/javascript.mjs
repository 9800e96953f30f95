// Times the npm package for `javascript.py`. Each line that it reads names some work and a count.
// An argument names another `noguess.js` to time in its place.
import { createInterface } from "node:readline";

const began = performance.now();
const { load } = await import(process.argv[2] ?? "../solver/js/noguess.js");
const noguess = await load();
noguess.generate("expert");
console.log((performance.now() - began) / 1000);

let seed = 0;
const WORK = {
  bulk(count) {
    for (let left = count; left > 0; left -= 1000) {
      noguess.generate_many("expert", Math.min(left, 1000), { seed: seed++ });
    }
  },
  single(count) {
    for (let made = 0; made < count; made++) noguess.generate("expert", { seed: seed++ });
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, count] = line.split(" ");
  const asked = performance.now();
  WORK[name](Number(count));
  console.log((performance.now() - asked) / 1000);
}
