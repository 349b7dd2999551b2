// What would stall a day, found before it is locked: the oracle takes a request that it will never answer.
import { readBudget } from "../../chain/budget.js";
import { checkFunds, type Diagnosed, type Finding, named } from "../../chain/diagnosis.js";
import { type Market, readMarket } from "../../chain/fees.js";
import { getBalance } from "../../chain/money.js";
import { findMissingOpcodes } from "../../chain/opcodes.js";
import type { Rpc } from "../../chain/rpc.js";
import type { Account } from "../../chain/send.js";
import { oracle } from "../../randomness/oracle.js";
import type { Consumer, OracleCheck } from "../../randomness/source.js";
import type { Deployment } from "../contracts.js";
import { diagnoseSettings, type SettingsCheck } from "./doctor-settings.js";
import { type Estimate, estimateDay, findMisfit } from "./estimate.js";
import type { DayGame } from "./game.js";
import { shapeOfCount } from "./gas-model.js";
import { diagnoseRoles, readRoles, type Roles, type RolesCheck } from "./roles.js";
import { readDayTerms, readTerms } from "./terms.js";

/** One of the doctor's findings. `chain` and `gas budget` are listed only if they fail. */
export type Diagnosis = Diagnosed<"chain" | OracleCheck | "signer" | "gas budget" | SettingsCheck | RolesCheck>;

/** Empty if the chain can run the contracts. */
export async function diagnoseChain(rpc: Rpc): Promise<Diagnosis[]> {
  const lack = await findMissingOpcodes(rpc);
  return lack === undefined ? [] : named({ chain: ["failed", lack] });
}

/** The contracts that ask for words, by name. */
export function consumersOf({ addresses }: Deployment, game: DayGame | undefined): Consumer[] {
  return [["Matchmaker", addresses.matchmaker], ...(game ? [game.contract] : [])];
}

async function checkSigner(
  account: Account | undefined,
  day: Estimate,
  market: Market,
  gasBudget: number,
): Promise<Finding> {
  if (account === undefined) return ["warning", "There is no account to check."];
  // A node takes a transaction only if the account could pay for all of its gas at its highest offer.
  const held = BigInt(Math.min(gasBudget, day.gas)) * (market.offer.max - market.price);
  const { total, currency } = day.sender;
  return checkFunds(
    await getBalance(account.rpc, account.address),
    total + held,
    total,
    currency,
    `Send ${account.address}`,
  );
}

/** As much of `diagnose` as can fail, which is all that a lock needs. */
export async function diagnoseStalls(
  deployment: Deployment,
  account?: Account,
  gasBudget?: number,
  game?: DayGame,
): Promise<Diagnosis[]> {
  const { rpc, stadium, venueNames } = deployment;
  const ofTheChain = await diagnoseChain(rpc);
  if (ofTheChain.length > 0) return ofTheChain;
  const terms = await readTerms(deployment);
  const { findings, ofFunds } = await oracle.examine(rpc, terms, consumersOf(deployment, game));
  if (ofFunds === undefined) return findings;

  const venues = [];
  for (const venue of venueNames.keys()) venues.push(shapeOfCount(Number(await stadium.venueSize(venue))));
  const ofTheDay = await readDayTerms(deployment);
  const budget = await readBudget(rpc, gasBudget);
  const misfit = findMisfit(venues, ofTheDay, budget);
  if (misfit !== undefined) return [...findings, ...named({ "gas budget": ["failed", misfit] })];
  const market = await readMarket(rpc);
  const day = await estimateDay(
    rpc,
    { venues, ...ofTheDay, terms, gasBudget, gasPrice: market.price },
    await game?.model(),
  );
  return [
    ...findings,
    ...(await ofFunds(day.oracle, market)),
    ...named({ signer: await checkSigner(account, day, market, budget.gas) }),
  ];
}

/** Examines the settings that the next lock will fix, for the players who are enrolled now. It sends nothing. */
export async function diagnose(
  deployment: Deployment,
  account?: Account,
  gasBudget?: number,
  game?: DayGame,
  roles?: Roles,
): Promise<Diagnosis[]> {
  const findings = await diagnoseStalls(deployment, account, gasBudget, game);
  if (findings.some(({ name }) => name === "chain")) return findings;
  const ofTheSettings = await diagnoseSettings(deployment, account);
  return [...findings, ...ofTheSettings, ...(await diagnoseRoles(deployment, roles ?? (await readRoles(deployment))))];
}
