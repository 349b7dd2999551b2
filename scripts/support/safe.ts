// A Safe of Safe's own bytecode, and its owners, who do with a batch's file what the Transaction Builder does.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { concat, dataLength, getAddress, id, Interface, solidityPacked, Wallet, ZeroAddress } from "ethers";
import type { Compiled } from "../../src/chain/creation/blank.js";
import { ask, getChainId } from "../../src/chain/rpc.js";
import type { SafeBatch } from "../../src/chain/safe-batch.js";
import { type Account, deployContract, type Receipt, send } from "../../src/chain/send.js";

function compiled(folder: string, name: string): Compiled {
  const file = `@safe-global/safe-smart-account/build/artifacts/contracts/${folder}${name}.sol/${name}.json`;
  return createRequire(import.meta.url)(file) as Compiled;
}

// SafeL2 logs each transaction's calldata, so it takes more gas than the Safe of Ethereum itself.
const singleton = compiled("", "SafeL2");
const factory = compiled("proxies/", "SafeProxyFactory");
const multiSend = compiled("libraries/", "MultiSendCallOnly");
const safeAbi = new Interface(singleton.abi);

const [CALL, DELEGATE_CALL] = [0, 1];
const THRESHOLD = 2;

/** A Safe takes signatures in the order of their addresses. */
const owners = ["first", "second", "third"]
  .map((name) => new Wallet(id(`the Safe's ${name} owner`)))
  .sort((one, other) => (BigInt(one.address) < BigInt(other.address) ? -1 : 1));

/** Two of its three owners sign, and `relayer` pays the gas. */
export class Safe {
  private constructor(
    private readonly relayer: Account,
    readonly address: string,
    private readonly multiSend: string,
  ) {}

  static async deploy(relayer: Account): Promise<Safe> {
    const create = ({ bytecode }: Compiled): Promise<string> =>
      deployContract(relayer, Promise.resolve({ data: bytecode }));
    const addresses = owners.map(({ address }) => address);
    const noExtras = [ZeroAddress, "0x", ZeroAddress, ZeroAddress, 0, ZeroAddress];
    const setUp = safeAbi.encodeFunctionData("setup", [addresses, THRESHOLD, ...noExtras]);
    const data = new Interface(factory.abi).encodeFunctionData("createProxyWithNonce", [
      await create(singleton),
      setUp,
      0,
    ]);
    const { logs } = await send(relayer, { to: await create(factory), data });
    const proxy = logs
      .map((log) => new Interface(factory.abi).parseLog(log))
      .find((log) => log?.name === "ProxyCreation");
    return new Safe(relayer, getAddress(String(proxy?.args[0])), await create(multiSend));
  }

  private async read(name: string, ...args: unknown[]): Promise<string> {
    const call = { to: this.address, data: safeAbi.encodeFunctionData(name, args) };
    return ask<string>(this.relayer.rpc, "eth_call", call, "latest");
  }

  /** All of the calls in one transaction, which reverts if one of them does. */
  async execute(calls: SafeBatch["transactions"]): Promise<Receipt> {
    const packed = calls.map(({ to, value, data }) =>
      solidityPacked(["uint8", "address", "uint256", "uint256", "bytes"], [CALL, to, value, dataLength(data), data]),
    );
    const data = new Interface(multiSend.abi).encodeFunctionData("multiSend", [concat(packed)]);
    const transaction = [this.multiSend, 0, data, DELEGATE_CALL, 0, 0, 0, ZeroAddress, ZeroAddress];
    const hash = await this.read("getTransactionHash", ...transaction, await this.read("nonce"));
    const signatures = concat(owners.slice(0, THRESHOLD).map(({ signingKey }) => signingKey.sign(hash).serialized));
    const call = {
      to: this.address,
      data: safeAbi.encodeFunctionData("execTransaction", [...transaction, signatures]),
    };
    return send(this.relayer, call);
  }

  async executeFile(file: string): Promise<Receipt> {
    const { chainId, meta, transactions } = JSON.parse(readFileSync(file, "utf8")) as SafeBatch;
    if (chainId !== String(await getChainId(this.relayer.rpc)) || meta.createdFromSafeAddress !== this.address)
      throw new Error(`${file} is for another Safe.`);
    return this.execute(transactions);
  }
}
