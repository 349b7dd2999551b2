// Each kind of contract of both builds, on a local chain.
import { readBanks } from "../../src/battles/files/banks.js";
import { hashOfBanks } from "../../src/battles/rules/banks.js";
import { deploy } from "../../src/battles/operations/with-draw.js";
import { deployBook } from "../../src/book/operations/deploy.js";
import type { Account, Created } from "../../src/chain/send.js";
import { deployFirstBuild, firstBuildCreator } from "../bench/first-build.js";
import { withoutEstimates } from "../support/no-estimates.js";

/** The addresses from which all the others are found. */
interface Roots {
  stadium: string;
  arena: string;
  book: string;
}

export interface BothBuilds {
  first: Roots;
  newest: Roots;
  /** A Stadium that was deployed for another operator, with Chainlink. */
  handedOver: string;
  created: Created[];
}

export async function deployBothBuilds(sender: Account): Promise<BothBuilds> {
  const created: Created[] = [];
  const account = { ...withoutEstimates(sender), onCreated: (contract: Created) => created.push(contract) };
  const banks = await readBanks();
  const { addresses, arena } = await deploy(account, { source: "drand", apart: "group", battles: { banks } });
  if (arena === undefined) throw new Error("No Arena was deployed.");
  const { book } = await deployBook(account, { source: "drand" });
  const handedOver = (await deploy(account, { operator: book.address })).addresses.stadium;

  const create = firstBuildCreator(account);
  const first = await deployFirstBuild(account, { venueNames: ["Gold", "Silber ☆"] });
  const { stadium } = first.addresses;
  const pages = (await arena.banks()).map(({ pages, rows, rowBytes }) => ({ pages: [...pages], rows, rowBytes }));
  const config = {
    ...{ stadium, banks: pages, banksHash: hashOfBanks(banks), chunkSeats: 4, commitWindow: 60, revealWindow: 60 },
    ...{ rules: await create("Gladiators"), signers: await create("Signers", stadium) },
  };
  const oracle = await first.matchmaker.coordinator();
  return {
    first: { stadium, arena: await create("Arena", config), book: await create("RoundBook", oracle) },
    newest: { stadium: addresses.stadium, arena: await arena.getAddress(), book: book.address },
    handedOver,
    created,
  };
}
