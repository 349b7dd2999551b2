import type { EventLevel } from "../chain/contracts.js";
import type { Rule } from "../formats/draw/rolls.js";
import { LOCAL_KEY_HASH } from "../vrf/local-key.js";
import { checkAnnouncements } from "./draw/announcements.js";
import { DrawLogs } from "./draw/events.js";
import { type Replay, replayDraw } from "./draw/replay.js";
import { checkRoster } from "./draw/roster.js";
import { checkStoredResult } from "./draw/stored.js";
import { checkWord } from "./draw/word.js";
import type { DrawEvidence, Evidence } from "./evidence.js";
import { type Check, Checklist, judge, Missing, type Verdict } from "./findings.js";

export interface DrawReport {
  day: bigint;
  venue: number;
  venueName: string;
  rule: Rule;
  events: EventLevel;
  verdict: Verdict;
  checks: Check[];
  /** The draw as the verifier computed it, if it had the roster and the word. */
  replay: Replay | null;
}

export interface Report {
  verdict: Verdict;
  /** The first difference, or what is missing. */
  reason: string | null;
  /** Whether any word came from the local oracle, whose key is public. */
  localOracle: boolean;
  /** What the verdict does not cover. */
  notChecked: string[];
  draws: DrawReport[];
}

const BEYOND_SCOPE = [
  "that the word has a valid VRF proof from Chainlink's coordinator and key",
  "that the code at the address is a build of the drawproof contracts",
  "that this address is the game's official one",
];

function checkDraw(
  evidence: Evidence,
  { day: dayText, venue, venueName, state, logs: rawLogs }: DrawEvidence,
): DrawReport {
  const day = BigInt(dayText);
  const logs = new DrawLogs(evidence, day, venue, rawLogs);
  const list = new Checklist();

  const roster = list.run("roster", () => checkRoster(logs, state));
  const word = list.run("word", () => checkWord(logs, state, roster));
  const replay = roster !== undefined && word !== undefined ? replayDraw(day, venue, roster, word, state.rule) : null;
  const replayed = (): Replay => {
    if (replay === null) throw new Missing("There is no replay without the roster and the word.");
    return replay;
  };
  list.run("logs", () => checkAnnouncements(logs, state, replayed()));
  list.run("state", () => checkStoredResult(state, replayed()));

  const { checks } = list;
  return {
    day,
    venue,
    venueName,
    rule: state.rule,
    events: state.events,
    verdict: judge(checks).verdict,
    checks,
    replay,
  };
}

/** Evidence in, verdict out. `source` says whether the caller read it from a node just now, or from a file. */
export function checkEvidence(evidence: Evidence, source: "chain" | "file"): Report {
  const draws = evidence.draws.map((draw) => checkDraw(evidence, draw));
  const allChecks = draws.flatMap(({ day, venue, checks }) =>
    checks.map((check) => ({ ...check, detail: `Day ${day}, venue ${venue}: ${check.detail}` })),
  );
  return {
    ...judge(allChecks),
    localOracle: evidence.draws.some(({ state }) => state.keyHash === LOCAL_KEY_HASH),
    notChecked: source === "file" ? ["that the file is true to the chain", ...BEYOND_SCOPE] : [...BEYOND_SCOPE],
    draws,
  };
}
