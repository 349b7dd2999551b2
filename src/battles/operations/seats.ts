// A recomputed order costs a replay in each call that reads it, unless the Arena has kept the seats.
import { ranOutOfGas } from "../../chain/reverts.js";
import { type Call, estimateGas, TRANSACTION_GAS_CAP } from "../../chain/send.js";
import type { Sender } from "../../chain/sender.js";
import { readOrderAndOwners } from "../../draw/operations/terms.js";
import { isOfSecondBuild, type WithArena } from "../contract.js";
import { gasToKeepSeats, KEPT_SEATS } from "./model.js";

/** For a first try at how many chunks fit. */
export const GAS_A_SEAT = 7_500;

/** Where a venue's battles stand. `start` is the first seat that has not fought. */
export interface Place {
  day: bigint;
  venue: number;
  start: number;
  chunkSeats: number;
}

/** How many chunks the next `settle` may have, and the gas that it has for them. */
interface Room {
  chunks: number;
  gas: number;
}

async function keptChunks({ arena, matchmaker }: WithArena, { day, venue, start, chunkSeats }: Place): Promise<number> {
  const end = await arena.keptSeatsEnd(day, venue);
  if (end === (await matchmaker.progressOf(day, venue)).size) return Infinity;
  return Math.max(Math.floor((Number(end) - start) / chunkSeats), 0);
}

/** Whether a page of seats costs less than the replays that it saves. */
async function paysToKeep(sender: Sender, { matchmaker }: WithArena, place: Place, replay: number): Promise<boolean> {
  const { work, prices } = await sender.budget();
  const { size, width } = await matchmaker.progressOf(place.day, place.venue);
  const seats = Math.min(Number(size) - place.start, KEPT_SEATS);
  const replays = Math.ceil((seats * GAS_A_SEAT) / Math.max(work - replay, 1));
  return (replays - 1) * replay > gasToKeepSeats(seats, Number(width), prices);
}

function fits(sender: Sender, call: Call): Promise<boolean> {
  return estimateGas(sender.account, call, sender.gasBudget).then(
    () => true,
    (error: unknown) => {
      if (ranOutOfGas(error)) return false;
      throw error;
    },
  );
}

/** Keeps the next seats if that is cheaper, or if `oneChunk` would not fit beside a replay. */
export async function makeRoom(sender: Sender, deployment: WithArena, place: Place, oneChunk: Call): Promise<Room> {
  const [{ arena, matchmaker }, { day, venue, start }] = [deployment, place];
  const { work } = await sender.budget();
  if ((await readOrderAndOwners(deployment, day)).order === "stored") return { chunks: Infinity, gas: work };

  const canKeep = await isOfSecondBuild(arena);
  const kept = canKeep ? await keptChunks(deployment, place) : 0;
  if (kept > 0) return { chunks: kept, gas: work };

  const read = await matchmaker.seatsFrom.populateTransaction(day, venue, start, 1);
  const replay = await estimateGas(sender.account, read, TRANSACTION_GAS_CAP);
  const isWanted =
    canKeep && ((await paysToKeep(sender, deployment, place, replay)) || !(await fits(sender, oneChunk)));
  if (isWanted && (await sender.sendIfItFits("settle", await arena.keepSeats.populateTransaction(day, venue))))
    return { chunks: await keptChunks(deployment, place), gas: work };
  return { chunks: Infinity, gas: work - replay };
}
