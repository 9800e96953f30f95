// Reads a list of calls, and writes the package's answer to each.
import { readFileSync } from "node:fs";
import { load, NoGuessError } from "../../solver/js/noguess.js";

const noguess = await load();

function play(spec, options, moves) {
  const game = new noguess.Game(spec, options);
  const results = moves.map(([kind, ...given]) => game[kind](...given));
  const { started, won, lost, exploded, board, position } = game;
  return { results, started, won, lost, exploded, board, position };
}

function answer([name, ...given]) {
  try {
    return (name === "play" ? play : noguess[name])(...given);
  } catch (error) {
    if (!(error instanceof NoGuessError)) return { fault: error.stack };
    return { error: error.name, message: error.message };
  }
}

process.stdout.write(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(answer)));
