import { expect } from "chai";
import { build } from "esbuild";
import { readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { root, runNode, scratchFolder } from "../support/process.js";

const EVIDENCE = "test/samples/evidence-v1-uniform-compact-ids.json";
const FOR_OPERATORS = /prom-client|read-excel-file|fflate|csv-parse|@chainlink|hardhat|anvil/;
const SERVER_OR_DATABASE = /fastify|light-my-request|libsql|sqlite|ioredis|queue\/service\/|command\/loopback/;
const LUA = /wasmoon|teams\/lua\//;

describe("end to end: what the built package loads", () => {
  const file = scratchFolder();

  /** The modules that a run of Node imports, from the project's folder on. */
  async function importsOf(...args) {
    const log = file("imports.txt", "");
    const hooks = file(
      "hooks.mjs",
      `import { appendFileSync } from "node:fs";
       export function load(url, context, next) {
         appendFileSync(${JSON.stringify(log)}, url + "\\n");
         return next(url, context);
       }`,
    );
    const preload = file(
      "preload.mjs",
      `(await import("node:module")).register(${JSON.stringify(pathToFileURL(hooks))});`,
    );
    const { code, stderr } = await runNode(["--import", pathToFileURL(preload).href, ...args]);
    expect(code, stderr).to.equal(0);
    return readFileSync(log, "utf8").replaceAll(pathToFileURL(root).href, "").split("\n");
  }

  const importing = (name) => ["--input-type=module", "--eval", `import "${name}";`];

  for (const [who, args, needed] of [
    ["drawproof verify", ["dist/src/cli/main.js", "verify", EVIDENCE], "dist/src/registry/protocols.js"],
    ["an import of drawproof", importing("drawproof"), "dist/src/registry/protocols.js"],
    ["an import of drawproof/abi", importing("drawproof/abi"), "dist/src/abi.js"],
  ]) {
    it(`${who} loads no metrics, no roster reader and none of Chainlink's bytecode`, async () => {
      const imports = await importsOf(...args);
      expect(imports).to.include(needed);
      expect(imports.filter((url) => FOR_OPERATORS.test(url))).to.deep.equal([]);
    });
  }

  const verifying = (sample) => ["dist/src/cli/main.js", "verify", `test/samples/evidence-${sample}.json`];

  for (const [who, args] of [
    ...["v5-day", "v5-battles", "v5-event", "v5-tape"].map((name) => [`verifying the sample ${name}`, verifying(name)]),
    ["an import of drawproof", importing("drawproof")],
  ])
    it(`${who} loads no HTTP server, database or Lua`, async () => {
      const imports = await importsOf(...args);
      expect(imports).to.include("dist/src/registry/protocols.js");
      expect(imports.filter((url) => SERVER_OR_DATABASE.test(url) || LUA.test(url))).to.deep.equal([]);
    });

  it("verifying a tape with a policy loads Lua, and no HTTP server or database", async () => {
    const imports = await importsOf(...verifying("v3-queue"));
    expect(imports.filter((url) => LUA.test(url))).not.to.deep.equal([]);
    expect(imports.filter((url) => SERVER_OR_DATABASE.test(url))).to.deep.equal([]);
  });

  it("drawproof --help loads no action, and no ethers", async () => {
    const imports = await importsOf("dist/src/cli/main.js", "--help");
    expect(imports).to.include("dist/src/registry/commands.js");
    expect(imports.filter((url) => /ethers|\/(checks|operations|service)\//.test(url))).to.deep.equal([]);
  });

  it("a draw from a list with --word loads no ethers", async () => {
    const imports = await importsOf("dist/src/cli/main.js", "groups", "docs/cup.csv", "--size", "4", "--word", "1");
    expect(imports).to.include("dist/src/groups/read.js");
    expect(imports.filter((url) => /ethers/.test(url))).to.deep.equal([]);
  });

  it("drawproof bundles for a browser, and verifies without Node's globals", async () => {
    const { outputFiles } = await build({
      stdin: { contents: 'export * from "drawproof";', resolveDir: root },
      bundle: true,
      platform: "browser",
      globalName: "drawproof",
      write: false,
      logLevel: "silent",
    });
    const page = { TextEncoder, TextDecoder, atob, btoa, URL, json: readFileSync(path.join(root, EVIDENCE), "utf8") };
    const script = `var self = globalThis; ${outputFiles[0].text}; drawproof.checkEvidence(drawproof.parseEvidence(json))`;
    expect(runInNewContext(script, page).verdict).to.equal("verified");
  });
});
