import { attach, type Deployment, DRAW_VERSION, settingsOf } from "../chain/contracts.js";
import { readNames, readResult } from "../chain/lists.js";
import { getBlockLogs, type Log } from "../chain/logs.js";
import { ContractError } from "../chain/reverts.js";
import { getBlock, getChainId, type Rpc } from "../chain/rpc.js";
import { selectVenues } from "../chain/venues.js";
import { UnavailableError } from "../errors.js";
import { readWords } from "../formats/words.js";
import type { OnProgress } from "../progress.js";
import { decodeEvent, DrawLogs } from "./draw/events.js";
import { type DrawEvidence, type DrawState, type Evidence, EVIDENCE_FORMAT, EVIDENCE_VERSION } from "./evidence.js";

export interface DrawQuery {
  /** The Stadium or its Matchmaker. */
  address: string;
  day: bigint;
  /** A number or a name. Left out: every venue. */
  venue?: string | number;
  onProgress?: OnProgress;
}

/** Fetches a block's logs once, however many venues need them. */
type BlockLogs = (block: number) => Promise<Log[]>;

async function readState(deployment: Deployment, day: bigint, venue: number): Promise<DrawState> {
  const { stadium, matchmaker } = deployment;
  const { rule, level, keyHash } = await settingsOf(deployment, day);
  const { frozen, shape } = await stadium.lockedRoster(day, venue);
  const { value, requestTag, requestedIn, answeredIn } = await matchmaker.wordOf(day, venue);
  const result = (await matchmaker.isComplete(day, venue)) ? await readResult(deployment, day, venue) : null;
  return {
    rule,
    events: level,
    keyHash,
    lockedIn: Number((await stadium.dayRecord(day)).lockedIn),
    roster: frozen ? { size: Number(shape.size), commitment: await stadium.commitmentOf(day, venue) } : null,
    word:
      answeredIn === 0n
        ? null
        : {
            value: String(value),
            requestTag: String(requestTag),
            requestedIn: Number(requestedIn),
            answeredIn: Number(answeredIn),
          },
    result: result && {
      matches: result.matchups.map(({ playerOne, playerTwo, battleId }) => [
        String(playerOne),
        String(playerTwo),
        battleId,
      ]),
      bye: result.bye?.toString() ?? null,
    },
  };
}

async function collectDraw(
  deployment: Deployment,
  addresses: Deployment["addresses"],
  day: bigint,
  venue: number,
  blockLogs: BlockLogs,
  onProgress: OnProgress | undefined,
): Promise<DrawEvidence> {
  const state = await readState(deployment, day, venue);
  const pages = state.roster === null ? [] : await deployment.stadium.rosterPages(day, venue);
  const blocks = new Set([state.lockedIn, ...[...pages].map(({ writtenIn }) => Number(writtenIn))]);
  if (state.word !== null) blocks.add(state.word.requestedIn).add(state.word.answeredIn);

  // Each Announcing log names the block of the one before, so the draw's logs are found from its last.
  const { announcedIn, announced } = await deployment.matchmaker.progressOf(day, venue);
  for (let block = Number(announcedIn); block !== 0;) {
    blocks.add(block);
    const [head] = new DrawLogs(addresses, day, venue, await blockLogs(block)).find("Announcing");
    if (head === undefined) break;
    const { previousIn, end } = decodeEvent("Announcing", head).toObject() as Record<"previousIn" | "end", bigint>;
    const total = Number(announced);
    onProgress?.({ stage: `Reading venue ${venue}`, done: total - (state.roster?.size ?? 0) + Number(end), total });
    block = previousIn < block ? Number(previousIn) : 0;
  }

  const fetched: Log[][] = [];
  for (const block of blocks) fetched.push(await blockLogs(block));
  const logs = new DrawLogs(addresses, day, venue, fetched.flat());
  const largeIds = logs
    .find("LargeIdsFrozen")
    .flatMap((log) => readWords(decodeEvent("LargeIdsFrozen", log).ids as string));
  const names = [...(await readNames(deployment, largeIds)).values()];
  const venueName = deployment.venueNames[venue] ?? "";
  return { drawVersion: DRAW_VERSION, day: String(day), venue, venueName, state, names, logs: logs.relevant() };
}

/** Reads all that the verifier needs, as of one block. Only blocks that the contracts name are asked for logs. */
export async function collectEvidence(rpc: Rpc, { address, day, venue, onProgress }: DrawQuery): Promise<Evidence> {
  const { number, hash } = await getBlock(rpc);
  const deployment = await attach(rpc, address, number);
  const venues = selectVenues(deployment.venueNames, venue);
  await deployment.stadium.dayRecord(day).catch((error: unknown) => {
    throw error instanceof ContractError
      ? new UnavailableError(`Day ${day} has not been locked, as of block ${number}.`)
      : error;
  });

  const addresses = {
    stadium: deployment.addresses.stadium.toLowerCase(),
    matchmaker: deployment.addresses.matchmaker.toLowerCase(),
  };
  const cache = new Map<number, Log[]>();
  const blockLogs: BlockLogs = async (block) => {
    const logs = cache.get(block) ?? (await getBlockLogs(rpc, block, Object.values(addresses)));
    cache.set(block, logs);
    return logs;
  };
  const draws: DrawEvidence[] = [];
  for (const each of venues) draws.push(await collectDraw(deployment, addresses, day, each, blockLogs, onProgress));

  const coordinator = (await deployment.matchmaker.coordinator()).toLowerCase();
  // State from one fork and logs from another would look like a cheat.
  if ((await getBlock(rpc, number)).hash !== hash) {
    throw new UnavailableError("The chain reorganised while it was being read. Try again.");
  }
  const chainId = await getChainId(rpc);
  return {
    format: EVIDENCE_FORMAT,
    version: EVIDENCE_VERSION,
    chainId,
    block: { number, hash },
    ...addresses,
    coordinator,
    draws,
  };
}
