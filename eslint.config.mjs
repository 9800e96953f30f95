import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["solver/js/noguess.js", "solver/noguess/views/assets/engine.js"] },
  js.configs.recommended,
  // tsc checks that each name exists.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["solver/js/**/*.ts"] })),
  // The page's scripts are joined into one, and share their names.
  { files: ["solver/noguess/views/assets/*.js"], languageOptions: { sourceType: "script" } },
];
