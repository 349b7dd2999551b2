import { expect } from "chai";
import { checkEvidence, NETWORKS, verify } from "../../../src/index.js";
import { MAX_UINT, MIN_WORK, range, rpc, setUp } from "../../support/chain.js";
import { statusesOf, reportOnForged, setField } from "../../support/evidence.js";

const honest = {};
const reportAfter = (level, change, options) => reportOnForged(honest[level], change, options);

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
      honest[level] = (await verify(rpc, { address: stadium.target, day })).evidence;
    }
  });

  it("verifies an honest draw check by check, and says what the verdict covers", () => {
    const report = checkEvidence(honest.trace, "chain");
    expect(report).to.include({ verdict: "verified", reason: null, oracle: "local", source: "chain" });
    expect(statusesOf(report)).to.deep.equal({
      code: "passed",
      roster: "passed",
      request: "passed",
      oracle: "not checked",
      proof: "passed",
      replay: "passed",
    });
    expect(report.scope).to.contain("LOCAL oracle");
    expect(report.cannotProve[0]).to.contain("the game's official one");
    expect(checkEvidence(honest.trace, "file").scope).to.contain("NOT checked against the chain");
  });

  it("knows the contracts that are compiled now; if not, run `npm run pin-build`", () => {
    expect(checkEvidence(honest.trace, "chain").draws[0].checks[0].detail).to.contain("the contracts of drawproof");
  });

  describe("the code", () => {
    const withByte = (code, offset) =>
      `${code.slice(0, 2 + 2 * offset)}${code[2 + 2 * offset] === "e" ? "d" : "e"}${code.slice(3 + 2 * offset)}`;
    const reportWith = (contract, offsetIn) =>
      reportAfter(
        "compact",
        ({ evidence: { code } }) => (code[contract] = withByte(code[contract], offsetIn(code[contract]))),
      );

    it("is unknown after any change, and the draw then incomplete", () => {
      for (const contract of ["stadium", "matchmaker"]) {
        const report = reportWith(contract, () => 4_000);
        expect([report.verdict, statusesOf(report).code, statusesOf(report).replay]).to.deep.equal([
          "incomplete",
          "not checked",
          "passed",
        ]);
        expect(report.scope).to.contain("UNKNOWN code");
      }
    });

    it("is unknown if one copy of the coordinator's address differs from the others", () => {
      const lastCopy = (code) => (code.lastIndexOf(honest.compact.coordinator.slice(2)) - 2) / 2;
      expect(statusesOf(reportWith("matchmaker", lastCopy)).code).to.equal("not checked");
    });

    it("is known whatever the compiler's metadata says", () => {
      expect(reportWith("stadium", (code) => code.length / 2 - 20).verdict).to.equal("verified");
    });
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
    "another rule": [({ settings }) => (settings.rule = "classic"), /by the replay/],
    "a word that the oracle did not give": [({ state }) => (state.word = "1"), /The word is 1 by the contract/],
    "a word of another request": [({ state }) => (state.requestTag = "1"), /another request/],
    "a second request": [
      ({ draw, logsOf }) => copyAtEnd(draw, logsOf("WordRequested")[0]),
      /requested in transaction 0x\w+ and again/,
    ],
    "a roster frozen after the request": [
      ({ logsOf }) => (logsOf("RosterFrozen")[0].blockNumber += 9_000),
      /written after the word was requested/,
    ],
    "a replaced large id": [
      ({ logsOf }) => setField(logsOf("LargeIdsFrozen")[0], 3, 9_999),
      /hashes to 0x\w+, not to its commitment/,
    ],
    "a wrong size": [({ state }) => state.size++, /players is 121 by the logs and 122 by the contract/],
    "a roster longer than its size": [({ state }) => (state.size = 3), /more than the contract's 3 players/],
    "a second lock": [({ draw, logsOf }) => copyAtEnd(draw, logsOf("Locked")[0]), /locked again/],
    "settings that are not the lock's": [({ logsOf }) => setField(logsOf("Locked")[0], 2, 7), /settings version is 7/],
    "a request under another key": [({ settings }) => (settings.keyHash = `0x${"ab".repeat(32)}`), /request's keyHash/],
    "a request with fewer confirmations": [({ settings }) => settings.confirmations++, /minimumRequestConfirmations/],
    "another output of the coordinator": [
      ({ logsOf }) => setField(logsOf("RandomWordsFulfilled")[0], 0, 1),
      /by the coordinator's log/,
    ],
    "a false proof that the coordinator took": [
      ({ draw: { answer } }) => Object.assign(answer, { proof: { ...answer.proof, s: "1" }, taken: true }),
      /VRF proof is invalid/,
    ],
    "a proof over another block that the coordinator took": [
      ({ draw }) => Object.assign(draw.answer, { blockHash: honest.trace.block.hash, taken: true }),
      /not made for this seed and block/,
    ],
    "a true proof of another request": [
      ({ draw }) => (draw.answer = honest.compact.draws[0].answer),
      /proof is for another request/,
    ],
    "a word that the coordinator still waits for": [
      ({ state }) => (state.pending = true),
      /has not answered its request/,
    ],
    "a coordinator that the code does not name": [
      ({ evidence }) => (evidence.coordinator = NETWORKS[1].coordinator),
      /coordinator is 0x\w+ by the evidence/,
    ],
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
    it(`is incomplete, and accuses nobody, when any one log is dropped at ${level}`, () => {
      const { logs } = honest[level].draws[0];
      for (const index of logs.keys()) {
        const { verdict } = reportAfter(level, ({ draw }) => draw.logs.splice(index, 1));
        expect(verdict, `log ${index}`).to.equal("incomplete");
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

  it("takes neither of two different logs that claim one place", () => {
    const report = reportAfter("trace", ({ draw, logsOf }) => {
      const duplicate = { ...logsOf("MatchupCreated")[0] };
      setField(duplicate, 2, 9_999);
      draw.logs.unshift(duplicate);
    });
    expect(report).to.include({ verdict: "incomplete" });
  });
});
