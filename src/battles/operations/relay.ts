// Puts players' commitments and reveals on the chain. The relay pays the gas, and needs no role.
import { getAddress, Signature, verifyTypedData } from "ethers";
import { BlockLogs } from "../../chain/evidence/block-logs.js";
import { filterOf } from "../../chain/evidence/events.js";
import { reader } from "../../chain/reader.js";
import { getChainId } from "../../chain/rpc.js";
import type { Call } from "../../chain/send.js";
import { MAX_BATCH_BYTES, type Sender } from "../../chain/sender.js";
import { UnavailableError } from "../../core/errors.js";
import { at } from "../../core/list.js";
import { packIntegers } from "../../core/packed.js";
import { hexWords } from "../../core/words.js";
import { idsOfHandles } from "../../draw/lists.js";
import type { Session } from "../../draw/operations/session.js";
import { HANDLE_BYTES, keyOf, SMALL_ID_LIMIT } from "../../draw/rules/ids.js";
import type { IArena } from "../../generated/contracts/Arena.js";
import { collectInputs } from "../checks/collect.js";
import { emittedBy } from "../checks/logs.js";
import { handleOfId, isOfSecondBuild, readMoves, type WithArena } from "../contract.js";
import { commitmentOf, type PlayerInput, type Reveal, type SignedCommit, typedCommit } from "../rules/commitment.js";
import { FIRST_CHOICE, NO_MOVE, SEALED } from "../rules/rules.js";
import { signerOf } from "./player.js";
import { arenaStatus, withArena } from "./status.js";

/** What `relay` did with the players' inputs. */
export interface Relayed {
  /** Those that are on the chain now, and were not before. */
  posted: PlayerInput[];
  /** The player had such an input on the chain already. */
  known: PlayerInput[];
  /** Not by the player's signer, or not what was committed to. */
  refused: PlayerInput[];
  /** Those of the first 20 refused that the right signer signed, but over an empty domain. */
  withoutDomain: PlayerInput[];
  /** Of another Arena, day or stage. */
  notDue: PlayerInput[];
}

export const WITHOUT_DOMAIN =
  "The right account signed, but over an empty domain. Give the wallet typed data that has the type EIP712Domain, " +
  "as `JSON.stringify(typedCommit(…))` does, and have it sign again.";

/** Each costs a request, and a client that makes this mistake makes it every time. */
const REFUSALS_EXAMINED = 20;

const MAX_BATCH = 128;

/** A little over its 128, so that a full transaction has six whole batches. */
const COMMIT_BYTES = MAX_BATCH_BYTES / (6 * MAX_BATCH + 0.5);
const BATCH_BYTES = 192 + (96 + HANDLE_BYTES) * MAX_BATCH;

function isReveal(input: PlayerInput): input is Reveal {
  return "salt" in input;
}

function structOf({ player, commitment, signature }: SignedCommit): IArena.SignedCommitStruct[] {
  try {
    const { r, yParityAndS } = Signature.from(signature);
    return [{ player, commitment, r, vs: yParityAndS }];
  } catch {
    return [];
  }
}

/** MetaMask signs so if the typed data has no `EIP712Domain` type. The Arena passes over that without a word. */
async function lacksDomain(deployment: WithArena, signed: SignedCommit): Promise<boolean> {
  const { types, message } = typedCommit(signed, signed.commitment);
  const signer = await signerOf(deployment, signed.player);
  try {
    return verifyTypedData({}, types, message, signed.signature) === signer;
  } catch {
    return false;
  }
}

async function commit(
  sender: Sender,
  { rpc, arena }: WithArena,
  day: bigint,
  commits: readonly SignedCommit[],
): Promise<void> {
  // A commitment that was handed in twice is paid for once.
  const distinct = new Map(commits.map((each) => [`${each.player} ${each.commitment} ${each.signature}`, each]));
  const structs = [...distinct.values()].flatMap(structOf);
  // Asking is free, so nothing is paid while the contract would pass over them all.
  for (let start = 0; start < structs.length; start += MAX_BATCH) {
    if (
      (await arena.connect(reader(rpc, "pending")).commit.staticCall(day, structs.slice(start, start + MAX_BATCH))) ===
      0n
    )
      continue;
    const callFor = (batch: typeof structs): Promise<Call> => arena.commit.populateTransaction(day, batch);
    return sender.sendBatches("Relaying commitments", structs.slice(start), COMMIT_BYTES, callFor, "commit");
  }
}

