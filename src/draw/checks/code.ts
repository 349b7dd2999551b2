import { type Contract, contractOf } from "../../chain/creation/contract.js";
import { addressIn, expectImmutables, fits, immutableOf, unknownCode } from "../../chain/evidence/code.js";
import { type Build, KNOWN_BUILDS } from "../../chain/evidence/known-builds.js";
import { expectSame, type Finding } from "../../core/checks.js";
import { contractsOfOracle, oracleOf } from "../../randomness/checks.js";
import type { Evidence, Origin } from "./schema.js";

export function findBuild(code: Origin["code"]): Build | undefined {
  return KNOWN_BUILDS.find(
    ({ stadium, matchmaker }) => fits(code.stadium, stadium) && fits(code.matchmaker, matchmaker),
  );
}

/** The second version brought the gate. */
function drawVersionOf({ stadium }: Build): number {
  return "gate" in stadium.immutables ? 2 : 1;
}

/** An address that a Stadium names, if its code is known and has it. */
export function immutableOfStadium(code: Origin["code"], name: "game" | "token" | "gate"): string | undefined {
  const build = findBuild(code);
  return build && name in build.stadium.immutables ? addressIn(code.stadium, build.stadium, name) : undefined;
}

export function gateOf(code: Origin["code"]): string | null {
  const gate = immutableOfStadium(code, "gate");
  return gate === undefined || BigInt(gate) === 0n ? null : gate;
}

export function checkCode(origin: Origin, drawVersion?: number): Finding {
  const { stadium, matchmaker, code, firstDay } = origin;
  const build = findBuild(code);
  if (build === undefined) throw unknownCode();
  if (drawVersion !== undefined)
    expectSame("The draw's version", [drawVersion, "the evidence"], [drawVersionOf(build), "the code"]);
  expectImmutables(code.stadium, build.stadium, { matchmaker });
  expectSame(
    "The firstDay",
    [firstDay, "the evidence"],
    [BigInt(immutableOf(code.stadium, build.stadium, "firstDay")), "the code"],
  );
  expectImmutables(code.matchmaker, build.matchmaker, { _stadium: stadium, ...oracleOf(origin) });
  return {
    detail: `The Stadium and the Matchmaker are the contracts of drawproof ${build.release}, and name each other.`,
  };
}

/** None if the code is unknown. The first is the Stadium, near which a game's contracts are looked for too. */
export function contractsOfDraws(evidence: Origin & Partial<Pick<Evidence, "draws">>): Contract[] {
  const { stadium, matchmaker, code, draws = [] } = evidence;
  const build = findBuild(code);
  if (build === undefined) return [];
  const [near, logs] = [Number(immutableOf(code.stadium, build.stadium, "deployedIn")), draws.map((draw) => draw.logs)];
  return [
    ...contractOf({ name: "Stadium", address: stadium, code: code.stadium, near }, build.stadium, ...logs),
    ...contractOf(
      { name: "Matchmaker", address: matchmaker, code: code.matchmaker, near, logsAtCreation: true },
      build.matchmaker,
      ...logs,
    ),
    ...contractsOfOracle(evidence, near, ...logs),
  ];
}
