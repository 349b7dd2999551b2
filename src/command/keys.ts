// The private key that flags name. Neither a file's content nor a password is ever put into a message.
import { decryptKeystoreJson, isError, isKeystoreJson } from "ethers";
import { walletOf } from "../chain/signer.js";
import { InputError } from "../core/errors.js";
import { readText } from "../files/text.js";
import { type Args, spell } from "./flags.js";
import { refuse } from "./parse.js";
import { askFor, hasTerminal } from "./terminal.js";

const MAX_KEY_FILE_BYTES = 64 * 1024;

/** Four times geth's standard, for either of a keystore's ways to stretch a password. */
const MAX_WORK = { scrypt: 4 * 2 ** 18 * 8, pbkdf2: 4_000_000 };

type KeyFlag = "keyFile" | "keystore" | "passwordFile";

/** What is given as a path may be the secret itself, so the flag is named in its place. */
function readSecret(flag: KeyFlag, path: string): Promise<string> {
  if (path === "") throw new InputError(`${spell(flag)} is empty. Give it a file's path.`);
  return readText(path, MAX_KEY_FILE_BYTES, `the file of ${spell(flag)}`);
}

async function askForPassword(isNew: boolean): Promise<string> {
  const password = await askFor("The keystore's password: ", { isSecret: true });
  if (!isNew || password === (await askFor("The same again: ", { isSecret: true }))) return password;
  throw new InputError("The two passwords differ. Run this again.");
}

export async function readPassword({ passwordFile }: Args, { isNew = false } = {}): Promise<string> {
  // Only the line's end is dropped, as geth does: a password may start or end with a space.
  if (passwordFile !== undefined) return (await readSecret("passwordFile", passwordFile)).replace(/[\r\n].*/s, "");
  if (process.env.DRAWPROOF_PASSWORD !== undefined) return process.env.DRAWPROOF_PASSWORD;
  if (hasTerminal()) return askForPassword(isNew);
  throw new InputError("The keystore needs its password. Give --password-file, or set DRAWPROOF_PASSWORD.");
}

function checkWork(keystore: string): void {
  type Stretching = { kdfparams?: Partial<Record<"n" | "r" | "p" | "c", number>> } | undefined;
  const { crypto, Crypto } = JSON.parse(keystore) as Record<string, Stretching>;
  const { n = 0, r = 1, p = 1, c = 0 } = (crypto ?? Crypto)?.kdfparams ?? {};
  if (n * r * p > MAX_WORK.scrypt || c > MAX_WORK.pbkdf2)
    throw new InputError("The keystore takes over four times the usual work to open. Make one with usual settings.");
}

function wrongPassword(password: string): string {
  if (password === "") return "The keystore's password is wrong: it is empty.";
  return `The keystore's password is wrong.${password === password.trim() ? "" : " Mind that it starts or ends with a space."}`;
}

async function openKeystore(path: string, args: Args): Promise<string> {
  const keystore = await readSecret("keystore", path);
  if (!isKeystoreJson(keystore))
    throw new InputError(
      "The file of --keystore is no JSON keystore of version 3, as geth, Foundry and ethers write. For a bare key, give --key-file.",
    );
  checkWork(keystore);
  const password = await readPassword(args);
  const account = await decryptKeystoreJson(keystore, password).catch((error: unknown) => {
    const isWrongPassword = isError(error, "INVALID_ARGUMENT") && error.argument === "password";
    throw new InputError(isWrongPassword ? wrongPassword(password) : "The keystore is damaged.");
  });
  return account.privateKey;
}

/** The key of `--keystore` or `--key-file`, if either is given. */
export async function readKey(args: Args): Promise<string | undefined> {
  if (args.keystore !== undefined) {
    refuse(args, ["keyFile"], "Only one key can sign.");
    return openKeystore(args.keystore, args);
  }
  refuse(args, ["passwordFile"], "Only --keystore has a password.");
  if (args.keyFile === undefined) return undefined;
  const text = await readSecret("keyFile", args.keyFile);
  if (isKeystoreJson(text)) throw new InputError("The file of --key-file is a keystore. Give it as --keystore.");
  return walletOf(text).privateKey;
}
