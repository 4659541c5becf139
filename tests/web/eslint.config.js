import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text: draw with ui/dom.js.",
        })),
      ],
    },
  },
  { files: ["src/web/**"], languageOptions: { globals: globals.browser } },
  { files: ["examples/**", "tests/**"], languageOptions: { globals: globals.node } },
];
