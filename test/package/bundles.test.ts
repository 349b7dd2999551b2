import { expect } from "chai";
import { build } from "esbuild";
import { gzipSync } from "node:zlib";
import * as exported from "../../src/abi.js";
import { root } from "../support/process.js";

/** Of the built package, as a page's bundler gets it. */
async function bundle(name, from) {
  const stdin = { contents: `export { ${name} } from "${from}";`, resolveDir: root };
  const { outputFiles } = await build({ stdin, bundle: true, minify: true, format: "esm", write: false });
  return outputFiles[0].contents;
}

describe("a page's bundle", () => {
  const constantOf = (contract) => `${contract[0].toLowerCase()}${contract.slice(1)}Abi`;

  it("has a constant for each ABI, which is its factory's", () => {
    for (const [contract, abi] of Object.entries(exported.abis)) expect(exported[constantOf(contract)]).to.equal(abi);
    const factories = Object.entries(exported).filter(([name]) => name.endsWith("__factory"));
    expect(factories).to.have.length.above(17);
    for (const [name, { abi }] of factories) expect(exported.abis[name.replace("__factory", "")]).to.deep.equal(abi);
  });

  for (const contract of ["Stadium", "IOwners"])
    it(`pays no more for ${constantOf(contract)} than its JSON`, async () => {
      const { length } = JSON.stringify(exported.abis[contract]);
      expect((await bundle(constantOf(contract), "drawproof/abi")).length).to.be.within(length / 2, length + 50);
    });

  it("pays under 44 kB for the reader, and 17 kB with gzip", async () => {
    const code = await bundle("createReader", "drawproof/reader");
    expect(code.length).to.be.below(44_000);
    expect(gzipSync(code).length).to.be.below(17_000);
  });
});
