// The first build's pinned bytecode, as a baseline.
import { ContractFactory, getCreateAddress, ZeroAddress } from "ethers";
import { getBlock } from "../../src/chain/rpc.js";
import { type Account, deployContract } from "../../src/chain/send.js";
import { nonceOf } from "../../src/chain/submit.js";
import { attach, EVENT_LEVELS } from "../../src/draw/contracts.js";
import { RULES } from "../../src/draw/rules/rolls.js";
import { addressOfOracle, oracle, toVrfSettings } from "../../src/randomness/oracle.js";
import { readPinnedBuild } from "../pinned/builds.js";
import type { Deploy } from "./ours.js";

const DAY = 86_400;

/** Gives a function that creates one of the first build's contracts, by name, and returns its address. */
export function firstBuildCreator(account: Account): (name: string, ...args: unknown[]) => Promise<string> {
  const { contracts } = readPinnedBuild("0.2.0");
  return (name, ...args) => {
    const { abi = [], bytecode = "" } = contracts[name] ?? {};
    return deployContract(account, new ContractFactory(abi, bytecode).getDeployTransaction(...args));
  };
}

export const deployFirstBuild: Deploy = async (account, options) => {
  const create = firstBuildCreator(account);
  const { venueNames, level = "matches" } = options;
  const terms = await oracle.setUp(account, options, 0n);
  const stadium = getCreateAddress({ from: account.address, nonce: (await nonceOf(account, "pending")) + 2 });
  const settings = [RULES.indexOf("uniform"), EVENT_LEVELS.indexOf(level), toVrfSettings(terms)];
  const matchmaker = await create("Matchmaker", stadium, addressOfOracle(terms), ...settings);
  await oracle.admit(account, terms, matchmaker);
  const roles = { operator: account.address, matchmaker, token: ZeroAddress, game: ZeroAddress };
  const times = { firstLockTime: (await getBlock(account.rpc)).timestamp + DAY, period: DAY, timeout: DAY / 2 };
  await create("Stadium", { ...roles, ...times, venueNames, firstDay: 1, minOpenWindow: 1 });
  return attach(account.rpc, stadium);
};
