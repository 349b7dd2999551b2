// What a person is asked, on an anvil that has Sepolia's id.
import { expect } from "chai";
import { encryptKeystoreJsonSync } from "ethers";
import { startAnvil } from "../../src/chain/anvil.js";
import { ask } from "../../src/chain/rpc.js";
import { fundedKey } from "../support/keys.js";
import { runNode, scratchFolder } from "../support/process.js";

const AS_A_TERMINAL = ["--import", "data:text/javascript,process.stdin.isTTY = process.stderr.isTTY = true"];

describe("end to end: at a terminal", () => {
  const file = scratchFolder();
  let chain, studio;
  const run = (before, args, typed, env = {}) =>
    runNode(
      [...before, "dist/src/cli/main.js", ...args],
      { DRAWPROOF_RPC: chain.url, DRAWPROOF_RECORDS: file("records"), ...env },
      typed,
    );
  const deploy = (before, typed, ...flags) =>
    run(before, ["deploy", "--source", "drand", "--json", "--key-file", file("key", studio.key), ...flags], typed);
  const nonce = async () => Number(await ask(chain.rpc, "eth_getTransactionCount", studio.address, "latest"));

  before(async () => {
    chain = await startAnvil(["--chain-id", "11155111"]);
    studio = await fundedKey(chain.rpc, "studio");
  });
  after(() => chain.stop());

  it("shows what is fixed and what it costs, and sends nothing without a yes", async () => {
    for (const typed of ["no\n", "\n", ""]) {
      const { code, stderr } = await deploy(AS_A_TERMINAL, typed);
      expect(stderr).to.match(
        /on Sepolia \(chain 11155111\)\. Fixed for good:[^]*Time-out +12h[^]*pays about [\d.]+ ETH[^]*Nothing was sent/,
      );
      expect([code, await nonce()]).to.deep.equal([2, 0]);
    }
  });

  it("deploys after a yes, with --yes, or with no terminal, and names the Stadium that was there", async () => {
    const asked = await deploy(AS_A_TERMINAL, "Yes\n");
    expect(asked.stderr).to.contain("Send it?").and.not.contain("already");
    const told = await deploy(AS_A_TERMINAL, "", "--yes");
    expect(told.stderr).to.contain("Fixed for good").and.contain(asked.json().stadium).and.not.contain("Send it?");
    const script = await deploy([], "");
    expect(script.stderr).to.contain(told.json().stadium).and.not.contain("Fixed for good");
    expect(script.json().replaced).to.equal(told.json().stadium);
  });

  it("asks for a keystore's password without showing it, and else takes the variable", async () => {
    const keystore = encryptKeystoreJsonSync({ address: studio.address, privateKey: studio.key }, "open sesame", {
      scrypt: { N: 16 },
    });
    const args = ["accept", "--keystore", file("keystore.json", keystore), "--json"];
    const typed = await run(AS_A_TERMINAL, args, "open sesame\n");
    expect([typed.code, typed.stderr]).to.deep.equal([0, "The keystore's password: \n"]);
    expect((await run(AS_A_TERMINAL, args, "open\x03")).stderr).to.contain("Stopped.");
    expect((await run([], args, "", { DRAWPROOF_PASSWORD: "open sesame" })).code).to.equal(0);
    expect((await run([], args, "open sesame\n")).stderr).to.contain("--password-file");
  });
});
