import { checkCreations } from "../../chain/creation/check.js";
import { finalityOf, placeOf } from "../../chain/evidence/origin.js";
import { atOneBlock, reportOfFailure, unavailableOrThrow } from "../../chain/evidence/reading.js";
import { withRetries } from "../../chain/retry.js";
import type { Rpc } from "../../chain/rpc.js";
import { type Check, Checklist, checkOf, Missing } from "../../core/checks.js";
import { UnavailableError } from "../../core/errors.js";
import { buildReport, type Report } from "../../core/report.js";
import { readLastLockedDay } from "../days.js";
import { gateOf } from "./code.js";
import { contractsOfDay, movedTo, openReading } from "./collect/reading.js";
import type { AuditQuery, GameChecks } from "./game.js";
import { changesOfSource } from "./groups.js";
import { dayProtocol } from "./protocol.js";
import { type DrawReport, findingsOfDraws, withUnreadChecks } from "./report.js";
import type { Outline, Settings } from "./schema.js";
import { findWarnings } from "./warnings.js";

/** A node that fails for so many days in a row is not asked for the rest. */
const MAX_FAILURES_IN_A_ROW = 3;

async function auditEach(rpc: Rpc, game: GameChecks, query: AuditQuery): Promise<Report> {
  const protocol = dayProtocol(game);
  const [start, lastDay] = await atOneBlock(rpc, async (block) => {
    const reading = await openReading(rpc, game, query.address, block, query);
    return [reading, await readLastLockedDay(reading.deployment)] as const;
  });
  if (lastDay === null) throw new UnavailableError("No day has been locked yet.");
  const firstDay = BigInt(start.origin.firstDay);
  const [draws, gaps]: [DrawReport[], Check[]] = [[], []];
  const [histories, settings] = [new Map<number, Outline[]>(), new Map<number, Settings>()];
  const contracts = new Map(contractsOfDay(game, start.origin).map((contract) => [contract.name, contract]));

  // The latest first, since nodes prune the oldest.
  for (let day = lastDay, failures = 0; day >= firstDay; day--) {
    try {
      // Each day at its own block: a node drops a block's state long before a year is audited.
      const { report, evidence } = await atOneBlock(rpc, (block) =>
        protocol.verifyDay(movedTo(start, block), day, { ...query, lookBack: 0 }),
      );
      draws.unshift(...report.draws.map((draw) => ({ ...draw, replay: null })));
      gaps.unshift(...game.sumUp(report));
      // An earlier day has the earlier logs.
      for (const contract of contractsOfDay(game, evidence)) contracts.set(contract.name, contract);
      for (const each of evidence.settings) settings.set(each.version, each);
      for (const { venue, state } of evidence.draws)
        histories.set(venue, [{ ...state, result: null } as Outline, ...(histories.get(venue) ?? [])]);
      failures = 0;
    } catch (error) {
      const { sentence, problem } = unavailableOrThrow(error);
      const givesUp = ++failures === MAX_FAILURES_IN_A_ROW && day > firstDay;
      const name = givesUp ? `days ${firstDay} to ${day}` : `day ${day}`;
      gaps.unshift(
        checkOf(
          { name, code: "day", claim: "Every day could be read" },
          new Missing(`For ${name}: ${sentence}`, problem),
        ),
      );
      if (givesUp) break;
    }
    query.onProgress?.({ stage: "Auditing", done: Number(lastDay - day) + 1, total: Number(lastDay - firstDay) + 1 });
  }
  const list = new Checklist();
  const found = await start.creations.findAll([...contracts.values()]);
  const created = checkCreations(list, [...contracts.values()], found);
  const { checks, ...ofGame } = await game.audit(start.deployment, { ...query, creations: found });
  const warnings = findWarnings(histories, [...settings.values()], start.origin);
  const place = placeOf(start.origin, start.origin.stadium, { source: "chain" });
  const [days = []] = histories.values();
  const [sourceChanges, gate] = [changesOfSource(days, [...settings.values()]), gateOf(start.origin.code)];
  const ofDraws = findingsOfDraws(place, {
    draws,
    warnings,
    sourceChanges,
    gate,
    whole: [...gaps, ...list.checks, ...checks],
  });
  const finality = draws.length > 0 && ofGame.conclusion ? finalityOf("The day", draws, place) : {};
  return buildReport(place, [...ofDraws, created, ofGame, finality, { title: "Every day" }]);
}

export function auditDays(node: Rpc, game: GameChecks, query: AuditQuery): Promise<Report> {
  return auditEach(withRetries(node, query), game, query).catch((error: unknown) =>
    withUnreadChecks(reportOfFailure(error, "chain", query.address)),
  );
}
