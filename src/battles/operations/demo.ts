// Whole days with battles on a local chain. The players' keys and choices come from their ids, so they are no secret.
import { computeAddress, SigningKey, TypedDataEncoder } from "ethers";
import { ask, getBlock, getChainId, type Rpc } from "../../chain/rpc.js";
import { firstAccount } from "../../chain/send.js";
import { sum } from "../../core/list.js";
import { hashWords, hexWords } from "../../core/words.js";
import type { Verification } from "../../draw/checks/protocol.js";
import { reopenDay } from "../../draw/operations/day.js";
import { type DemoOptions, demoSettings, enrollInOneVenue } from "../../draw/operations/demo.js";
import { Session } from "../../draw/operations/session.js";
import { stadiumStatus } from "../../draw/operations/status.js";
import { idOfPlayer } from "../../draw/rules/ids.js";
import type { Roster } from "../../files/roster.js";
import { dayWithBattles } from "../checks/day.js";
import { rebuildWorld, type World } from "../checks/world.js";
import type { WithArena } from "../contract.js";
import { readBanks } from "../files/banks.js";
import { commitmentOf, type PlayerInput, typedCommit } from "../rules/commitment.js";
import { armouryOf, choiceCount } from "../rules/gladiators/armoury.js";
import { FIRST_CHOICE } from "../rules/rules.js";
import { workOnBattles } from "./day.js";
import { relay } from "./relay.js";
import { bindSigners } from "./signers.js";
import { arenaStatus, withArena } from "./status.js";
import { advanceDay, deploy } from "./with-draw.js";

export const BATTLE_PURPOSES = ["begin", "commit", "reveal", "close", "settle"] as const;

export interface BattleDemo {
  /** One for each day. */
  days: Verification[];
  world: World;
  /** From receipts. `battles` is all the others together. */
  gas: Record<"battles" | (typeof BATTLE_PURPOSES)[number], number>;
}

const DAYS = 3;

function keyOfPlayer(player: bigint): SigningKey {
  return new SigningKey(`0x${hexWords([hashWords(player)])}`);
}

export function demoSignerOf(player: bigint): string {
  return computeAddress(keyOfPlayer(player));
}

/** A commitment and a reveal for each of these players. */
export async function demoInputs(
  { rpc, addresses }: WithArena,
  day: bigint,
  moves: readonly [player: bigint, move: bigint][],
): Promise<PlayerInput[][]> {
  const chainId = await getChainId(rpc);
  return moves.map(([player, move]) => {
    const place = { chainId, arena: addresses.arena, day, player };
    const reveal = { ...place, move, salt: `0x${hexWords([hashWords(day, player) >> 128n])}` };
    const commitment = commitmentOf(reveal);
    const { domain, types, message } = typedCommit(place, commitment);
    const signature = keyOfPlayer(player).sign(TypedDataEncoder.hash(domain, types, message)).compactSerialized;
    return [{ ...place, commitment, signature }, reveal];
  });
}

/** Moves a local chain's clock on to a deadline. */
export async function skipTo(rpc: Rpc, time: number | null): Promise<void> {
  if (time === null) return;
  await ask(rpc, "evm_setNextBlockTimestamp", Math.max(time, (await getBlock(rpc)).timestamp + 1));
  await ask(rpc, "evm_mine");
}

/** From the lock to the last battle, on a local chain. Returns the day. */
export async function fightDay(session: Session, inputsFor: (day: bigint) => Promise<PlayerInput[]>): Promise<bigint> {
  const { deployment } = session;
  const day = await advanceDay(session, { day: (await stadiumStatus(deployment)).currentDay });
  const inputs = await inputsFor(day);
  const { commitUntil, revealUntil } = await arenaStatus(deployment);
  for (const deadline of [commitUntil, revealUntil]) {
    await relay(session, inputs);
    await skipTo(deployment.rpc, deadline);
  }
  await workOnBattles(session);
  return day;
}

export async function runBattleDemo(rpc: Rpc, roster: Roster, options: DemoOptions = {}): Promise<BattleDemo> {
  const { onProgress } = options;
  const [account, banks] = [await firstAccount(rpc), await readBanks()];
  const deployment = withArena(await deploy(account, { ...demoSettings(options), battles: { banks } }));
  const session = await Session.open(deployment, account, options);
  const players = roster.entries.map(({ player }) => idOfPlayer(roster, player));
  await enrollInOneVenue(session, roster, options);
  await bindSigners(
    session,
    players.map((player) => ({ player, signer: demoSignerOf(player) })),
  );

  const choices = BigInt(choiceCount(armouryOf(banks)));
  // One player in ten sends nothing, and one in fifty withholds the reveal.
  const inputsFor = async (day: bigint): Promise<PlayerInput[]> => {
    const lot = (player: bigint): bigint => hashWords(player, day) % 50n;
    const moves = players
      .filter((player) => lot(player) >= 5n)
      .map((player): [bigint, bigint] => [player, FIRST_CHOICE + (hashWords(day, player, 0) % choices)]);
    return (await demoInputs(deployment, day, moves)).flatMap((both) =>
      lot((both[0] as PlayerInput).player) === 5n ? both.slice(0, 1) : both,
    );
  };
  const address = deployment.addresses.stadium;
  const days: Verification[] = [];
  while (days.length < DAYS) {
    // The verifier would report an early lock as the trace of a cheat.
    await skipTo(rpc, (await stadiumStatus(deployment)).dueAt);
    const day = await fightDay(session, inputsFor);
    await reopenDay(session);
    days.push(await dayWithBattles.verify(rpc, { address, day, forFile: true, onProgress }));
  }
  const gas = Object.fromEntries(BATTLE_PURPOSES.map((purpose) => [purpose, sum(session.gasUsed(purpose))])) as Omit<
    BattleDemo["gas"],
    "battles"
  >;
  return {
    days,
    world: await rebuildWorld(rpc, { address, onProgress }),
    gas: { battles: sum(Object.values(gas)), ...gas },
  };
}
