import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv*", ".uv", "build", "dist", "gsptutor-course"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": ["error", { destructuring: "all" }] },
  },
];
