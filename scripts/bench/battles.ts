// The gas of a day's battles, from receipts, and where it goes, from traces.
import { balanceRows } from "../../src/battles/commands/print.js";
import { readBanks } from "../../src/battles/files/banks.js";
import { BATTLE_PURPOSES, demoInputs, demoSignerOf, fightDay } from "../../src/battles/operations/demo.js";
import { bindSigners } from "../../src/battles/operations/signers.js";
import { withArena } from "../../src/battles/operations/status.js";
import { deploy } from "../../src/battles/operations/with-draw.js";
import { armouryOf, choiceCount } from "../../src/battles/rules/gladiators/armoury.js";
import { balanceOf } from "../../src/battles/rules/gladiators/balance.js";
import { FIRST_CHOICE } from "../../src/battles/rules/rules.js";
import { startAnvil } from "../../src/chain/anvil.js";
import { ask, type Rpc } from "../../src/chain/rpc.js";
import { firstAccount } from "../../src/chain/send.js";
import { withCommas } from "../../src/core/counts.js";
import { sum } from "../../src/core/list.js";
import { hashWords } from "../../src/core/words.js";
import { reopenDay } from "../../src/draw/operations/day.js";
import { rosterOfIds } from "../../src/draw/operations/demo.js";
import { enroll } from "../../src/draw/operations/enroll.js";
import { Session } from "../../src/draw/operations/session.js";
import { ANSWER_GAS } from "../../src/randomness/chainlink/operations/tariff.js";
import { verify } from "../../src/registry/protocols.js";
import { withoutEstimates } from "../support/no-estimates.js";
import { battleStepsTable } from "./battle-steps.js";
import { markdownTable } from "./gas-report.js";

export interface BattleCase {
  players: number;
  signed: boolean;
  largeIds?: true;
}

const CASES: BattleCase[] = [
  { players: 1_000, signed: false },
  { players: 10_000, signed: false },
  { players: 1_000, signed: true },
  { players: 10_000, signed: true },
  { players: 10_000, signed: false, largeIds: true },
  { players: 1_000, signed: true, largeIds: true },
  { players: 10_000, signed: true, largeIds: true },
];

const PARTS = ["Rules", "Hashing", "Signatures", "Calldata", "Pages", "Matchups", "The rest"] as const;
type Parts = Record<(typeof PARTS)[number], number>;

interface Frame {
  type: string;
  to?: string;
  input: string;
  gasUsed: string;
  calls?: Frame[];
}

const ECRECOVER = `0x${"1".padStart(40, "0")}`;

/** A chunk's hash covers a head of seven words, and 12 bytes a seat. Each word is copied twice, and hashed. */
function hashingGas(page: Frame): number {
  const seats = (page.input.length / 2 - 76) / 7;
  return 30 + (6 + 2 * 3) * Math.ceil(7 + (12 * seats) / 32);
}

async function partsOf(rpc: Rpc, hashes: readonly string[], callees: Record<string, keyof Parts>): Promise<Parts> {
  const parts = Object.fromEntries(PARTS.map((part) => [part, 0])) as Parts;
  for (const hash of hashes) {
    const { input, calls = [] } = await ask<Frame>(rpc, "debug_traceTransaction", hash, { tracer: "callTracer" });
    parts.Calldata += sum([...Buffer.from(input.slice(2), "hex")].map((byte) => (byte === 0 ? 4 : 16)));
    for (const call of calls) {
      parts[call.type === "CREATE" ? "Pages" : (callees[call.to ?? ""] ?? "The rest")] += Number(call.gasUsed);
      if (call.type === "CREATE") parts.Hashing += hashingGas(call);
    }
  }
  return parts;
}

export interface BattleDay {
  /** Of every transaction from `begin` to the last chunk, and of the oracle's answer. */
  gas: number;
  transactions: number[];
  parts: Parts;
}

/** A first day, on which everybody is new, and a second. Both are verified. */
async function measureBattles({ players, signed, largeIds }: BattleCase): Promise<BattleDay[]> {
  const chain = await startAnvil();
  try {
    const { rpc } = chain;
    const [account, banks] = [withoutEstimates(await firstAccount(rpc)), await readBanks()];
    const deployment = withArena(await deploy(account, { battles: { banks } }));
    const { arena, addresses } = deployment;
    const setUp = await Session.open(deployment, account);
    const ids = Array.from({ length: players }, (_, index) => (largeIds ? hashWords(index) : BigInt(index + 1)));
    await enroll(setUp, rosterOfIds(ids));
    if (signed)
      await bindSigners(
        setUp,
        ids.map((player) => ({ player, signer: demoSignerOf(player) })),
      );
    const callees: Record<string, keyof Parts> = {
      [(await arena.rules()).toLowerCase()]: "Rules",
      [(await arena.signers()).toLowerCase()]: "Signatures",
      [ECRECOVER]: "Signatures",
      [addresses.matchmaker.toLowerCase()]: "Matchups",
      [addresses.stadium.toLowerCase()]: "Matchups",
    };

    const choices = BigInt(choiceCount(armouryOf(banks)));
    const days: BattleDay[] = [];
    while (days.length < 2) {
      const session = await Session.open(deployment, account);
      const day = await fightDay(session, async (today) =>
        (
          await demoInputs(
            deployment,
            today,
            signed ? ids.map((id) => [id, FIRST_CHOICE + (hashWords(today, id) % choices)]) : [],
          )
        ).flat(),
      );
      const { report } = await verify(rpc, { address: addresses.stadium, day });
      if (report.verdict !== "verified" || report.battles?.venues[0]?.counts?.defaults !== (signed ? 0 : players))
        throw new Error(`The day does not count: ${report.reason ?? "not every move was as planned"}`);
      const sent = session.sent.filter(({ purpose }) => BATTLE_PURPOSES.some((each) => each === purpose));
      const transactions = sent.map(({ gasUsed }) => gasUsed);
      const gas = sum(transactions) + Number(ANSWER_GAS);
      const parts = await partsOf(
        rpc,
        sent.map(({ hash }) => hash),
        callees,
      );
      parts["The rest"] += gas - sum(Object.values(parts));
      days.push({ gas, transactions, parts });
      await reopenDay(setUp);
    }
    return days;
  } finally {
    chain.stop();
  }
}

export async function battlesReport(): Promise<Record<string, string>> {
  const [rows, largest]: [string[][], number[]] = [[], []];
  for (const of of CASES) {
    const [first, second] = (await measureBattles(of)) as [BattleDay, BattleDay];
    const each = (gas: number): string => withCommas(gas / (of.players / 2));
    const name = `${withCommas(of.players)}${of.largeIds ? " large ids" : ""}, ${of.signed ? "signed" : "defaults"}`;
    rows.push([
      name,
      each(first.gas),
      each(second.gas),
      ...PARTS.map((part) => each(second.parts[part])),
      String(second.transactions.length),
    ]);
    largest.push(...first.transactions, ...second.transactions);
  }
  const table = markdownTable(["Gas a battle", "First day", "Second day", ...PARTS, "Transactions"], rows);
  return {
    battles: `${table}\n\nThe largest transaction used ${withCommas(Math.max(...largest))} gas.`,
    "battle-steps": await battleStepsTable(),
  };
}

export async function balanceReport(): Promise<string> {
  const banks = await readBanks();
  const tables = (["tactic", "weapon", "armour"] as const).map((aspect) => {
    const [header = [], ...rows] = balanceRows(aspect, balanceOf(banks, aspect, 20_000, 0n));
    return markdownTable(header, rows);
  });
  return tables.join("\n\n");
}
