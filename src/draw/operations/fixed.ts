// What a deployment fixes for good, in words, for whoever is about to pay for it.
import { reportsInterface } from "../../chain/erc165.js";
import { describeAccount } from "../../chain/roles.js";
import type { Rpc } from "../../chain/rpc.js";
import type { Proposal } from "../../chain/submit.js";
import { counted } from "../../core/counts.js";
import { formatDuration, formatTime } from "../../core/time.js";
import { IGate__factory } from "../../generated/factories/contracts/interfaces/IGate__factory.js";
import type { NamedContracts } from "./named-contracts.js";

/** Their count comes first, since a lone venue's number, 0, would read as none. */
export function describeVenues(names: readonly string[]): string {
  return [counted(names.length, "venue"), names.filter(Boolean).join(", ")].filter(Boolean).join(": ");
}

/** The Stadium's constructor asks its game for it. IGate has one function. */
const GATE_ID = IGate__factory.createInterface().getFunction("admits").selector;

interface Choices extends NamedContracts, Record<"firstLockTime" | "period" | "minOpenWindow" | "timeout", number> {
  operator: string;
  apart?: string;
  firstDay: bigint;
  venueNames: string[];
}

export async function describeFixed(rpc: Rpc, choices: Choices): Promise<Proposal["fixed"]> {
  const { token, game, gate, apart = "none", venueNames } = choices;
  const rows: [string, string | false][] = [
    ["Operator", `${await describeAccount(rpc, choices.operator)}; only it can pass the role on`],
    ["Token", token ?? "none: the operator and the game act for the players"],
    ["Game", game ?? "none of your own"],
    ["Gate", gate ?? (game !== undefined && (await reportsInterface(rpc, game, GATE_ID)) ? "the game" : "none")],
    // With a token, `configure` can choose only between the token and this.
    ["Owners from", token !== undefined && !["none", "owner"].includes(apart) && `${apart}, or later the token`],
    ["Venues", describeVenues(venueNames)],
    ["First day", `${choices.firstDay}, due at ${formatTime(choices.firstLockTime)}`],
    ["Period", formatDuration(choices.period)],
    ["Open window", formatDuration(choices.minOpenWindow)],
    ["Time-out", formatDuration(choices.timeout)],
  ];
  return rows.filter((row): row is [string, string] => row[1] !== false);
}
