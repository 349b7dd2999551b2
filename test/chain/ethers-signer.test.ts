import { expect } from "chai";
import { BrowserProvider, makeError, NonceManager, verifyTypedData, Wallet } from "ethers";
import { ask } from "../../src/chain/rpc.js";
import { firstAccount, send, withSigner } from "../../src/operate.js";
import { alice, bob, ethers, rpc } from "../support/chain.js";
import { fundedKey } from "../support/keys.js";
import { failureOf } from "../support/process.js";

describe("an ethers signer", () => {
  const wallet = async (provider) => new Wallet((await fundedKey(rpc, "a signer")).key, provider);
  const pay = async (signer) =>
    send(await firstAccount(withSigner(rpc, signer)), { to: bob.address, data: "0x", value: 5n });

  for (const [kind, make] of Object.entries({
    "a wallet with no provider": () => wallet(),
    "a NonceManager": async () => new NonceManager(await wallet(ethers.provider)),
    "a browser's wallet, which signs only what it sends": () => new BrowserProvider(rpc).getSigner(alice.address),
    "Hardhat's": () => alice,
  })) {
    it(`sends and signs, if it is ${kind}`, async () => {
      const signer = await make();
      const address = await signer.getAddress();
      const { hash } = await pay(signer);
      expect(await ethers.provider.getTransaction(hash)).to.include({ from: address, to: bob.address, value: 5n });

      const typed = {
        domain: { name: "Test" },
        types: { Move: [{ name: "day", type: "uint256" }] },
        primaryType: "Move",
        message: { day: 1 },
      };
      const signature = await ask(withSigner(rpc, signer), "eth_signTypedData_v4", address, JSON.stringify(typed));
      expect(verifyTypedData(typed.domain, typed.types, typed.message, signature)).to.equal(address);
    });
  }

  it("is not asked a second time by another way, once its user has said no", async () => {
    const signer = await wallet(ethers.provider);
    let asked = 0;
    signer.signTransaction = () => Promise.reject(makeError(`refusal ${++asked}`, "ACTION_REJECTED"));
    expect((await failureOf(pay(signer))).message).to.equal("The signer did not sign: refusal 1");
    expect(asked).to.equal(1);
  });

  it("has its service's URL kept out of a failure", async () => {
    const signer = await wallet();
    signer.signTransaction = () => Promise.reject(new Error("https://keys.example.com/v1/secret-token is down"));
    expect((await failureOf(pay(signer))).message)
      .to.contain("is down")
      .and.not.contain("secret-token");
  });
});
