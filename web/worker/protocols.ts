// Loads only the protocol that a file or a link needs. What is guessed here decides nothing: the protocol must agree.
import type { Sealed } from "../../src/core/evidence/envelope.js";
import { findKind, readEvidenceOf } from "../../src/core/evidence/file.js";
import { InputError } from "../../src/core/errors.js";
import type { Protocol, Query } from "../../src/core/protocol.js";

const LOADERS = {
  day: async (): Promise<Protocol> => (await import("../../src/battles/checks/day.js")).dayWithBattles,
  event: async (): Promise<Protocol> => (await import("./events.js")).anyEvent,
  tape: async (): Promise<Protocol> => (await import("./tapes.js")).tapeProtocol,
  commitment: async (): Promise<Protocol> => (await import("../../src/registry/commitments.js")).anyCommitment,
};

const loadAll = async (): Promise<readonly Protocol[]> => (await import("../../src/registry/protocols.js")).PROTOCOLS;

/** A file that drawproof wrote names its version, and from version 5 its kind, within these. */
const HEAD_LENGTH = 200;

function likelyKindOf(json: string): keyof typeof LOADERS {
  const head = json.slice(0, HEAD_LENGTH).replace(/\s/g, "");
  if (head.includes('"kind":"commitment"')) return "commitment";
  if (/"kind":"event"|"version":2,/.test(head)) return "event";
  return /"kind":"tape"|"version":3,/.test(head) ? "tape" : "day";
}

function readWith(protocols: readonly Protocol[], json: string): { protocol: Protocol; evidence: Sealed } {
  const evidence = readEvidenceOf(protocols, json);
  return { protocol: findKind(protocols, evidence), evidence };
}

export async function readAnyEvidence(json: string): Promise<{ protocol: Protocol; evidence: Sealed }> {
  const likely = await LOADERS[likelyKindOf(json)]();
  try {
    return readWith([likely], json);
  } catch {
    return readWith(await loadAll(), json);
  }
}

export async function protocolFor(query: Query): Promise<Protocol> {
  const likely = await LOADERS[query.service !== undefined ? "tape" : query.event !== undefined ? "event" : "day"]();
  const protocol = likely.detect(query) ? likely : (await loadAll()).find((each) => each.detect(query));
  if (protocol === undefined) throw new InputError("Give the contract's address.");
  return protocol;
}