async function reveal(sender: Sender, deployment: WithArena, day: bigint, reveals: readonly Reveal[]): Promise<void> {
  const { rpc, arena, addresses } = deployment;
  const greatest = 2n ** (8n * (await arena.moveBytes())) - 1n;
  const byCommitment = new Map(
    reveals.filter(({ move }) => move >= FIRST_CHOICE && move <= greatest).map((each) => [commitmentOf(each), each]),
  );
  const blockLogs = new BlockLogs(rpc, filterOf(emittedBy([addresses.arena], ["Committed", "Revealed"])));
  const { inputIn, batches: count } = await arena.dayOf(day);
  const logged = (await collectInputs(deployment, blockLogs, day, Number(inputIn))).filter(
    ({ batch }) => batch !== null,
  );

  const batches: (IArena.BatchStruct & { handles: string })[] = [];
  let hasLargeIds = false;
  for (const { batch, entries } of logged) {
    const commitments = entries.map(([, commitment]) => `0x${hexWords([commitment])}`);
    if (!commitments.some((commitment) => byCommitment.has(commitment))) continue;
    const handles = entries.map(([handle]) => handle);
    const ids = await idsOfHandles(deployment, handles);
    const openings = ids.map((player, index) => {
      const known = byCommitment.get(at(commitments, index));
      // Somebody may have copied another player's commitment, which they can never open.
      return known?.player === player
        ? { player, move: known.move, secret: known.salt }
        : { player, move: NO_MOVE, secret: at(commitments, index) };
    });
    if (openings.every(({ move }) => move === NO_MOVE)) continue;
    batches.push({ number: batch as number, openings, handles: `0x${packIntegers(handles, HANDLE_BYTES)}` });
    hasLargeIds ||= handles.some((handle) => handle >= SMALL_ID_LIMIT);
  }
  // A small id is its own handle, which would only be more calldata.
  const byHandle = hasLargeIds && (await isOfSecondBuild(arena));
  const callFor = (some: typeof batches): Promise<Call> =>
    byHandle
      ? arena.revealByHandle.populateTransaction(
          day,
          some,
          some.map(({ handles }) => handles),
        )
      : arena.reveal.populateTransaction(day, some);
  await sender.sendBatches("Relaying reveals", batches, BATCH_BYTES, callFor, "reveal");
  // A player would forfeit for a reveal that was given up as false.
  if (logged.length < count)
    throw new UnavailableError("The node lacks logs of the day's commitments. Try again, or try another node.");
}

/** Posts those of the inputs that are due now. */
export async function relay(session: Session, inputs: readonly PlayerInput[]): Promise<Relayed> {
  const deployment = withArena(session.deployment);
  const [{ day, stage }, chainId] = [await arenaStatus(deployment), await getChainId(deployment.rpc)];
  const relayed: Relayed = { posted: [], known: [], refused: [], withoutDomain: [], notDue: [] };
  const [handles, due] = [new Map<string, number | undefined>(), [] as { input: PlayerInput; handle: number }[]];
  for (const input of inputs) {
    const isOfThisDay =
      input.chainId === chainId &&
      input.day === day &&
      getAddress(input.arena.toLowerCase()) === deployment.addresses.arena;
    if (!isOfThisDay || stage !== (isReveal(input) ? "reveals" : "commitments")) {
      relayed.notDue.push(input);
      continue;
    }
    const key = keyOf(input.player);
    if (!handles.has(key)) handles.set(key, await handleOfId(deployment, input.player));
    const handle = handles.get(key);
    if (handle === undefined) relayed.refused.push(input);
    else due.push({ input, handle });
  }
  // Neighbouring handles share a slot.
  due.sort((a, b) => a.handle - b.handle);

  const before = await readMoves(
    deployment,
    day,
    due.map(({ handle }) => handle),
  );
  const isDone = (move: bigint): boolean => (stage === "reveals" ? move >= FIRST_CHOICE : move !== NO_MOVE);
  relayed.known = due.filter((_, index) => isDone(at(before, index))).map(({ input }) => input);
  const fresh = due.filter((_, index) => !isDone(at(before, index)));
  if (fresh.length === 0) return relayed;
  if (stage === "reveals")
    await reveal(
      session,
      deployment,
      day,
      fresh.map(({ input }) => input as Reveal),
    );
  else
    await commit(
      session,
      deployment,
      day,
      fresh.map(({ input }) => input as SignedCommit),
    );

  const after = await readMoves(
    deployment,
    day,
    fresh.map(({ handle }) => handle),
  );
  const served = new Set<number>();
  for (const [index, { input, handle }] of fresh.entries()) {
    if (at(after, index) !== (isReveal(input) ? input.move : SEALED)) relayed.refused.push(input);
    else if (served.has(handle)) relayed.known.push(input);
    else {
      served.add(handle);
      relayed.posted.push(input);
    }
  }
  for (const input of relayed.refused.slice(0, REFUSALS_EXAMINED))
    if (!isReveal(input) && (await lacksDomain(deployment, input))) relayed.withoutDomain.push(input);
  return relayed;
}
