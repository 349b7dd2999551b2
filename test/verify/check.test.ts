import { expect } from "chai";
import { readFileSync } from "node:fs";
import { hexWords } from "../../src/formats/words.js";
import { checkEvidence, InputError, parseEvidence } from "../../src/index.js";
import { collectEvidence } from "../../src/verify/collect.js";
import { topicOf } from "../../src/verify/draw/events.js";
import { MAX_UINT, MIN_WORK, range, rpc, setUp } from "../support/chain.js";

const honest = {};

/** The report on an honest draw's evidence after `change` has been at it. */
function reportAfter(level, change) {
  const evidence = structuredClone(honest[level]);
  const [draw] = evidence.draws;
  const logsOf = (event) => draw.logs.filter(({ topics }) => topics[0] === topicOf(event));
  change({ draw, state: draw.state, logsOf });
  return checkEvidence(parseEvidence(JSON.stringify(evidence)), "file");
}

function setField(log, field, value) {
  log.data = log.data.slice(0, 2 + 64 * field) + hexWords([value]) + log.data.slice(2 + 64 * (field + 1));
}

function copyAtEnd(draw, log) {
  draw.logs.push({ ...log, blockNumber: draw.logs.at(-1).blockNumber + 1 });
}

describe("checking evidence", () => {
  before(async () => {
    for (const level of ["trace", "compact"]) {
      const { stadium, request, answer, finish } = await setUp({
        level,
        players: [...range(0, 119), MAX_UINT, 2n ** 200n],
      });
      const day = await request();
      await answer(day);
      await finish(day, 0, [MIN_WORK]);
      honest[level] = await collectEvidence(rpc, { address: stadium.target, day });
    }
  });

  it("verifies an honest draw, and says what it did not check", () => {
    const report = checkEvidence(honest.trace, "chain");
    expect(report).to.include({ verdict: "verified", reason: null, localOracle: true });
    expect(report.draws[0].checks.map(({ name, status }) => `${name} ${status}`)).to.deep.equal([
      "roster passed",
      "word passed",
      "logs passed",
      "state passed",
    ]);
    expect(report.notChecked.join()).to.contain("VRF proof").and.not.contain("the file");
    expect(checkEvidence(honest.trace, "file").notChecked[0]).to.contain("the file is true to the chain");
  });

  const cheats = {
    "a changed player": [
      ({ logsOf }) => setField(logsOf("MatchupCreated")[3], 2, 9_999),
      /In match 56, playerOne is 9999 by the logs and \d+ by the replay/,
    ],
    "two changed players": [
      ({ logsOf }) => [9, 4].forEach((log) => setField(logsOf("MatchupCreated")[log], 3, 9_999)),
      /In match 55, playerTwo/,
    ],
    "a changed battle id": [
      ({ logsOf }) => setField(logsOf("MatchupCreated").at(-1), 4, 1),
      /In match 0, battleId is 0x0+1 by the logs/,
    ],
    "a changed roll": [
      ({ logsOf }) => setField(logsOf("NextRandomNumber")[17], 0, 5),
      /In roll 17, next is 5 by the logs/,
    ],
    "a changed bye": [({ logsOf }) => setField(logsOf("ByeAwarded")[0], 0, 9_999), /In the bye, player is 9999/],
    "an extra match": [
      ({ draw, logsOf }) => copyAtEnd(draw, logsOf("MatchupCreated")[0]),
      /logs a result that the replay does not have/,
    ],
    "a batch announced twice": [
      ({ draw, logsOf }) => copyAtEnd(draw, logsOf("Announcing")[0]),
      /announced out of turn/,
    ],
    "a log of another contract": [
      ({ logsOf }) => (logsOf("MatchupCreated")[0].address = honest.trace.stadium),
      /Another event stands where the log of match 59 should/,
    ],
    "a stored pair with its sides swapped": [
      ({ state }) => state.result.matches[7].splice(0, 2, state.result.matches[7][1], state.result.matches[7][0]),
      /In match 7, playerOne is \d+ by the contract/,
    ],
    "a stored battle id": [
      ({ state }) => (state.result.matches[2][2] = state.result.matches[3][2]),
      /In match 2, battleId/,
    ],
    "a stored match less": [
      ({ state }) => state.result.matches.pop(),
      /number of matches is 59 by the contract and 60 by the replay/,
    ],
    "no stored bye": [({ state }) => (state.result.bye = null), /The bye is nobody's by the contract/],
    "another rule": [({ state }) => (state.rule = "classic"), /by the replay/],
    "a word that the oracle did not give": [({ state }) => (state.word.value = "1"), /the contract holds 1\./],
    "a word of another request": [({ state }) => (state.word.requestTag = "1"), /another request/],
    "a second request": [({ draw, logsOf }) => copyAtEnd(draw, logsOf("WordRequested")[0]), /requested 2 times/],
    "a roster frozen after the request": [
      ({ logsOf }) => (logsOf("RosterFrozen")[0].blockNumber += 9_000),
      /before the roster was whole/,
    ],
    "a replaced large id": [
      ({ logsOf }) => setField(logsOf("LargeIdsFrozen")[0], 3, 9_999),
      /hashes to 0x\w+, not to its commitment/,
    ],
    "a wrong size": [({ state }) => state.roster.size++, /has 121 players, and the contract says 122/],
    "a roster log cut short": [({ logsOf }) => (logsOf("RosterFrozen")[0].data = "0x00"), /does not have the fields/],
  };
  for (const [cheat, [change, reason]] of Object.entries(cheats)) {
    it(`names the first difference for ${cheat}`, () => {
      const report = reportAfter("trace", change);
      expect(report.verdict).to.equal("mismatch");
      expect(report.reason).to.match(reason);
    });
  }

  it("names the position at which a packed order differs", () => {
    const { reason } = reportAfter("compact", ({ logsOf }) => {
      const [log] = logsOf("OrderPacked");
      const at = 2 + 3 * 64 + 6 * 41;
      log.data = `${log.data.slice(0, at)}ffffff${log.data.slice(at + 6)}`;
    });
    expect(reason).to.contain("at position 41 (match 20)");
  });

  for (const level of ["trace", "compact"]) {
    it(`is incomplete, and accuses nobody, when any one log that it needs is dropped at ${level}`, () => {
      const { logs } = honest[level].draws[0];
      const needed = [
        "Locked",
        "RosterFrozen",
        "LargeIdsFrozen",
        "WordRequested",
        "RequestFulfilled",
        "Announcing",
        "NextRandomNumber",
        "MatchupCreated",
        "OrderPacked",
        "ByeAwarded",
      ].map(topicOf);
      for (const [index, { topics }] of logs.entries()) {
        const { verdict } = reportAfter(level, ({ draw }) => draw.logs.splice(index, 1));
        expect(verdict, `log ${index}`).to.equal(needed.includes(topics[0]) ? "incomplete" : "verified");
      }
    });
  }

  it("still finds a difference that lies beyond a gap", () => {
    const report = reportAfter("trace", ({ draw, logsOf }) => {
      setField(logsOf("MatchupCreated").at(-1), 2, 9_999);
      draw.logs.splice(draw.logs.indexOf(logsOf("NextRandomNumber")[0]), 1);
    });
    expect(report.verdict).to.equal("mismatch");
  });

  it("is not misled by repeated and reordered logs", () => {
    expect(reportAfter("trace", ({ draw }) => (draw.logs = [...draw.logs, ...draw.logs].reverse())).verdict).to.equal(
      "verified",
    );
  });

  describe("a file", () => {
    for (const sample of ["uniform-trace-names", "classic-matches-ids", "uniform-compact-ids"]) {
      it(`of version 1 still verifies: ${sample}`, () => {
        const json = readFileSync(new URL(`../samples/evidence-v1-${sample}.json`, import.meta.url), "utf8");
        expect(checkEvidence(parseEvidence(json), "file").verdict).to.equal("verified");
      });
    }

    it("is refused with its cause when cut short, foreign, newer or damaged", () => {
      const json = JSON.stringify(honest.compact);
      expect(() => parseEvidence(json.slice(0, -9))).to.throw(InputError, "cut short");
      expect(() => parseEvidence("[1]")).to.throw(InputError, "not a drawproof evidence file");
      expect(() => parseEvidence(json.replace('"version":1', '"version":2'))).to.throw(
        InputError,
        "version 2. Upgrade",
      );
      expect(() => parseEvidence(json.replace('"day":"1"', '"day":"1e3"'))).to.throw(
        InputError,
        "damaged at draws.0.day",
      );
      expect(() => parseEvidence(JSON.stringify({ ...honest.compact, draws: [] }))).to.throw(
        InputError,
        "damaged at draws",
      );
    });
  });
});
