import { expect } from "chai";
import { build } from "esbuild";
import { readFileSync } from "node:fs";
import path from "node:path";
import { checkInstalled, OPTIONAL_PARTS } from "../../src/chain/optional.js";
import { InputError } from "../../src/core/errors.js";
import { root } from "../support/process.js";

const manifest = JSON.parse(readFileSync(path.join(root, "package.json"), "utf8"));
const optional = Object.keys(manifest.optionalDependencies);

/** The modules that are loaded only after `checkInstalled`. anvil is no import, but a program. */
const GUARDED = {
  "The keeper": ["dist/src/draw/commands/keeper.js"],
  "The queue's service": ["dist/src/queue/commands/serve.js"],
  "A queue in SQLite": ["dist/src/queue/service/store/sqlite.js"],
  "A queue in Redis": ["dist/src/queue/service/store/redis.js"],
};

describe("the optional packages", () => {
  const targets = Object.values(manifest.exports).flatMap((target) => target.default ?? []);
  const entryPoints = [manifest.bin.drawproof, ...targets].map((file) => path.posix.normalize(file));
  let modules;

  before(async () => {
    const options = { bundle: true, splitting: true, format: "esm", platform: "node", packages: "external" };
    const output = { outdir: "unused", write: false, metafile: true, logLevel: "silent" };
    modules = (await build({ absWorkingDir: root, entryPoints, ...options, ...output })).metafile.inputs;
  });

  /** Those that these modules can import, however late, without passing a further guard. */
  function reachedFrom(files) {
    const guarded = Object.values(GUARDED).flat();
    const reached = new Set(files);
    for (const file of reached)
      for (const { path: target, kind } of modules[file]?.imports ?? [])
        if (kind !== "dynamic-import" || !guarded.includes(target)) reached.add(target);
    return optional.filter((name) => [...reached].some((target) => `${target}/`.startsWith(`${name}/`)));
  }

  it("are needed by no entry point and no other command", () => {
    expect(reachedFrom(entryPoints)).to.deep.equal([]);
  });

  for (const [part, files] of Object.entries(GUARDED))
    it(`are all named for "${part}"`, () => {
      expect(reachedFrom(files)).to.have.members(OPTIONAL_PARTS[part]);
    });

  it("are found where they are installed", () => {
    for (const part of Object.keys(OPTIONAL_PARTS)) expect(() => checkInstalled(part)).not.to.throw();
  });

  it("are named in one sentence where they are missing", () => {
    expect(() => checkInstalled("The keeper", ["absent-one", "ethers", "absent-two"])).to.throw(
      InputError,
      "The keeper needs absent-one and absent-two, which this install left out: run npm install --include=optional.",
    );
  });
});
