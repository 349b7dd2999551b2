// The JSON of one proof or one beacon, as people save it.
import { createScanner, parse, type ParseError } from "jsonc-parser";
import { FileProblem } from "../../files/problem.js";

/** A proof takes about 1.5 KB. */
export const MAX_PROOF_BYTES = 2 ** 20;

/** Puts bare numbers in quotes, so that none passes through a float. */
function withNumbersQuoted(json: string): string {
  const scanner = createScanner(json);
  let quoted = "";
  while (scanner.getPosition() < json.length) {
    scanner.scan();
    const token = json.slice(scanner.getTokenOffset(), scanner.getPosition());
    quoted += /^\d/.test(token) ? `"${token}"` : token;
  }
  return quoted;
}

/** Its numbers are strings. `kind` and `shape` are for the messages. */
export function parseProofJson(json: string, kind = "proof", shape = "{blockHash, proof}"): unknown {
  if (json.includes('"drawproof-evidence"'))
    throw new FileProblem("this is an evidence file. `drawproof verify` checks it, with its proofs.");
  const errors: ParseError[] = [];
  // The parser recurses, and a proof is four levels deep.
  const value: unknown =
    (json.match(/[[{]/g) ?? []).length > 1_000
      ? undefined
      : parse(withNumbersQuoted(json), errors, { allowTrailingComma: true });
  if (errors.length > 0 || value === undefined)
    throw new FileProblem(`the file is not a ${kind} in JSON. It may have been cut short.`);
  if (!Array.isArray(value)) return value;
  if (value.length !== 1)
    throw new FileProblem(`the file is a list of ${value.length}. Give one ${kind}, as ${shape}.`);
  return value[0];
}

export function looksLikeBeacon(value: unknown): boolean {
  return typeof value === "object" && value !== null && ("round" in value || "signature" in value);
}
