import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";
import { directions } from "./scripts/lint/directions.mjs";

export default defineConfig(
  globalIgnores([".tools", "artifacts", "cache", "coverage", "dist", "examples/*/build", "reference", "src/generated"]),
  // A CommonJS project for Hardhat 2, which the install test type-checks where that is installed.
  globalIgnores(["scripts/install-test/hardhat-2"]),
  // It needs a browser's types and MetaMask's, so only the install test compiles it.
  globalIgnores(["scripts/install-test/front-end/"]),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["{src,tasks,scripts,examples}/**/*.ts", "web/**/*.{ts,tsx}", "hardhat.config.ts"],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      // That is how a feature adds its fields to a shared type.
      "@typescript-eslint/no-empty-object-type": ["error", { allowInterfaces: "with-single-extends" }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  { files: ["test/**/*.ts"], extends: [tseslint.configs.recommended], languageOptions: { globals: globals.mocha } },
  { files: ["web/**"], languageOptions: { globals: globals.browser } },
  { files: ["{src,tasks,web}/**/*.{ts,tsx}"], plugins: { directions }, rules: { "directions/imports": "error" } },
  {
    files: ["src/*/**/*.ts"],
    // The pinned builds list their immutables by the contracts' own names.
    ignores: ["src/randomness/**", "src/chain/evidence/known-builds.ts"],
    rules: { "directions/oracle-words": "error" },
  },
);
