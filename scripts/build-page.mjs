// Builds the static page into dist/web, with Lua and the examples beside it.
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const out = path.join(root, "dist", "web");

/** Their usual builds need Node's Buffer. */
const FOR_A_BROWSER = {
  "csv-parse/sync": "csv-parse/browser/esm/sync",
  "csv-stringify/sync": "csv-stringify/browser/esm/sync",
};

/** An ABI without what sends a transaction, and without the fields that ethers does not need. @param {string} json */
function forReading(json) {
  /** @type {{ stateMutability?: string }[]} */
  const abi = JSON.parse(json);
  const readable = abi.filter(({ stateMutability = "view" }) => !stateMutability.endsWith("payable"));
  return JSON.stringify(readable, (key, value) => (key === "internalType" || value === false ? undefined : value));
}

/** The page deploys and sends nothing, and bytecode would be a fifth of its weight. @type {import("esbuild").Plugin} */
const withoutBytecode = {
  name: "without-bytecode",
  setup(bundler) {
    bundler.onLoad({ filter: /__factory\.ts$/ }, (file) => ({
      contents: readFileSync(file.path, "utf8")
        .replace(/(?<=const _bytecode =\s*"0x)[0-9a-f]+/, "")
        .replace(/(?<=const _abi = )\[.*\](?= as const)/s, forReading),
      loader: "ts",
    }));
  },
};

/**
 * Splitting goes by whole files, and would move what only BLS needs of @noble/curves into every reader's first load.
 * @type {import("esbuild").Plugin}
 */
const withoutCurve = {
  name: "without-curve",
  setup(bundler) {
    bundler.onResolve({ filter: /\/rules\/signature\.js$/ }, () => ({ path: "./curve.js", external: true }));
  },
};

/** The day, as a studio would tell it that had swapped two opponents. @param {string} json @returns {Promise<string>} */
async function forged(json) {
  /** @type {typeof import("../src/registry/protocols.js")} */
  const { formatEvidence, parseEvidence } = await import(
    pathToFileURL(path.join(root, "dist/src/registry/protocols.js")).href
  );
  const evidence = parseEvidence(json);
  const [one, two] = evidence.draws[0]?.state.result?.matches ?? [];
  if (one === undefined || two === undefined) throw new Error("The example day has too few matches.");
  [one[1], two[1]] = [two[1], one[1]];
  return formatEvidence(evidence);
}

rmSync(out, { recursive: true, force: true });
mkdirSync(path.join(out, "examples"), { recursive: true });
/** @type {import("esbuild").BuildOptions} */
const options = {
  absWorkingDir: root,
  outdir: out,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2023",
  plugins: [withoutBytecode],
  logLevel: "warning",
};
// What is imported on demand is also fetched only then.
await build({ ...options, entryPoints: ["web/page.tsx", "web/page.css", "web/draws.css"], splitting: true });
await build({
  ...options,
  entryPoints: { verifier: "web/worker/main.ts", draws: "web/draws/worker/main.ts" },
  alias: FOR_A_BROWSER,
  splitting: true,
  plugins: [withoutBytecode, withoutCurve],
});
await build({ ...options, entryPoints: { curve: "src/randomness/drand/rules/signature.ts" } });

for (const file of ["index.html", "icon.svg"]) copyFileSync(path.join(root, "web", file), path.join(out, file));
copyFileSync(createRequire(import.meta.url).resolve("wasmoon/dist/glue.wasm"), path.join(out, "lua.wasm"));

const samples = { day: "evidence-v4-battles", swiss: "evidence-v2-swiss", queue: "evidence-v3-queue" };
for (const [name, sample] of Object.entries(samples))
  copyFileSync(path.join(root, "test", "samples", `${sample}.json`), path.join(out, "examples", `${name}.json`));
writeFileSync(
  path.join(out, "examples", "forged.json"),
  await forged(readFileSync(path.join(out, "examples", "day.json"), "utf8")),
);
