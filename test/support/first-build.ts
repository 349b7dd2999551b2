// The first build's pinned bytecode, deployed as its release did: by plain creations, with the arguments in the open.
import { ContractFactory, getCreateAddress, ZeroAddress } from "ethers";
import { readPinnedBuild } from "../../scripts/pinned/builds.js";
import { attachWithArena } from "../../src/battles/contract.js";
import { hashOfBanks, pagesOf } from "../../src/battles/rules/banks.js";
import { getBlock } from "../../src/chain/rpc.js";
import { deployContract } from "../../src/chain/send.js";
import { nonceOf } from "../../src/chain/submit.js";
import { packIntegers } from "../../src/core/packed.js";
import { EVENT_LEVELS } from "../../src/draw/contracts.js";
import { RULES } from "../../src/draw/rules/rolls.js";
import { addressOfOracle, oracle, toVrfSettings } from "../../src/randomness/oracle.js";

const DAY = 86_400;

/** Each of its contracts by name, with `abi`, `bytecode` and `deployedBytecode`. */
export const FIRST_BUILD = readPinnedBuild("0.2.0").contracts;

/** Creates one contract, such as `FIRST_BUILD.RoundBook`, and gives its address. */
export function create(account, { abi, bytecode }, ...args) {
  return deployContract(account, new ContractFactory(abi, bytecode).getDeployTransaction(...args));
}

/** What an Arena is created with, once the contracts that it names are there. */
async function prepareArena(account, build, { stadium, token, timeout }, options) {
  const banks = [];
  for (const bank of options.banks) {
    const pages = [];
    for (const page of pagesOf(bank)) {
      const bytecode = `0x61${packIntegers([1 + page.length / 2], 2)}80600a5f395ff300${page}`;
      pages.push(await create(account, { abi: [], bytecode }));
    }
    banks.push({ pages, rows: bank.rows.length, rowBytes: bank.rowBytes });
  }
  return {
    ...{ stadium, banks, banksHash: hashOfBanks(options.banks), chunkSeats: options.chunkSeats ?? 4 },
    rules: options.rules ?? (await create(account, build.Gladiators)),
    signers: options.signers ?? token ?? (await create(account, build.Signers, stadium)),
    commitWindow: options.commitWindow ?? Math.floor(timeout / 4),
    revealWindow: options.revealWindow ?? Math.floor(timeout / 8),
  };
}

function stepsBeforeArena({ banks, rules, signers }, token) {
  return banks.flatMap(pagesOf).length + Number(rules === undefined) + Number((signers ?? token) === undefined);
}

/**
 * As `deploy` on a local chain, with the options that 0.2.0 had, `battles` too. So `setUp` and `setUpArena` take it as
 * `deployWith`. Another `build` gets the same constructor arguments.
 */
export async function deployFirstBuild(account, options = {}, build = FIRST_BUILD) {
  const { rpc, address: operator } = account;
  const { venueNames = [""], rule = "uniform", level = "matches", token, game, battles } = options;
  const { firstDay = 1n, period = DAY, minOpenWindow = 1, timeout = DAY / 2 } = options;
  const { firstLockTime = (await getBlock(rpc)).timestamp + period } = options;
  const terms = await oracle.setUp(account, options, 0n);
  const nonce = await nonceOf(account, "pending");
  const addressAfter = (steps) => getCreateAddress({ from: operator, nonce: nonce + steps });

  const stadium = addressAfter(2);
  const settings = [RULES.indexOf(rule), EVENT_LEVELS.indexOf(level), toVrfSettings(terms)];
  const matchmaker = await create(account, build.Matchmaker, stadium, addressOfOracle(terms), ...settings);
  await oracle.admit(account, terms, matchmaker);
  await create(account, build.Stadium, {
    ...{ operator, matchmaker, venueNames, firstDay, firstLockTime, period, minOpenWindow, timeout },
    token: token ?? ZeroAddress,
    game: game ?? (battles ? addressAfter(3 + stepsBeforeArena(battles, token)) : ZeroAddress),
  });
  if (!battles) return attachWithArena(rpc, stadium);

  const config = await prepareArena(account, build, { stadium, token, timeout }, battles);
  const arena = await create(account, build.Arena, config);
  await oracle.admit(account, terms, arena);
  return attachWithArena(rpc, arena);
}
