import { CODE } from "../../chain/evidence/code.js";
import { isFinal } from "../../chain/evidence/origin.js";
import { Blocked, Checklist, expectSame, type Finding, judge, Missing, reworded, sited } from "../../core/checks.js";
import type { Problem } from "../../core/errors.js";
import { checkWord } from "../../randomness/checks/check.js";
import type { TrustedOracle } from "../../randomness/checks/schema.js";
import { checkAnnouncements } from "./announcements.js";
import { checkCode, immutableOfStadium } from "./code.js";
import { apartReportOf } from "./groups.js";
import { DrawLogs } from "./logs.js";
import { withNames } from "./names.js";
import { checkOwners, type FrozenOwners, groupsBehindTags, type TaggedOwners, withTags } from "./owners.js";
import { type Replay, replayDraw } from "./replay.js";
import { DRAW_CLAIMS, type DrawReport } from "./report.js";
import { checkRoster, type LockedRoster } from "./roster.js";
import {
  type DrawEvidence,
  type DrawState,
  type Evidence,
  ownersSourceOf,
  type Settings,
  settingsOfDraw,
} from "./schema.js";
import { expectSameResult, resultOf } from "./stored.js";

/** A draw's report, and what it was made from. */
export interface CheckedDraw {
  report: DrawReport;
  evidence: DrawEvidence;
  logs: DrawLogs;
  roster: LockedRoster | undefined;
  owners: TaggedOwners | undefined;
}

const SHARED_TAG: Problem = {
  code: "shared-tag",
  advice:
    "Show the notice to the studio. The contracts kept their rules, but one of those owners may have steered them.",
};

/** The contract goes by tags, and is not at fault for it. But the promise to the players is about owners. */
function expectUnsteered(byTags: Replay, byOwners: Replay): void {
  if (byTags.handles.some((handle, seat) => handle !== byOwners.handles[seat]))
    throw new Missing(
      "Two owners have the same tag, and the draw would have had other matches without that.",
      SHARED_TAG,
    );
}

function checkReplay(logs: DrawLogs, state: DrawState, { events, owners }: Settings, replay: Replay | null): Finding {
  if (replay === null)
    throw new Blocked(`There is no replay without the roster${owners ? ", any owners" : ""} and the word.`);
  expectSame(
    "Whether the draw is complete",
    [state.completedIn !== 0, "its block"],
    [state.result !== null, "its result"],
  );
  // A gap in the logs must not hide a difference in the stored result, which is what a game acts on.
  let compared: number | Missing;
  try {
    compared = checkAnnouncements(logs, state, events, replay);
  } catch (error) {
    if (!(error instanceof Missing)) throw error;
    compared = error;
  }
  if (state.result !== null) expectSameResult([state.result, "the contract"], [resultOf(replay), "the replay"]);
  if (state.result !== null && replay.apart)
    expectSame(
      "The number of matches inside a group",
      [state.apart?.inside, "the contract"],
      [replay.apart.inside, "the replay"],
    );
  if (compared instanceof Missing) throw compared;
  const bye = replay.bye === null ? "" : " and the bye";
  const matches = replay.matches.length === 1 ? "one match" : `${replay.matches.length} matches`;
  return {
    detail: `The ${matches}${bye} in the contract, and ${compared === 1 ? "its log" : `all ${compared} logs`}, equal the replay.`,
  };
}

/** Every check of one venue's draw. Tests give `tag`, since two owners with one tag take 2^40 hashes to find. */
export function checkDraw(
  evidence: Evidence,
  draw: DrawEvidence,
  trusted: TrustedOracle | undefined,
  tag: (frozen: FrozenOwners) => TaggedOwners = withTags,
): CheckedDraw {
  const { venue, venueName, state, answer } = draw;
  const day = BigInt(evidence.day);
  const settings = settingsOfDraw(evidence, draw);
  const logs = new DrawLogs(evidence, day, venue, draw.logs);
  const needsNoWord = state.commitment !== null && state.size < 2 && state.word === null;

  const list = new Checklist();
  list.run(CODE, () => checkCode(evidence, draw.drawVersion));
  const roster = list.run(DRAW_CLAIMS.roster, () => checkRoster(logs, state));
  const source = ownersSourceOf(evidence, draw);
  const frozen = source === null ? undefined : list.run(DRAW_CLAIMS.owners, () => checkOwners(logs, state));
  const owners = frozen && tag(frozen);
  const checked = checkWord(
    list,
    { ...state, answer },
    { logs: logs.wordFrom(evidence), terms: settings },
    {
      ...{ origin: evidence, trusted },
      hasResult: state.result !== null && state.size >= 2,
      needless: needsNoWord ? "Fewer than two players need no word." : undefined,
    },
  );
  const word = needsNoWord ? "0" : state.word;
  const hasInputs = roster !== undefined && word !== null && (source === null || owners !== undefined);
  const replay = hasInputs ? replayDraw(day, venue, roster, BigInt(word), settings.rule, owners?.groups) : null;
  list.run(DRAW_CLAIMS.replay, () => {
    const finding = checkReplay(logs, state, settings, replay);
    const groups = owners && groupsBehindTags(owners);
    if (roster && replay && groups)
      expectUnsteered(replay, replayDraw(day, venue, roster, replay.word, settings.rule, groups));
    return finding;
  });

  const report: DrawReport = {
    day,
    venue,
    venueName,
    rule: settings.rule,
    events: settings.events,
    drawVersion: draw.drawVersion,
    order: settings.order ?? "stored",
    players: roster?.ids.length ?? null,
    apart:
      owners && source
        ? apartReportOf(owners, draw.groupNames ?? [], source, immutableOfStadium(evidence.code, "token"))
        : null,
    ...checked,
    verdict: judge(list.checks).verdict,
    final: isFinal(state.completedIn, evidence.finalizedBlock),
    checks: sited(list.checks, { venue }).map((check) => reworded(check, (text) => withNames(text, draw))),
    replay,
  };
  return { report, evidence: draw, logs, roster, owners };
}
