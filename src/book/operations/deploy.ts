import { Creator } from "../../chain/creator.js";
import { checkDeployable, gasToDeploy, stateOfCreations } from "../../chain/deployable.js";
import type { Account } from "../../chain/send.js";
import { leavingTrail } from "../../chain/trail.js";
import { RoundBook__factory } from "../../generated/index.js";
import { addressOfOracle, oracle } from "../../randomness/oracle.js";
import type { SourceOptions, Terms } from "../../randomness/source.js";
import { attachBook, type Book } from "../contract.js";

/** Which book to use, and the terms of its words. */
export interface BookOptions extends SourceOptions {
  /** A RoundBook that is there already, whoever deployed it. Then only the oracle is set up. */
  address?: string;
}

/** The oracle's set-up with the contract, and without, under Osaka. A test holds them to a real deployment. */
export const BOOK_GAS = { withContract: 2_400_000n, withoutContract: 300_000n };

/** Gives `account` a RoundBook, and terms of its own on which the oracle gives it words there. */
export function deployBook(account: Account, options: BookOptions = {}): Promise<{ book: Book; terms: Terms }> {
  return leavingTrail(account, (traced) => setUpBook(traced, options));
}

async function createBook(account: Account, terms: Terms): Promise<string> {
  const creator = await Creator.deploy(account);
  return creator.create(
    RoundBook__factory,
    RoundBook__factory.createInterface().encodeDeploy([addressOfOracle(terms)]),
  );
}

async function setUpBook(account: Account, options: BookOptions): Promise<{ book: Book; terms: Terms }> {
  const { rpc } = account;
  const shared = options.address === undefined ? undefined : await attachBook(rpc, options.address);
  const codes = shared ? [] : [Creator.bytecode, RoundBook__factory.bytecode];
  await checkDeployable(account, codes);
  const gas = await gasToDeploy(rpc, BOOK_GAS[shared ? "withoutContract" : "withContract"], stateOfCreations(...codes));
  const terms = await oracle.setUp(account, options, gas, shared?.contract);
  const address = shared?.address ?? (await createBook(account, terms));
  await oracle.admit(account, terms, address);
  return { book: shared ?? (await attachBook(rpc, address)), terms };
}
