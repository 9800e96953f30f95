// Reads a list of calls, and writes the package's answer to each.
import { readFileSync } from "node:fs";
import { load, NoGuessError } from "../../solver/js/noguess.js";

const noguess = await load();

function play(spec, options, moves) {
  const game = new noguess.Game(spec, options);
  const results = moves.map(([kind, ...given]) => game[kind](...given));
  const keys = "started won lost exploded moves forced_guesses luck seed board position".split(" ");
  return { results, ...Object.fromEntries(keys.map((key) => [key, game[key]])) };
}

function answer([name, ...given]) {
  try {
    return (name === "play" ? play : noguess[name])(...given);
  } catch (error) {
    if (!(error instanceof NoGuessError)) return { fault: error.stack };
    const { name, message, clues, flags, uses_total } = error;
    return { error: name, message, clues, flags, uses_total };
  }
}

process.stdout.write(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(answer)));
