import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["js/dist", "js/src/generated"] },
  js.configs.recommended,
  // The tests run in Node, and hand functions to the browser.
  {
    files: ["**/*.{js,mjs}"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  ...typescript.configs.recommendedTypeChecked.map((part) => ({
    ...part,
    files: ["*/src/**/*.ts"],
  })),
  {
    files: ["*/src/**/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text from files and links must stay text.",
        })),
      ],
    },
  },
];
