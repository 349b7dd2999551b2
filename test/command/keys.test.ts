import { statSync } from "node:fs";
import { expect } from "chai";
import { computeAddress, encryptKeystoreJsonSync, id } from "ethers";
import { readKey } from "../../src/command/keys.js";
import { inProcess } from "../support/in-process.js";
import { failureOf, scratchFolder } from "../support/process.js";

describe("a key in a file", () => {
  const file = scratchFolder();
  const privateKey = id("the keeper's key");
  const password = " pässword ";
  const keystore = encryptKeystoreJsonSync({ address: computeAddress(privateKey), privateKey }, password, {
    scrypt: { N: 16 },
  });
  const savedAs = (text) => ({
    "with no line's end": text,
    "by echo": `${text}\n`,
    "with a bare CR": `${text}\r`,
    "by Notepad": `\ufeff${text}\r\n`,
    "by PowerShell": Buffer.from(`\ufeff${text}\r\n`, "utf16le"),
  });

  for (const way of Object.keys(savedAs(""))) {
    it(`is read bare or from a keystore, if saved ${way}`, async () => {
      for (const key of [privateKey, privateKey.slice(2)])
        expect(await readKey({ keyFile: file("key", savedAs(key)[way]) })).to.equal(privateKey);
      const args = {
        keystore: file("keystore", savedAs(keystore)[way]),
        passwordFile: file("password", savedAs(password)[way]),
      };
      expect(await readKey(args)).to.equal(privateKey);
    });
  }

  it("is made new for its owner's eyes alone, and replaces no file", async () => {
    const make = (passwordFile) => inProcess("draw")("keystore", file("new.json"), { passwordFile });
    expect((await failureOf(make(file("weak", "1234")))).message).to.contain("longer");
    const passwordFile = file("password", password);
    const { address } = await make(passwordFile);
    expect((await failureOf(make(passwordFile))).message).to.contain("there already");
    expect(computeAddress(await readKey({ keystore: file("new.json"), passwordFile }))).to.equal(address);
    expect(statSync(file("new.json")).mode & 0o777).to.equal(0o600);
  });

  it("is refused with the cause, and never quoted", async () => {
    const changed = (change) => {
      const parsed = JSON.parse(keystore);
      change(parsed.Crypto);
      return JSON.stringify(parsed);
    };
    const passwordFile = file("password", password);
    for (const [args, cause] of [
      [{ keyFile: privateKey }, "Cannot read the file of --key-file: there is no such file"],
      [{ keyFile: "" }, "--key-file is empty"],
      [{ keyFile: file("short", privateKey.slice(0, -1)) }, "64 hex digits"],
      [{ keyFile: file("large", privateKey.repeat(1_000)) }, "larger than the limit"],
      [{ keyFile: file("keystore", keystore) }, "Give it as --keystore"],
      [{ keystore: file("bare", privateKey), passwordFile }, "give --key-file"],
      [{ keystore: file("keystore"), keyFile: file("bare") }, "Only one key"],
      [{ passwordFile }, "Only --keystore has a password"],
      [{ keystore: file("keystore"), passwordFile: password }, "Cannot read the file of --password-file"],
      [{ keystore: file("keystore"), passwordFile: file("other", "pässword") }, "password is wrong"],
      [{ keystore: file("keystore"), passwordFile: file("spaced", `${password} `) }, "ends with a space"],
      [{ keystore: file("keystore"), passwordFile: file("empty", "") }, "it is empty"],
      [
        {
          keystore: file(
            "cut",
            changed((crypto) => delete crypto.ciphertext),
          ),
          passwordFile,
        },
        "is damaged",
      ],
      [
        {
          keystore: file(
            "slow",
            changed((crypto) => (crypto.kdfparams.n = 2 ** 24)),
          ),
          passwordFile,
        },
        "usual work",
      ],
    ]) {
      const { message, exitCode } = await failureOf(readKey(args));
      expect(message).to.contain(cause).and.not.contain(privateKey.slice(4, 20)).and.not.contain("pässword");
      expect(exitCode).to.equal(2);
    }
  });
});
