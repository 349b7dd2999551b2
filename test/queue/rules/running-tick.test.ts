import { expect } from "chai";
import { deepStrictEqual, ok } from "node:assert/strict";
import { seeded } from "../../../scripts/support/seeded.js";
import { readChunk, replayChunk } from "../../../src/queue/checks/chunk.js";
import { DEFAULT_QUEUE_SETTINGS } from "../../../src/queue/rules/settings.js";
import { newState } from "../../../src/queue/rules/state.js";
import { NO_CHUNK, Tape } from "../../../src/queue/rules/tape.js";

const START = 1_000_000;
const enqueue = (player, more) => ({ op: "enqueue", tickets: [{ player, rating: 1000, ...more }] });
const report = (rating) => ({ op: "backfill", backfill: { match: "m", sides: [[{ player: "host", rating }]] } });
const playersOf = ({ tickets }) => tickets.map(({ player }) => player).sort();

function tapeOf(settings) {
  const state = newState("0".repeat(24), "", { ...DEFAULT_QUEUE_SETTINGS, ...settings });
  return new Tape({ chunk: 0, hash: NO_CHUNK, state });
}

/** The result of a tick that begins `after` milliseconds from the first operations, and ends after the others. */
function tickAround(first, meanwhile, settings = {}, after = 0) {
  const tape = tapeOf(settings);
  for (const operation of first) tape.record(operation, START);
  tape.record({ op: "begin" }, START + after);
  const { begun } = tape.machine.running;
  for (const operation of meanwhile) tape.record(operation, START + after + 60_000);
  const { result, refusal } = tape.record({ op: "tick", begun }, 0).effect;
  return { ...result, refusal, waiting: playersOf({ tickets: tape.machine.pool.all() }) };
}

