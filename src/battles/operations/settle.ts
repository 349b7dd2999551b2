import { unless } from "../../chain/reverts.js";
import type { Call } from "../../chain/send.js";
import { MAX_BATCH_BYTES, type Sender } from "../../chain/sender.js";
import { at } from "../../core/list.js";
import { packIntegers, unpackIntegers } from "../../core/packed.js";
import { settingsOf } from "../../draw/contracts.js";
import { readList } from "../../draw/lists.js";
import { readOrderAndOwners } from "../../draw/operations/terms.js";
import { readParts } from "../../draw/parts.js";
import { drawOrder } from "../../draw/rules/draw.js";
import type { IArena } from "../../generated/contracts/Arena.js";
import { readArenaTerms, readMoves, type WithArena } from "../contract.js";
import { packTape } from "../rules/chunk.js";
import { findCells } from "./cells.js";
import { GAS_A_SEAT, makeRoom } from "./seats.js";

const CELL_NAME_BYTES = 6;
const HANDLES_A_CALL = 4_000;

/** Many, since each call may cost the node a replay. */
const SEATS_A_CALL = 20_000;

/** The handles in the order of the draw. Unless owners are kept apart it is worked out again, which is quicker than reading it. */
async function drawnHandles(deployment: WithArena, day: bigint, venue: number): Promise<number[]> {
  const { stadium, matchmaker } = deployment;
  const size = Number((await matchmaker.progressOf(day, venue)).size);
  if ((await readOrderAndOwners(deployment, day)).owners !== null)
    return readParts(size, SEATS_A_CALL, async (start, count) => {
      const { handles, width } = await matchmaker.seatsFrom(day, venue, start, count);
      return unpackIntegers(handles.slice(2), Number(width)).map(Number);
    });
  const roster = await readParts(size, HANDLES_A_CALL, async (start, count) =>
    (await readList(stadium, await stadium.lockedHandles.populateTransaction(day, venue, start, count), 1)).map(
      ([handle]) => Number(handle),
    ),
  );
  const [{ value }, { rule }] = [await matchmaker.wordOf(day, venue), await settingsOf(deployment, day)];
  return [...drawOrder(size, value, rule)].map((position) => at(roster, position));
}

/** What `settle` takes for each of a venue's chunks of a day, from the one with the index `from`. */
export async function submissionsFor(
  deployment: WithArena,
  day: bigint,
  venue: number,
  from = 0,
): Promise<IArena.SubmissionStruct[]> {
  const terms = await readArenaTerms(deployment.arena);
  const handles = (await drawnHandles(deployment, day, venue)).slice(from * terms.chunkSeats);
  const [moves, cellOf] = [await readMoves(deployment, day, handles), await findCells(deployment, handles)];
  const seats = handles.map((handle, seat) => ({ handle, move: at(moves, seat), ...cellOf(handle) }));
  return Array.from({ length: Math.ceil(seats.length / terms.chunkSeats) }, (_, index) => {
    const chunk = seats.slice(index * terms.chunkSeats, (index + 1) * terms.chunkSeats);
    const tape = packTape(chunk, terms);
    return {
      tape: { handles: `0x${tape.handles}`, states: `0x${tape.states}`, moves: `0x${tape.moves}` },
      sources: `0x${packIntegers(
        chunk.map(({ cell }) => cell),
        CELL_NAME_BYTES,
      )}`,
    };
  });
}

/** Goes on from where the venue stands, also if somebody else settles chunks meanwhile. */
export async function settleVenue(sender: Sender, deployment: WithArena, day: bigint, venue: number): Promise<void> {
  const { arena } = deployment;
  const settled = async (): Promise<number> => Number((await arena.chunksOf(day, venue)).count);
  const from = await settled();
  const submissions = await submissionsFor(deployment, day, venue, from);
  const { chunkSeats, stateBytes, moveBytes } = await readArenaTerms(arena);
  const bytesAChunk = 512 + chunkSeats * (3 + CELL_NAME_BYTES + stateBytes + moveBytes);
  let gasAChunk = chunkSeats * GAS_A_SEAT;
  for (;;) {
    // The hash first: if it is overtaken the call is refused for that, and not for its calldata.
    const [previous, done] = [await arena.stateHash(venue), (await settled()) - from];
    sender.onProgress({ stage: `Battles of venue ${venue}`, done, total: submissions.length });
    if (done >= submissions.length) return;
    const callFor = (count: number): Promise<Call> =>
      arena.settle.populateTransaction(day, venue, previous, submissions.slice(done, done + count));
    const step = async (): Promise<void> => {
      const place = { day, venue, start: (from + done) * chunkSeats, chunkSeats };
      const room = await makeRoom(sender, deployment, place, await callFor(1));
      const limits = [room.chunks, room.gas / gasAChunk, MAX_BATCH_BYTES / bytesAChunk, submissions.length - done];
      const most = Math.floor(Math.min(...limits));
      const sent = await sender.sendLargest("settle", most, 1, (count) => Math.floor(count * 0.9), callFor);
      if (sent < most) gasAChunk = Math.floor(room.gas / sent);
    };
    await unless(["WrongPriorHash", "NotArenasDay", "NoChunkLeft"], step());
  }
}
