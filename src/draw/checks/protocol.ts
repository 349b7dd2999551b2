// A day of a Stadium: its draws, and the game that is played on them.
import { checkCreations } from "../../chain/creation/check.js";
import { isFinal, placeOf, type SeenOnChain } from "../../chain/evidence/origin.js";
import { fromNode } from "../../chain/evidence/reading.js";
import type { RetryOptions } from "../../chain/retry.js";
import { InputError } from "../../core/errors.js";
import { sealed } from "../../core/evidence/envelope.js";
import { at } from "../../core/list.js";
import {
  type CheckOptions,
  type Examination,
  type Protocol,
  type Query,
  reportOn,
  type Verified,
} from "../../core/protocol.js";
import { type Limit, PLAYER_NOT_FOUND, type Report } from "../../core/report.js";
import { readLastLockedDay } from "../days.js";
import { selectVenues } from "../venues.js";
import { compareDay } from "./against-state.js";
import { checkDraw } from "./check.js";
import { gateOf, immutableOfStadium } from "./code.js";
import { collectDay } from "./collect/day.js";
import { blockLogsOfDraws } from "./collect/logs.js";
import { contractsOfDay, openReading } from "./collect/reading.js";
import { checkExpectedGroups, checkExpectedPlayers, type ExpectedPlayer } from "./expected.js";
import type { GameChecks, Reading } from "./game.js";
import { changesOfSource, type SourceChange } from "./groups.js";
import { findPlayer } from "./player.js";
import { DRAW_CLAIMS, findingsOfDraws, withUnreadChecks } from "./report.js";
import { type DayBody, dayEnvelope, type Evidence } from "./schema.js";
import { findWarnings, type Warning } from "./warnings.js";

declare module "../../core/protocol.js" {
  interface CheckOptions {
    /** Who the user believes was drawn. */
    expectedPlayers?: readonly ExpectedPlayer[];
  }
  interface Query extends Partial<Pick<DrawQuery, "day" | "venue" | "forFile">>, RetryOptions {}
}

/** A day to verify. */
export interface DrawQuery extends CheckOptions, RetryOptions {
  /** The Stadium, its Matchmaker or its Arena. */
  address: string;
  day: bigint;
  /** A number or a name. Left out: every venue. */
  venue?: string | number;
  /** Also read the players' names and who placed them, for a file that has to stand alone. */
  forFile?: boolean;
}

/** A report, and the evidence that it was made from. */
export type Verification<Of = Evidence> = Verified<Of>;

export interface DayProtocol extends Protocol<Evidence, SeenOnChain<DayBody>> {
  verifyDay(
    reading: Reading,
    day: bigint,
    query: Query & { lookBack?: number },
  ): Promise<{ report: Report; evidence: Evidence }>;
}

/** What the venues' days up to this one leave behind. */
function historyOf(body: DayBody): {
  warnings: Warning[];
  sourceChanges: SourceChange[];
  cannotProve: Limit[];
} {
  const { draws, settings, firstDay } = body;
  const histories = new Map(draws.map(({ venue, history, state }) => [venue, [...history, state]]));
  const [days = []] = histories.values();
  const from = days[0]?.day;
  return {
    warnings: findWarnings(histories, settings, body),
    sourceChanges: changesOfSource(days.slice(-2), settings),
    cannotProve:
      from === firstDay
        ? []
        : [[`that nothing was left behind before day ${from ?? ""}`, ": --all looks further back"]],
  };
}

function checkDay(
  game: GameChecks,
  file: Evidence,
  examination: Examination<SeenOnChain<DayBody>>,
): ReturnType<DayProtocol["check"]> {
  const { options, list, seen } = examination;
  // What a file says of finality, of creations and of other days is its author's word. The chain's takes its place.
  const chain = seen?.state ?? file;
  const evidence = { ...file, creations: seen?.creations ?? file.creations, finalizedBlock: chain.finalizedBlock };
  const checked = evidence.draws.map((draw) => checkDraw(evidence, draw, options.trustedOracle));
  const { expectedPlayers } = options;
  if (expectedPlayers) list.run(DRAW_CLAIMS["your roster"], () => checkExpectedPlayers(checked, expectedPlayers));
  if (expectedPlayers?.some(({ group }) => group !== undefined))
    list.run(DRAW_CLAIMS["your groups"], () => checkExpectedGroups(checked, expectedPlayers));
  // Nothing that the chain does not know is final, and such a file's history is not worth showing.
  const isRefuted = seen?.state === null;
  const draws = checked.map(({ report }, index) => ({
    ...report,
    final: !isRefuted && isFinal(at(chain.draws, index).state.completedIn, chain.finalizedBlock),
  }));
  const { cannotProve, ...history } = historyOf(chain);
  const player = options.player === undefined ? null : findPlayer(checked, options.player);
  const played = game.check(evidence, draws, player, options);
  if (!played && BigInt(immutableOfStadium(file.code, "game") ?? 0) !== 0n)
    cannotProve.push("anything about the game's battles");

  const place = placeOf(file, file.stadium, examination);
  const { notices, ...ofGame } = played?.findings ?? {};
  const findings = [
    { player, notices, cautions: player?.venue === null ? [PLAYER_NOT_FOUND] : [] },
    ...findingsOfDraws(
      place,
      { draws, ...(!isRefuted && history), whole: list.checks, gate: gateOf(file.code) },
      played,
    ),
    checkCreations(list, contractsOfDay(game, file), evidence.creations),
    ofGame,
    { cannotProve },
  ];
  return { place, findings };
}

export function dayProtocol(game: GameChecks): DayProtocol {
  const envelope = dayEnvelope(game);
  const protocol: DayProtocol = {
    ...envelope,
    detect: ({ address }) => address !== undefined,
    check: (evidence, examination) => checkDay(game, evidence, examination),
    compare: (node, file, options) => compareDay(node, game, file, options),

    subjectOf: (evidence) => ({
      contract: "Stadium",
      addresses: [evidence.stadium, evidence.matchmaker, game.addressOf(evidence) ?? ""],
      subject: `day ${evidence.day}`,
    }),

    async verifyDay(reading, day, query) {
      const [blockLogs, venues] = [blockLogsOfDraws(reading), selectVenues(reading.deployment.venueNames, query.venue)];
      const evidence = sealed(envelope, await collectDay(reading, blockLogs, day, venues, query));
      const report = reportOn(protocol, evidence, "chain", query);
      if (report.verdict === "mismatch") await blockLogs.expectCanonical();
      return { report, evidence };
    },

    /** Without a day, the one that was locked last. */
    async verify(node, query) {
      const { report, evidence } = await fromNode(node, query, async (rpc, block) => {
        const reading = await openReading(rpc, game, query.address ?? "", block, query);
        const day = query.day ?? (await readLastLockedDay(reading.deployment));
        if (day === null) throw new InputError("No day has been locked yet.");
        return protocol.verifyDay(reading, day, query);
      });
      return { report: withUnreadChecks(report), evidence };
    },
  };
  return protocol;
}
