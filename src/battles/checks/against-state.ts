import { expectSameOnceSet, OTHER_CODE, OUTDATED } from "../../chain/evidence/against-chain.js";
import { ifSupported } from "../../chain/reader.js";
import { type Block, getCode, type Rpc } from "../../chain/rpc.js";
import { expectSame, Mismatch, Missing } from "../../core/checks.js";
import { at } from "../../core/list.js";
import { readSettings } from "../../draw/checks/collect/state.js";
import type { Evidence, Settings } from "../../draw/checks/schema.js";
import { ForeignContractError } from "../../draw/contracts.js";
import { TERMS } from "../../randomness/checks.js";
import { attachWithArena, hasArena } from "../contract.js";
import { keepsLockedTerms } from "./code.js";
import { readBattlesState, readSpan } from "./collect.js";
import type { BattlesEvidence } from "./schema.js";

async function stateOfBattles(
  rpc: Rpc,
  { day, draws }: Evidence,
  file: BattlesEvidence,
  block: Block,
): Promise<() => void> {
  const isSameCode = (await getCode(rpc, file.arena, block.number)) === file.code.arena;
  const deployment =
    isSameCode &&
    (await attachWithArena(rpc, file.arena, block.number).catch((error: unknown) => {
      if (error instanceof ForeignContractError) return undefined;
      throw error;
    }));
  if (!deployment || !hasArena(deployment))
    return () => {
      throw new Mismatch(OTHER_CODE);
    };
  const chain = await readBattlesState(deployment, BigInt(day), block.number);
  for (const [index, { venue }] of draws.entries())
    chain.spans.push((await readSpan(deployment, BigInt(day), venue, at(file.spans, index).chunks))[0]);
  const claimed = keepsLockedTerms(file) ? (file.interim?.settings ?? []) : [];
  const found: (Settings | undefined)[] = [];
  for (const { version } of claimed) found.push(await ifSupported(readSettings({ deployment }, version)));

  return () => {
    const { state, word } = file;
    for (const [index, settings] of claimed.entries())
      for (const name of TERMS)
        expectSame(
          `In the settings of version ${settings.version}, ${name}`,
          [String(settings[name]), "the file"],
          [String(found[index]?.[name] ?? "none"), "the chain"],
        );
    if (file.code.signers !== chain.code.signers) throw new Mismatch(OTHER_CODE);
    if (state.begunIn === 0) return;
    for (const field of ["venues", "skipped", "commitUntil", "revealUntil", "begunIn"] as const)
      expectSame(`For the battles, ${field}`, [state[field], "the file"], [chain.state[field], "the chain"]);
    expectSameOnceSet("For the battles", ["requestTag", "word", "requestedIn", "answeredIn"], word, chain.word);
    if (word.requestedIn !== 0)
      expectSame("The number of logs of moves", [state.inputLogs, "the file"], [chain.state.inputLogs, "the chain"]);
    for (const [index, span] of file.spans.entries())
      for (const [field, value] of Object.entries(at(chain.spans, index)))
        expectSame(
          `For the battles of venue ${at(draws, index).venue}, ${field}`,
          [span[field as keyof typeof span], "the file"],
          [value, "the chain"],
        );
  };
}

export async function compareBattles(rpc: Rpc, file: Evidence, block: Block): Promise<() => void> {
  if (file.battles) return stateOfBattles(rpc, file, file.battles, block);
  const { arena } = await attachWithArena(rpc, file.stadium, block.number);
  const owesBattles = arena !== undefined && BigInt(file.day) >= (await arena.firstDay());
  return () => {
    if (owesBattles) throw new Missing("The file is true as far as it goes, but lacks the day's battles.", OUTDATED);
  };
}
