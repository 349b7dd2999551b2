import { expect } from "chai";
import { Interface } from "ethers";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";
import { abis } from "../../src/abi.js";
import plugin from "../../tasks/index.js";
import { root } from "../support/process.js";

const RENEW = "RENEW_SNAPSHOTS=1 npx hardhat test mocha test/package/surface.test.ts";

function expectSnapshot(name, lines) {
  const file = path.join(root, "test", "samples", name);
  if (process.env.RENEW_SNAPSHOTS === "1") writeFileSync(file, `${lines.toSorted().join("\n")}\n`);
  const before = existsSync(file) ? readFileSync(file, "utf8").trimEnd().split(/\r?\n/) : [];
  const changes = [
    ...before.filter((line) => !lines.includes(line)).map((line) => `- ${line}`),
    ...lines.filter((line) => !before.includes(line)).map((line) => `+ ${line}`),
  ];
  if (changes.length > 0) {
    expect.fail(
      `test/samples/${name} differs:\n${changes.join("\n")}\n` +
        `Removing or changing an entry breaks users; adding one does not. If it is meant, renew the file with\n${RENEW}`,
    );
  }
}

/** Each entry point of package.json as [how a user names it, its built types or its plain target]. */
function entryPoints() {
  const { exports } = JSON.parse(readFileSync(path.join(root, "package.json"), "utf8"));
  return Object.entries(exports).flatMap(([subpath, target]) => {
    const name = `drawproof${subpath.slice(1)}`;
    const inBrowser = target.browser ? [[`${name} (browser)`, target.browser.types]] : [];
    return [[name, target.types ?? target], ...inBrowser];
  });
}

describe("the package's public surface", () => {
  it("has the exports and the tasks of the snapshot", () => {
    const entries = entryPoints().map(([name, file]) => [name, path.join(root, file)]);
    const typed = entries.map(([, file]) => file).filter((file) => file.endsWith(".d.ts"));
    const program = ts.createProgram(typed, { module: ts.ModuleKind.NodeNext, noLib: true, types: [] });
    const checker = program.getTypeChecker();

    const exports = entries.flatMap(([name, file]) => {
      if (!typed.includes(file)) return [`${name}: files`];
      return checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))).map((symbol) => {
        const { flags } = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
        return `${name}: ${flags & ts.SymbolFlags.Value ? "value" : "type"} ${symbol.name}`;
      });
    });
    const tasks = plugin.tasks.map(({ id }) => `drawproof/hardhat: task ${id.join(" ")}`);
    expectSnapshot("exports.txt", [...exports, ...tasks]);
  });

  const signatures = Object.entries(abis).flatMap(([name, abi]) =>
    new Interface(abi).format().map((signature) => `${name}: ${signature}`),
  );

  it("has the ABIs of the snapshot", () => {
    expectSnapshot("abis.txt", signatures);
  });

  it("still has every constructor, function, event and error of 0.2.0", () => {
    // No caller sees the name of a lone result.
    const unnamed = (signature) => signature.replace(/(?<= returns \(\([^()]*\)) \w+\)$/, ")");
    const released = readFileSync(path.join(root, "test", "samples", "abis-0.2.0.txt"), "utf8");
    expect(signatures.map(unnamed)).to.include.members(released.trimEnd().split(/\r?\n/).map(unnamed));
  });
});
