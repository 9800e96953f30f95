import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    // The page's scripts are joined into one, and share their names. tsc checks that each exists.
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" },
  },
];
