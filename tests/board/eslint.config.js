// Paths are relative to the top of the repository, from which .ci/board runs ESLint.

import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...markup.map((property) => ({ property, message: "Text must stay text." }))],
    },
  },
  { files: ["**/service-worker.js"], languageOptions: { globals: { VERSION: "readonly", FILES: "readonly" } } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
