import { deployBook } from "../../src/book/operations/deploy.js";
import { EventWriter, registerEvent } from "../../src/book/operations/writer.js";
import { startAnvil } from "../../src/chain/anvil.js";
import { firstAccount } from "../../src/chain/send.js";
import { Sender } from "../../src/chain/sender.js";
import { withCommas } from "../../src/core/counts.js";
import { at } from "../../src/core/list.js";
import { ANSWER_GAS } from "../../src/randomness/chainlink/operations/tariff.js";
import { pairOnChain } from "../../src/swiss/operations/on-chain.js";
import { SWISS_FORMAT } from "../../src/swiss/rules/record.js";
import { seeded } from "../support/seeded.js";
import { markdownTable } from "./gas-report.js";
import { afterRound, newEvent } from "./swiss-events.js";

/** Each with its last round. */
const EVENTS = [
  [16, 6],
  [512, 9],
  [10_000, 15],
] as const;

export async function swissGasReport(): Promise<string> {
  const chain = await startAnvil();
  try {
    const sender = await Sender.of(await firstAccount(chain.rpc));
    const { book, terms } = await deployBook(sender.account);
    const spent = (purpose: "publish" | "post"): number => sender.gasUsed(purpose).reduce((sum, gas) => sum + gas, 0);

    /** The gas of each round's commitment and of its posting. */
    async function play(size: number, rounds: number, version: number): Promise<[number, number][]> {
      const [random, eventsBefore] = [seeded(size), sender.gasUsed("register").length];
      const id = await registerEvent(sender, book, { format: SWISS_FORMAT, version, title: "", eventsBefore });
      const gas: [number, number][] = [];
      for (let event = newEvent(size, version === 1 ? "grouped" : "weighted", 1, random); gas.length < rounds;) {
        const [commit, post] = [spent("publish"), spent("post")];
        const { pairing } = await pairOnChain(await EventWriter.open(sender, book, id, terms), event);
        gas.push([spent("publish") - commit, spent("post") - post]);
        event = afterRound(event, pairing, random);
      }
      return gas;
    }

    const rows: string[][] = [];
    for (const [size, last] of EVENTS) {
      const [current, first] = [await play(size, last, 2), await play(size, last, 1)];
      for (const round of [1, 2, last]) {
        const [commit, post] = at(current, round - 1);
        const figures = [commit, post, commit + post + Number(ANSWER_GAS), at(first, round - 1)[0]];
        rows.push([`${withCommas(size)} players, round ${round}`, ...figures.map(withCommas)]);
      }
    }
    const table = markdownTable(["Gas", "Commit", "Post", "With the oracle's answer", "Commit under version 1"], rows);
    return `${table}\n\nRegistering an event takes ${withCommas(Math.max(...sender.gasUsed("register")))} gas at first.`;
  } finally {
    chain.stop();
  }
}
