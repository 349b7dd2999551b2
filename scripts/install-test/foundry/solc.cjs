#!/usr/bin/env node
// Answers forge as a native solc would, with the compiler from npm, so that building downloads nothing.
/** @type {{ version(): string, compile(input: string): string }} */
const solc = require("solc");

if (process.argv.includes("--version")) console.log(`Version: ${solc.version().replace(".Emscripten.clang", "")}`);
else console.log(solc.compile(require("node:fs").readFileSync(0, "utf8")));
