import { expect } from "chai";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { abis } from "../../src/abi.js";
import { buildProgram } from "../../src/cli/program.js";
import { routes } from "../../src/queue/service/http/routes.js";
import plugin from "../../tasks/index.js";
import { root } from "../support/process.js";
import { exportsIn, routesIn, signaturesIn, usageOf } from "./surface.js";

const RENEW = "RENEW_SNAPSHOTS=1 npx hardhat test mocha test/package/surface.test.ts";
const isRenewing = process.env.RENEW_SNAPSHOTS === "1";

const folder = path.join(root, "test", "samples");
const read = (name) => readFileSync(path.join(folder, name), "utf8").trimEnd().split(/\r?\n/);
const write = (name, lines) => writeFileSync(path.join(folder, name), `${[...new Set(lines)].toSorted().join("\n")}\n`);
const without = (lines, others) => [...new Set(lines).difference(new Set(others))];

function expectSnapshot(name, lines) {
  if (isRenewing) write(name, lines);
  const changes = [
    ...without(read(name), lines).map((line) => `- ${line}`),
    ...without(lines, read(name)).map((line) => `+ ${line}`),
  ];
  if (changes.length > 0) {
    expect.fail(
      `test/samples/${name} differs:\n${changes.join("\n")}\n` +
        `Removing or changing an entry breaks users; adding one does not. If it is meant, renew the file with\n${RENEW}`,
    );
  }
}

/** Each release has a file of this kind, which is written once, when the release is made. */
function expectAllReleased(kind, lines, plain = String) {
  const own = `${kind}-${manifest.version}.txt`;
  if (process.env.FREEZE_RELEASE === "1" && !existsSync(path.join(folder, own))) write(own, lines);
  const names = readdirSync(folder).filter((name) => name.startsWith(`${kind}-`));
  expect(names).to.include.members([`${kind}-0.2.0.txt`, `${kind}-0.3.0.txt`]);
  for (const name of names)
    expect(without(read(name).map(plain), lines.map(plain)), `What ${name} has, and is gone`).to.deep.equal([]);
}

describe("the package's public surface", () => {
  let exports, signatures;
  before(() => {
    exports = [...exportsIn(root), ...plugin.tasks.map(({ id }) => `drawproof/hardhat: task ${id.join(" ")}`)];
    signatures = signaturesIn(abis);
  });

  it("has the exports and the tasks of the snapshot", () => {
    expectSnapshot("exports.txt", exports);
  });

  it("has the ABIs of the snapshot", () => {
    expectSnapshot("abis.txt", signatures);
  });

  it("still has every export, task, command, flag, route and field of a route that was released", () => {
    expectAllReleased("surface", [...exports, ...usageOf(buildProgram()), ...routesIn(routes)]);
  });

  it("still has every constructor, function, event and error that was released", () => {
    // No caller sees the name of a lone result.
    expectAllReleased("abis", signatures, (signature) => signature.replace(/(?<= returns \(\([^()]*\)) \w+\)$/, ")"));
  });
});