describe("a tick that is running", () => {
  const pair = [enqueue("a"), enqueue("b")];

  it("works on the tickets, the settings and the time of its beginning", () => {
    const meanwhile = [enqueue("c"), enqueue("d"), { op: "settings", change: { size: 3 } }];
    const { matches, timedOut, waiting } = tickAround([...pair, enqueue("far", { rating: 9000 })], meanwhile);
    expect([matches.map(playersOf), timedOut, waiting]).to.deep.equal([[["a", "b"]], [], ["c", "d", "far"]]);
  });

  for (const [what, change, waiting] of [
    ["has left", [{ op: "dequeue", player: "a" }], ["b"]],
    ["has left and come back", [{ op: "dequeue", player: "a" }, enqueue("a")], ["a", "b"]],
    ["has another rating", [{ op: "rate", player: "a", rating: 1001 }], ["a", "b"]],
    ["has another region", [enqueue("a", { region: "eu" })], ["a", "b"]],
    ["has been joined by a friend", [enqueue("c", { party: "p" })], ["a", "b", "c"]],
  ])
    it(`calls off a match whose player ${what}, and times none of it out`, () => {
      const result = tickAround([enqueue("a", { party: "p" }), enqueue("b")], change, {}, 31_000);
      expect(result).to.deep.include({ matches: [], timedOut: [], waiting });
      expect(result.calledOff[0]).to.have.members(["a", "b"]);
    });

  it("keeps a match whose ticket was only repeated, and gives its latest metadata", () => {
    const { matches } = tickAround(pair, [enqueue("a", { metadata: 2 })]);
    expect(matches[0].tickets.map(({ metadata }) => metadata)).to.have.members([2, undefined]);
  });

  it("sends nobody to a running match that has changed or is withdrawn, but does to one that was only repeated", () => {
    const fillsAfter = (change) => tickAround([report(1000), enqueue("a")], [change]).matches.length;
    expect([report(1000), report(1001), { op: "withdraw", match: "m" }].map(fillsAfter)).to.deep.equal([1, 0, 0]);
  });

  it("is dropped by a seal, unless that gives way", () => {
    expect(tickAround(pair, [{ op: "seal" }]).refusal.code).to.equal("out of turn");
    expect(tickAround(pair, [{ op: "seal", follows: 0 }, { op: "begin" }]).matches).to.have.length(1);
  });

  it("gives a large result out in parts, which no seal can cut short, and which a whole tick gives at once", () => {
    const [inParts, whole] = [tapeOf({ tolerance: 0, widenBy: 0 }), tapeOf({ tolerance: 0, widenBy: 0 })];
    // 4,800 of them find a partner.
    const ticketOf = (index) => ({ player: `p${index}`, rating: index < 4_800 ? index >> 1 : index });
    for (const tape of [inParts, whole]) {
      for (let first = 0; first < 9_200; first += 50)
        tape.record({ op: "enqueue", tickets: Array.from({ length: 50 }, (_, place) => ticketOf(first + place)) }, 0);
    }
    inParts.record({ op: "begin" }, START);
    const parts = [];
    while (inParts.machine.running) {
      parts.push(inParts.record({ op: "tick", begun: inParts.machine.running.begun }, START).effect);
      if (parts.at(-1).goesOn)
        expect(inParts.record({ op: "seal" }, START).effect.refusal.code).to.equal("out of turn");
    }
    const sizes = parts.map(({ result }) => [result.matches.length, result.timedOut.length]);
    expect(sizes).to.deep.equal([
      [2_000, 0],
      [400, 3_200],
      [0, 1_200],
    ]);
    const { result } = whole.record({ op: "tick" }, START).effect;
    for (const name of ["matches", "timedOut"])
      deepStrictEqual(
        parts.flatMap((part) => part.result[name]),
        result[name],
      );
  });

  it("loses and repeats no player, divides no party, and replays from every chunk, whatever happens meanwhile", () => {
    const random = seeded(19);
    const below = (limit) => Math.floor(random() * limit);
    const seen = { matches: 0, fills: 0, calledOff: 0, timedOut: 0, unfilled: 0 };
    const tape = tapeOf({ size: 4, sides: 2, timeout: 4 });
    const [queued, chunks] = [new Map(), []];
    for (let [step, now] = [0, START]; step < 6_000; step++, now += below(400)) {
      const [player, match, rating] = [`p${below(30)}`, `m${below(3)}`, 1000 + below(700)];
      const fills = tape.machine.openMatches.get(match)?.fills;
      const operation = [
        ...Array(8).fill(enqueue(player, { rating, party: below(3) === 0 ? `party ${below(5)}` : undefined })),
        { op: "dequeue", player },
        { op: "rate", player, rating },
        below(8) > 0
          ? { op: "begin" }
          : {
              op: "backfill",
              backfill: { match, sides: [[], [{ player: "host", rating: 2 * rating - 1_000 }]], fills },
            },
        { op: "tick", begun: tape.machine.running?.begun },
        below(6) === 0 ? { op: "seal" } : { op: "begin" },
      ][below(13)];
      const jump = below(100) === 0 ? below(200_000) - 100_000 : undefined;
      now += jump ?? 0;
      const { effect, sealed } = tape.record(operation, now, { jump });
      if (sealed) chunks.push(sealed.text);
      if (operation.op === "enqueue" && !effect.refusal) queued.set(player, operation.tickets[0].party);
      if (operation.op === "dequeue") queued.delete(player);
      if (!effect.result) continue;

      const { matches, timedOut, calledOff = [], unfilled = [] } = effect.result;
      for (const ticket of [...matches.flatMap(({ tickets }) => tickets), ...timedOut])
        ok(queued.delete(ticket.player));
      for (const { party } of matches.flatMap(({ tickets }) => tickets))
        ok(party === undefined || ![...queued.values()].includes(party));
      deepStrictEqual(playersOf({ tickets: tape.machine.pool.all() }), [...queued.keys()].sort());
      const filled = matches.filter(({ backfill }) => backfill);
      for (const [name, { length }] of Object.entries({ matches, fills: filled, calledOff, timedOut, unfilled }))
        seen[name] += length;
    }
    for (const chunk of chunks.map(readChunk)) replayChunk(new Tape(chunk.start), chunk, () => {});
    expect(Math.min(chunks.length, ...Object.values(seen)), JSON.stringify(seen)).to.be.above(3);
  });
});
