// A new account whose key is never seen: it goes straight into an encrypted file.
import { existsSync } from "node:fs";
import { encryptKeystoreJson, hexlify, randomBytes } from "ethers";
import { walletOf } from "../chain/signer.js";
import { InputError } from "../core/errors.js";
import { checkWritable, writeWhole } from "../files/write.js";
import type { Context } from "./context.js";
import { readPassword } from "./keys.js";
import type { Output } from "./run.js";

const SHORTEST_PASSWORD = 8;
const ONLY_FOR_ITS_OWNER = 0o600;

export async function keystoreAction({ args }: Context, file = ""): Promise<Output> {
  if (existsSync(file)) throw new InputError(`${file} is there already, and may hold a key. Choose another name.`);
  await checkWritable(file);
  const password = await readPassword(args, { isNew: true });
  if (password.length < SHORTEST_PASSWORD)
    throw new InputError(`The password has under ${SHORTEST_PASSWORD} characters. Choose a longer one.`);
  const { address, privateKey } = walletOf(hexlify(randomBytes(32)));
  await writeWhole(file, await encryptKeystoreJson({ address, privateKey }, password), ONLY_FOR_ITS_OWNER);
  return {
    json: () => ({ address, file }),
    lines: () => [`${address} is a new account. Send it gas money, and sign with --keystore ${file}.`],
  };
}
