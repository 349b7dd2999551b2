// The contract that a consumer takes its words from.
import { type Contract, contractOf } from "../../chain/creation/contract.js";
import { OTHER_CODE } from "../../chain/evidence/against-chain.js";
import { findContract, unknownCode } from "../../chain/evidence/code.js";
import type { Log } from "../../chain/logs.js";
import { getCode, type Rpc } from "../../chain/rpc.js";
import { expectSame, Mismatch } from "../../core/checks.js";
import { LATE_AFTER_BLOCKS } from "../chainlink/checks/proof.js";
import { adapterIn } from "../drand/adapter.js";
import { loadCurve } from "../drand/checks/curve.js";
import type { OracleAddress } from "./schema.js";

export async function readOracle(
  rpc: Rpc,
  consumer: { coordinator(): Promise<string> },
  block: number,
): Promise<OracleAddress> {
  const coordinator = (await consumer.coordinator()).toLowerCase();
  const adapterCode = await getCode(rpc, coordinator, block);
  if (adapterIn(adapterCode) === undefined) return { coordinator };
  await loadCurve();
  return { coordinator, adapterCode };
}

/** As a consumer's code names it among its immutables. */
export function oracleOf({ coordinator }: OracleAddress): { coordinator: string } {
  return { coordinator };
}

export function expectSameOracle(file: OracleAddress, chain: OracleAddress): void {
  expectSame("The coordinator", [file.coordinator, "the file"], [chain.coordinator, "the chain"]);
  if (file.adapterCode === chain.adapterCode) return;
  // Another release may have written the file, and know a build that this one does not, or the reverse.
  throw file.adapterCode === undefined || chain.adapterCode === undefined ? unknownCode() : new Mismatch(OTHER_CODE);
}

/** The adapter, if there is one. Chainlink's coordinator is known by its address. */
export function contractsOfOracle(
  { coordinator: address, adapterCode: code }: OracleAddress,
  near: number,
  ...logs: (readonly Log[])[]
): Contract[] {
  if (code === undefined) return [];
  return contractOf({ name: "DrandAdapter", address, code, near }, findContract("DrandAdapter", code), ...logs);
}

/** A word that takes more blocks may have been held back. Nobody can hold back a beacon, which anyone may deliver. */
export function lateAfterBlocks({ adapterCode }: OracleAddress): number {
  return adapterCode === undefined ? LATE_AFTER_BLOCKS : Infinity;
}
