// Whom a Stadium's gate would refuse, found before anything is sent.
import { ZeroAddress } from "ethers";
import { ContractError, isRevert, ranOutOfGas, wasRefused } from "../../chain/reverts.js";
import { RpcError } from "../../chain/rpc.js";
import { counted, withCommas } from "../../core/counts.js";
import { shownId } from "../../core/wallets.js";
import { quoted } from "../../files/terminal.js";
import { IGate__factory } from "../../generated/index.js";
import { isSecondBuild } from "../contracts.js";
import { venueLabel } from "../venues.js";
import type { Arrival, EnrollPlan } from "./enroll-plan.js";
import type { Session } from "./session.js";

/** A player whom the gate keeps out of a venue. */
export interface Refusal {
  /** The id in decimal, or the name that it is the hash of. */
  player: string;
  venue: number;
  /** What the gate reverted with. Null if it only said no. */
  reason: string | null;
}

const PLAYERS_A_TRIAL = 96;
const PLAYERS_TO_NAME = 20;

/** The Stadium's own refusals, which are no gate's. */
const OF_THE_STADIUM = [
  "NotOpen",
  "NotOperatorOrGame",
  "NotTokenOwner",
  "AlreadyEnrolled",
  "NotEnrolled",
  "TooManyLargeIds",
];

function reasonOf(error: unknown): string | null {
  if (error instanceof ContractError) return error.revert === "EntryRefused" ? null : error.message;
  const data = (error instanceof RpcError ? error.revertData : undefined) ?? "0x";
  return data === "0x"
    ? "It fails without a reason, or runs out of gas."
    : `It reverts with the error ${data.slice(0, 10)}.`;
}

/** Simulates the call itself, so that the gate sees what it will see, and halves one that fails. */
async function sift(session: Session, way: "enroll" | "move", venue: number, part: Arrival[]): Promise<Refusal[]> {
  const { stadium, addresses } = session.deployment;
  const ids = part.map(({ id }) => id);
  try {
    await stadium[way].staticCall(venue, ids, { from: session.account.address }).catch(async (error: unknown) => {
      if (!isRevert(error, ["VenueFull"])) throw error;
      // There is room only once others have left, so the gate has to be asked by itself.
      const gate = IGate__factory.connect(await stadium.gate(), stadium.runner);
      for (const id of ids)
        if (!(await gate.admits(venue, id, { from: addresses.stadium }))) throw new ContractError("EntryRefused", "");
    });
    return [];
  } catch (error) {
    if (isRevert(error, OF_THE_STADIUM) || !(wasRefused(error) || ranOutOfGas(error))) throw error;
    if (part.length === 1) return part.map(({ player }) => ({ player, venue, reason: reasonOf(error) }));
    const halves = [part.slice(0, part.length >> 1), part.slice(part.length >> 1)] as const;
    return [...(await sift(session, way, venue, halves[0])), ...(await sift(session, way, venue, halves[1]))];
  }
}

/** It sends nothing. */
export async function findRefusals(session: Session, { add, move }: EnrollPlan): Promise<Refusal[]> {
  const { deployment } = session;
  if (!isSecondBuild(deployment) || (await deployment.stadium.gate()) === ZeroAddress) return [];
  const refusals: Refusal[] = [];
  const total = add.flat().length + move.flat().length;
  let done = 0;
  for (const way of ["move", "enroll"] as const) {
    for (const [venue, arrivals] of (way === "move" ? move : add).entries()) {
      for (let start = 0; start < arrivals.length; start += PLAYERS_A_TRIAL) {
        const part = arrivals.slice(start, start + PLAYERS_A_TRIAL);
        refusals.push(...(await sift(session, way, venue, part)));
        session.onProgress({ stage: "Asking the gate", done: (done += part.length), total });
      }
    }
  }
  return refusals;
}

/** Those who are refused stay where they stand. */
export function withoutRefused(plan: EnrollPlan, refusals: readonly Refusal[]): EnrollPlan {
  const refused = new Set(refusals.map(({ player }) => player));
  const admitted = (arrivals: Arrival[]): Arrival[] => arrivals.filter(({ player }) => !refused.has(player));
  return { ...plan, add: plan.add.map(admitted), move: plan.move.map(admitted) };
}

function shownPlayer(player: string): string {
  return /^\d+$/.test(player) ? shownId(player) : quoted(player);
}

/** Names the first few, and the first reason that the gate gave. */
export function describeRefusals(refusals: readonly Refusal[], venueNames: readonly string[]): string {
  const first = refusals.slice(0, PLAYERS_TO_NAME);
  const lists = [...new Set(first.map(({ venue }) => venue))].map((venue) => {
    const players = first.filter((refusal) => refusal.venue === venue).map(({ player }) => shownPlayer(player));
    return `in venue ${venueLabel(venueNames, venue)}, ${players.join(", ")}`;
  });
  const more = refusals.length > first.length ? `; and ${withCommas(refusals.length - first.length)} more` : "";
  const { player = "", reason = null } = refusals.find((refusal) => refusal.reason !== null) ?? {};
  const why = reason === null ? "" : ` For ${shownPlayer(player)}: ${reason}`;
  return `The gate refuses ${counted(refusals.length, "player")}: ${lists.join("; ")}${more}.${why}`;
}

/** For a refusal that came only while sending, as from a gate that caps a venue. The Stadium knows a name only by its hash. */
export function explainLateRefusal(error: unknown, { add, move }: EnrollPlan): unknown {
  if (!(error instanceof ContractError) || error.revert !== "EntryRefused") return error;
  const refused = [...add, ...move].flat().find(({ id }) => error.message.includes(`player ${shownId(id)} `));
  if (refused) error.message = error.message.replace(shownId(refused.id), () => shownPlayer(refused.player));
  error.message += " What was sent before stays, and running this again resumes.";
  return error;
}
